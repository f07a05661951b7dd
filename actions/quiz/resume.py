"""Finding the way back into a conversation after an aside."""

from rasa_sdk.events import FollowupAction

from actions.core.screens import draw
from actions.core.state import Screen
from actions.core.turn import Turn, TurnAction


class ActionResume(TurnAction):
    """Shows the open question or list again. Anything else is left to its intent's rule or story.

    Rasa cannot branch here by itself: any story may end in this action, and then must listen.
    """

    is_brief = True

    def act(self, turn: Turn) -> None:
        aside, screen = turn.aside, turn.screen
        if turn.form_is_open:
            turn.events.append(FollowupAction(turn.tracker.active_loop_name))  # it asks again
        elif aside and (aside.outdated or turn.entity("item") in aside.listed):
            aside.outdated = False
            subject = {"item": aside.item} if aside.item else {}
            turn.continue_as(aside.intent, view=aside.model_dump_json(), **subject)
        elif screen and screen.is_of_quiz:
            _show_again(turn, screen)
        elif not any(feature.resume(turn) for feature in turn.features):
            turn.continue_as("start_over" if turn.conversation.greeted else "start")


class ActionRedraw(TurnAction):
    """Draws the open screen again, unasked, once someone whom it named has gone."""

    def act(self, turn: Turn) -> None:
        if turn.form_is_open or turn.aside or not turn.screen:
            turn.stay_silent()
        elif turn.screen.is_of_quiz:
            turn.ask(draw(turn, turn.screen))
        elif not any(feature.redraw(turn) for feature in turn.features):
            turn.stay_silent()


def _show_again(turn: Turn, screen: Screen) -> None:
    if screen.outdated or _has_lost_items(turn, screen):
        turn.continue_as("keep_asking" if screen.kind == "question" else "show_now")
    else:
        turn.ask(draw(turn, screen))


def _has_lost_items(turn: Turn, screen: Screen) -> bool:
    """Whether the catalogue has dropped, or run out of, something that the screen offers."""
    catalogue = turn.catalogue
    if screen.kind == "question":
        return not all(map(catalogue.offers, screen.left + screen.right))
    return screen.kind == "recommendations" and not all(
        item in catalogue and catalogue.item(item).available for item in screen.listed
    )
