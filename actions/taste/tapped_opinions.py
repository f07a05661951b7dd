"""A card's buttons: stars, "seen it", "not for me", "remove", and the watchlist's marks."""

from actions.context import surprise
from actions.core import cards
from actions.core.replies import Reply
from actions.core.state import Removal, Screen, new_key
from actions.core.turn import Turn, TurnAction
from actions.taste import opinions, undo
from actions.taste.opinions import MARKS, Mark
from storage import Opinion


class ActionRecordOpinion(TurnAction):
    def act(self, turn: Turn) -> None:
        item, stars = turn.entity("item") or "", int(turn.entity("stars") or 0)
        mark: Mark = "stars" if turn.intent == "rate" else MARKS[turn.intent]
        if item not in turn.catalogue or (mark == "stars" and stars not in cards.STARS):
            turn.say("stale_button")
            return
        before = turn.profile.opinions.get(item, Opinion())
        if mark == "stars" and before.stars is None:
            surprise.ask_if_surprised(turn, item, stars)
        note = undo.new_note(turn)
        opinions.mark_item(turn, note, item, mark, stars or None)
        if mark != "stars":
            turn.log(turn.intent, item=item, context=turn.context)
        after = turn.profile.opinions.get(item, Opinion())
        if changed := after != before:  # or a second tap would leave a note that undoes nothing
            undo.keep(turn, note)

        note.view, note.tapped_at = turn.entity("view"), turn.screen.prompt if turn.screen else None
        opinions.outdate_view(turn, note.view)
        screen = turn.screen
        screen = screen if screen and screen.is_of_quiz and item in screen.listed else None
        bad_pick = turn.in_a_hurry and after.disliked  # there is no other card to turn to
        if screen and screen.kind != "rating" and (mark in ("seen", "dislike") or bad_pick):
            note.removal = _take_off(turn, screen, item)
        in_aside = bool(note.view or (turn.aside and item in turn.aside.listed))
        title = turn.catalogue.item(item).title
        noted = turn.words.text(f"noted_{turn.intent}", title=title, stars=stars)
        # The list that a card has left offers the way back itself.
        is_verdict = mark in ("seen", "dislike", "remove") and (in_aside or not note.removal)
        if changed and (is_verdict or undo.earlier_opinions(turn, note)):
            turn.replies.append(undo.receipt(turn, note, [noted]))
        elif not (screen or in_aside):
            turn.replies.append(_remark(turn, noted, item, with_stars=mark == "stars"))


def _take_off(turn: Turn, screen: Screen, item: str) -> Removal:
    before, place = screen.listed, screen.listed.index(item)
    entry = screen.entries[place]
    opinions.replace_cards(turn, screen, [item])
    successors = [other for other in screen.listed if other not in before]
    return Removal(place=place, entry=entry, successors=successors)


def _remark(turn: Turn, text: str, item: str, *, with_stars: bool) -> Reply:
    """For a card of an earlier list, which is not drawn again and so cannot clear its stars."""
    if not with_stars:
        return Reply(text=text)
    shown = cards.plain_cards(turn, [item])
    buttons = cards.buttons(turn, shown, cards.names(turn, shown), ["unrate"])
    return Reply(text=text, buttons=buttons, prompt=new_key(), aside=True)
