"""The one place where a mark, tapped or typed, changes an opinion."""

from dataclasses import asdict, replace
from typing import Literal

from actions.core import picks
from actions.core.picks import stars_of
from actions.core.state import Aside, Note, Screen
from actions.core.turn import Turn
from recommender.evaluation.baseline import baseline
from storage import LIKED_STARS, Judgement, Opinion, SaveOpinions

# The first two are wishes: "something like Heat" and "not in the mood for Heat".
Mark = Literal["similar", "not_now", "like", "dislike", "stars", "seen", "save", "unsave", "remove"]
Marked = list[tuple[str, Mark, float | None]]  # item, mark and stars

SPENDING = ("like", "dislike", "seen", "not_now")  # typed of a card, these free its place
# Intents that say by themselves what to do with the items in their message.
MARKS: dict[str, Mark] = {
    "seen": "seen",
    "not_for_me": "dislike",
    "save_item": "save",
    "unsave_item": "unsave",
    "remove_opinion": "remove",
}


def after_mark(before: Opinion, mark: Mark, stars: float | None = None) -> Opinion:
    """A wish never overwrites an opinion. `Opinion.over` says what a verdict does to one."""
    match mark:
        case "similar":
            return before if before.judged else Opinion(likes=True).over(before)
        case "not_now":
            return before
        case "like":
            return Opinion(likes=True, seen=True).over(before)
        case "dislike":
            return Opinion(likes=False).over(before)
        case "stars":
            return Opinion(stars=stars, seen=True).over(before)
        case "seen":
            return replace(before, seen=True)
        case "save" | "unsave":
            return replace(before, saved=mark == "save")
        case "remove":
            return Opinion(saved=before.saved)


def mark_item(turn: Turn, note: Note, item: str, mark: Mark, stars: float | None = None) -> bool:
    """Store the mark, and put in the note how to take it back. False if a wish left no trace."""
    before = turn.profile.opinions.get(item, Opinion())
    after = after_mark(before, mark, stars)
    if mark in ("similar", "not_now") and after == before:
        return False
    note.opinions[item] = note.opinions.get(item, (before,))[0], after
    note.marks.append({"mark": mark} | ({"stars": str(stars)} if stars else {}))
    if mark == "stars":
        _log_rating(turn, item, stars)
    was_judged = item in turn.conversation.judged
    remember(turn, item, after)
    if not was_judged and item in turn.conversation.judged:
        note.judged.append(item)
    return True


def remember(turn: Turn, item: str, opinion: Opinion) -> None:
    """Make this the person's opinion of the item. An empty one removes what was said."""
    # In a group, an earlier opinion must not come to count because its item is mentioned.
    before = turn.profile.opinions.get(item, Opinion())
    private, opinion = turn.public and before.known, _with_context(turn, opinion, before)
    turn.profile.change({item: opinion})
    turn.visit.save(SaveOpinions({item: opinion}))
    if item not in turn.conversation.judged and not private:
        turn.conversation.judged.append(item)


def _with_context(turn: Turn, opinion: Opinion, before: Opinion) -> Opinion:
    """A new judgement corrects the one before, unless that was made in other company."""
    if opinion.judged_at or (stars := stars_of(opinion)) is None:
        return opinion
    company = turn.context.get("company")
    others = [
        each
        for each in before.judgements
        if company and each.context.get("company", company) != company
    ]
    new = Judgement(turn.conversation.id, turn.context, stars)
    return replace(opinion, judgements=(*others, new))


def update_screen(turn: Turn, marked: Marked) -> None:
    """Once for a whole message, so that the catalogue is ranked once at most."""
    screen = turn.screen
    if screen is None or screen.kind == "rating":
        return
    judged = {item: mark for item, mark, _ in marked if mark not in ("save", "unsave")}
    if judged.keys() - (screen.listed if screen.is_of_quiz else []):
        # A quiz that has not begun starts from the favourite that is named.
        likes = any(mark == "like" or (stars or 0) >= LIKED_STARS for _, mark, stars in marked)
        outdate_screen(turn, question_too=likes and not turn.conversation.quiz.answers)
    spent = [item for item in screen.listed if judged.get(item) in SPENDING]
    if spent and not screen.outdated:
        replace_cards(turn, screen, spent)


def outdate_screen(turn: Turn, *, question_too: bool) -> None:
    """Have action_resume make the screen anew, once any form or aside is out of the way."""
    screen = turn.screen
    if screen and screen.kind != "rating":
        screen.outdated |= question_too or screen.kind != "question"


def outdate_view(turn: Turn, view: str | None) -> None:
    """Have action_resume show this aside again, even if others have come since."""
    if view:
        turn.aside = Aside.model_validate_json(view)
        turn.aside.outdated = True


def replace_cards(turn: Turn, screen: Screen, items: list[str]) -> None:
    """Put a new card in the place of each, or close the gap if none is left."""
    state, places = turn.conversation.quiz, [screen.listed.index(item) for item in items]
    others = [other for other in screen.listed if other not in items]
    exclude = [*turn.conversation.shown, *screen.left, *screen.right]
    new = picks.shortlist(
        turn, picks.current_quiz(turn), len(items), exclude=exclude, beside=others
    )
    by_item = dict(zip(items, new, strict=False))
    screen.entries = [by_item.get(e.id, e) for e in screen.entries if e.id in (*others, *by_item)]
    if screen.kind == "recommendations":
        state.listed += [entry.id for entry in new]
        turn.conversation.shown += [entry.id for entry in new]
    for place in places:
        turn.log("replacement", place=place, items=screen.listed)


def _log_rating(turn: Turn, item: str, stars: float | None) -> None:
    """A rating, beside what the person's other ratings led one to expect."""
    said, method = turn.profile.opinions.derive(picks.said_in), turn.conversation.quiz.method
    expected = baseline(turn.catalogue, method, said, item)
    turn.log("rating", item=item, stars=stars, context=turn.context, **asdict(expected))
