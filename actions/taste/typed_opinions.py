"""Typed likes, dislikes and filters: noting them, and saying what was understood."""

from collections import defaultdict
from typing import cast

from actions.core import filters, picks
from actions.core.replies import Reply
from actions.core.state import Note
from actions.core.turn import Turn, TurnAction
from actions.language import Kind, Phrase, Reading
from actions.language.wishes import SUBJECT, Wishes
from actions.taste import opinions, requests, undo
from actions.taste.opinions import MARKS, Mark, Marked
from actions.taste.ratings import in_words
from actions.taste.references import answer_which, ask_which, dated, find_items, on_list, spoken_of
from storage import LIKED_STARS, Opinion

Said = list[tuple[str, str, float | None]]  # as `Marked`, with items that are only an "example"

OFF_OWN_LIST = {
    "show_watchlist": "unsave",
    "pick_from_watchlist": "unsave",
    "show_ratings": "remove",
}


class ActionNoteTaste(TurnAction):
    def act(self, turn: Turn) -> None:
        if turn.intent == "tell_taste" and answer_which(turn):
            return
        if _takes_back_a_note(turn):
            turn.continue_as("undo")
            return
        reading, note = turn.reading, undo.new_note(turn)
        answers = bool(turn.entity("item"))  # to "which one?", so the rest has been taken up
        wishes = Wishes(refines=True, asks=bool(turn.entity("view"))) if answers else reading.wishes
        said = _chosen(turn) if answers else _said(turn, reading)
        said = [(item, _meaning(turn, item, mark), stars) for item, mark, stars in said]
        marked = cast(Marked, [each for each in said if each[1] != "example"])
        taken = [each for each in marked if opinions.mark_item(turn, note, *each)]
        for item, mark, _ in taken:
            if mark != "stars":
                turn.log("typed_opinion", item=item, mark=mark, context=turn.context)
        like = _examples(turn, said, wishes)
        unlike = [item for item, mark, _ in said if mark == "not_now"]
        requests.take_up(turn, note, wishes, like, unlike)
        opinions.update_screen(turn, marked)
        form = turn.tracker.active_loop_name
        off_topic = any(form in each.off_topic_forms for each in turn.features)
        leaves = off_topic and bool(wishes.phrases or like)
        if leaves:
            turn.close_form()
        turn.conversation.focus = list(dict.fromkeys(item for item, _, _ in said))
        if note.opinions or note.filters:
            undo.keep(turn, note)
            turn.replies.insert(0, _understood(turn, note, taken))
        requests.own_up(turn, wishes)
        if ask_which(turn):
            return
        lost = bool(reading.verdicts) and not (said or wishes.wanted)
        if wishes.asks and not (lost or turn.together or (form and not leaves)):
            turn.continue_as("show_now")
        elif note.opinions and not note.filters:  # an aside that shows the item is drawn again
            turn.continue_as("resume", item=next(iter(note.opinions)))
        elif not (turn.replies or said or form) and _asks_about_a_title(reading):
            turn.continue_as("show_item", item=reading.named[0].value.likely.id)
        else:
            if not (turn.replies or said):
                _say_that_nothing_is_noted(turn, reading)
            turn.continue_as("resume")


class ActionTryAsWish(ActionNoteTaste):
    """For a message such as "vikings", which is like none of Rasa's examples."""

    def act(self, turn: Turn) -> None:
        reading = turn.reading
        if reading.wishes.wanted and reading.is_bare and not turn.form_is_open:
            turn.set_stage("ready")
            super().act(turn)
        else:
            turn.set_stage("unchanged")


def _takes_back_a_note(turn: Turn) -> bool:
    note = undo.note_to_undo(turn)
    focus = turn.conversation.focus
    just_noted = note is not None and (list(note.opinions) == focus or not (focus or on_list(turn)))
    return just_noted and turn.reading.takes_back and not turn.aside


def _examples(turn: Turn, said: Said, wishes: Wishes) -> list[str]:
    """The items to come close to. In "I loved Heat, what next?" nothing else is asked for."""
    if named := [item for item, mark, _ in said if mark in ("similar", "example")]:
        return named
    if not wishes.asks or any(getattr(wishes.wanted, name) for name in SUBJECT):
        return []
    similar = turn.reading.likens
    if similar and not said:
        return [] if turn.reading.named else spoken_of(turn)
    marks = ("like", "seen") if similar else ("like",)
    return [item for item, mark, stars in said if mark in marks or (stars or 0) >= LIKED_STARS]


