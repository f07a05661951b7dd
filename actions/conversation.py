"""Beginning a conversation, and finding the way back into it after an aside."""

from rasa_sdk.events import ActionExecuted, UserUttered

from actions.screens import draw
from actions.state import Conversation
from actions.turn import Turn, TurnAction


class ActionBeginConversation(TurnAction):
    def act(self, turn: Turn) -> None:
        turn.conversation, turn.screen = Conversation(), None
        turn.close_form()
        turn.set_context({})
        turn.log("conversation")
        context_first = turn.visit.options.ask_context_first and not turn.entity("method")
        turn.set_stage("context_first" if context_first else "ready")


class ActionResume(TurnAction):
    """Shows the open question or list again. With nothing open, it goes to the start."""

    def act(self, turn: Turn) -> None:
        if turn.form_is_open:
            return  # Rasa has the form ask again
        if turn.screen:
            turn.ask(draw(turn, turn.screen))
            return
        greeted = turn.tracker.get_slot("stage") == "context_first"
        intent = "start_over" if greeted else "start"
        heard = {"intent": {"name": intent, "confidence": 1.0}, "entities": []}
        turn.events += [ActionExecuted("action_listen"), UserUttered(f"/{intent}", heard)]


class ActionHelp(TurnAction):
    def act(self, turn: Turn) -> None:
        turn.say("help", about=turn.catalogue.about)


class ActionSwitchHistory(TurnAction):
    def act(self, turn: Turn) -> None:
        use = turn.conversation.use_history = turn.intent == "use_history"
        turn.conversation.quiz.listed = []
        turn.log("history", used=use)
        turn.say("history_in" if use else "history_out")
        at_list = turn.screen and turn.screen.kind == "recommendations"
        turn.set_stage("complete" if at_list else "asking")
