"""Beginning a conversation, and what can be asked for at any point of it."""

from rasa_sdk.events import SlotSet

from actions.context import contextuality
from actions.core import cards, names
from actions.core.confirmations import asks_first
from actions.core.occasion import SURVEY_SLOTS
from actions.core.replies import Reply
from actions.core.state import Conversation
from actions.core.turn import Turn, TurnAction


class ActionBeginConversation(TurnAction):
    def act(self, turn: Turn) -> None:
        turn.close_form()
        if any(feature.begin(turn) for feature in turn.features):
            return
        has_begun = turn.conversation.quiz.answers or (turn.screen and turn.conversation.filters)
        if has_begun and asks_first(turn, labels=()):
            return
        told = {} if turn.screen else turn.survey
        if turn.screen:  # what was typed before the first question is kept
            turn.conversation, turn.screen = Conversation(), None
        contextuality.reconsider(turn)
        assumed = contextuality.assumed_answers(turn) | told
        context_first = turn.visit.options.ask_context_first and not turn.entity("method")
        turn.set_survey(assumed if context_first else told)
        turn.events.append(SlotSet("name", None))
        turn.log("conversation")
        to_ask = context_first and len(assumed) < len(SURVEY_SLOTS)
        turn.set_stage("context_first" if to_ask else "ready")


class ActionGreet(TurnAction):
    is_brief = True

    def act(self, turn: Turn) -> None:
        turn.conversation.greeted = True
        has_named = turn.conversation.judged or turn.conversation.filters
        own = turn.words.text(
            "greet", or_name="" if has_named else turn.words.text("greet_or_name")
        )
        turn.replies.append(Reply(text=turn.visit.options.greeting or own))


class ActionCloseForm(TurnAction):
    """Comes before a form is opened, since Rasa will not rerun one that has just failed."""

    def act(self, turn: Turn) -> None:
        turn.close_form()


class ActionExtractText(TurnAction):
    """For forms that ask for free text: what is typed is the answer, unless it is about taste."""

    def act(self, turn: Turn) -> None:
        text = turn.tracker.latest_message["text"]
        is_taste = turn.intent == "tell_taste" and turn.reading.is_statement
        slot = turn.tracker.get_slot("requested_slot")
        is_no_name = slot in ("name", "new_name") and names.is_no_name(turn)
        if not (text.startswith("/") or is_taste or is_no_name):
            turn.events.append(SlotSet(slot, text))


class ActionHelp(TurnAction):
    def act(self, turn: Turn) -> None:
        further = [line for feature in turn.features for line in feature.help(turn)]
        example = _example_mood(turn)
        mood = turn.words.text("help_mood", example=example) if example else ""
        turn.say("help", mood=mood, about="\n".join([*further, turn.catalogue.about]))


class ActionSwitchHistory(TurnAction):
    def act(self, turn: Turn) -> None:
        use = turn.conversation.use_history = turn.intent == "use_history"
        turn.log("history", used=use)
        turn.say("history_in" if use else "history_out")
        turn.renew_screen()


def _example_mood(turn: Turn) -> str | None:
    """The first of the examples that finds something here, if it is typed."""
    catalogue = turn.catalogue
    genre = next(iter(cards.genres_among(catalogue.genres)), "").lower()
    decade = next(iter(catalogue.items.facets.decades.names), "")
    for example in turn.words.text("example_moods", genre=genre, decade=decade).splitlines():
        wishes = turn.visit.read(example).wishes
        if wishes.wanted and not wishes.unmet and catalogue.count(wishes.wanted):
            return example
    return None