def _chosen(turn: Turn) -> Said:
    """The answer to "which one?"."""
    item, stars = turn.entity("item") or "", turn.entity("stars")
    choices = turn.conversation.choices
    if choices and item in choices[0].items:
        choices.pop(0)
    mark = turn.entity("mark") or ""
    return [(item, mark, float(stars) if stars else None)] if item in turn.catalogue else []


def _said(turn: Turn, reading: Reading) -> Said:
    turn.conversation.choices = []
    said: list[tuple[Phrase | None, str, float | None]] = [
        (target, verdict.feeling, verdict.stars) for target, verdict in reading.verdicts.items()
    ]
    mark: str | None = MARKS.get(turn.intent)
    if mark in ("save", "unsave", "remove"):
        said = [each for each in said if each[0] in reading.named]
        others = [target for target in reading.named if target not in reading.verdicts]
        meant = others or reading.named
        said += [(each, mark, None) for each in meant] or [(reading.pronoun, mark, None)]
    elif mark and not (said or reading.named or reading.negates):
        said = [(reading.pronoun, mark, None)]
    elif mark == "dislike" and not said:
        said = [(target, "dismiss", None) for target in reading.dismissed]
    marked: Said = []
    asks = {"view": "list"} if reading.wishes.asks else {}
    for target, mark, stars in said:
        if target and target.kind is Kind.THEM and mark != "seen" and not turn.conversation.focus:
            target = None  # "I like these" is no verdict on each of six
        items = find_items(turn, target, "tell_taste", **_as_entities(mark, stars), **asks)
        marked += [(item, mark, stars) for item in items]
    return marked


def _meaning(turn: Turn, item: str, mark: str) -> str:
    """Turning an item down is a dislike only if the person has given no verdict on it.

    "Remove Heat" takes it off the list that is in view, which may be one of their own.
    """
    if mark not in ("refuse", "dismiss"):
        return mark
    if mark == "dismiss" and turn.aside and turn.aside.intent in OFF_OWN_LIST:
        return OFF_OWN_LIST[turn.aside.intent]
    opinion = turn.profile.opinions.get(item, Opinion())
    elsewhere = mark == "dismiss" and item not in on_list(turn)
    return "not_now" if opinion.judged or elsewhere else "dislike"


def _as_entities(mark: str, stars: float | None) -> dict[str, str]:
    return {"mark": mark} | ({"stars": str(stars)} if stars else {})


def _understood(turn: Turn, note: Note, marked: Marked) -> Reply:
    """It repeats only what was typed, so it is fit for a group to read."""
    by_mark: defaultdict[Mark, list[str]] = defaultdict(list)
    judged = {item for item, mark, _ in marked if mark != "seen"}
    for item, mark, stars in dict.fromkeys(marked):
        if mark == "seen" and item in judged:
            continue
        name = dated(turn.catalogue.item(item))
        rated = turn.words.text("title_and_stars", title=name, stars=f"{stars or 0:g}")
        by_mark["like" if mark == "similar" else mark].append(rated if stars else name)
    lines = [
        turn.words.text(f"understood_{mark}", titles=turn.words.join(names))
        for mark, names in by_mark.items()
    ]
    if note.filters:
        now = filters.describe(turn, turn.conversation.filters)
        lines.append(turn.words.text("understood_filters" if now else "no_filters", filters=now))
    return undo.receipt(turn, note, lines)


def _asks_about_a_title(reading: Reading) -> bool:
    """As in "never seen Heat, should I?"."""
    titles = [each for each in reading.named if each.kind is Kind.TITLE and each.value.likely]
    return len(titles) == len(reading.named) == 1 and reading.message.rstrip().endswith("?")


def _say_that_nothing_is_noted(turn: Turn, reading: Reading) -> None:
    items = [p.value.likely for p in reading.named if p.kind is Kind.TITLE and p.value.likely]
    turn.conversation.focus = [item.id for item in items]
    known = {id_: each for id_, each in picks.opinions(turn).items() if each.known}
    for item in items:
        if item.id in known:
            opinion = in_words(turn, known[item.id])
            turn.say("nothing_changed_of", title=dated(item), name=item.title, opinion=opinion)
    if others := [dated(item) for item in items if item.id not in known]:
        turn.say("nothing_noted_of", titles=turn.words.join(others))
    if not items:
        turn.say("nothing_noted")
        turn.log("not_understood")
