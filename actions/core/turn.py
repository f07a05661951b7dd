"""The base of every action: a typed view of the tracker, and what an action can do with it."""

from abc import ABC, abstractmethod
from typing import Any

from pydantic.alias_generators import to_snake
from rasa_sdk import Action, Tracker
from rasa_sdk.events import (
    ActionExecuted,
    ActiveLoop,
    FollowupAction,
    SlotSet,
    UserUttered,
)
from rasa_sdk.executor import CollectingDispatcher

from actions.core.occasion import NOT_ASKED, SURVEY_SLOTS, is_buying_now, sensed
from actions.core.replies import Invitation, InvitationCommand, Reply
from actions.core.state import (
    FIRST_QUESTIONS,
    QUESTIONS_AT_PURCHASE,
    SLOT_TYPES,
    Aside,
    Conversation,
    Screen,
    Stage,
)
from actions.core.turn_context import Visit, current_visit
from actions.core.wording import Wording
from actions.language import Reading
from actions.threads import queued
from storage import LogEvent, Profile
from storage.person import people

Event = dict[str, Any]


class Turn:
    """Actions change `conversation`, `screen`, `aside` and `slots` in place. `finish` saves."""

    def __init__(self, visit: Visit, tracker: Tracker, domain: dict[str, Any]) -> None:
        self.visit, self.tracker = visit, tracker
        self.catalogue, self.features = visit.catalogue, visit.features
        self.words = Wording(domain, visit.catalogue.noun, visit.options.name)
        if self.public:
            self.words.prefer("group")
        self.slots: dict[str, Any] = {
            name: kind.model_validate(value) if (value := tracker.get_slot(name)) else None
            for name, kind in visit.slot_types.items()
        }
        self.conversation: Conversation = self.slots.pop("conversation") or Conversation()
        self.screen: Screen | None = self.slots.pop("screen")
        self.aside: Aside | None = self.slots.pop("aside")
        self.replies: list[Reply] = []
        self.events: list[Event] = []
        for feature in self.features:
            feature.before_action(self)

    @property
    def profile(self) -> Profile:
        return self.visit.profile

    @property
    def person(self) -> str:
        """Their id, read from the database."""
        return self.visit.database.read_blocking(people.person_of, self.visit.chat.address.identity)

    @property
    def reading(self) -> Reading:
        """What was typed, read against the catalogue. A button's payload reads as nothing."""
        text: str = self.tracker.latest_message["text"]
        return self.visit.read("" if text.startswith("/") else text)

    @property
    def intent(self) -> str:
        return str(self.tracker.latest_message["intent"]["name"])

    @property
    def survey(self) -> dict[str, str]:
        """The person's answers about the occasion."""
        return self.conversation.earlier_survey | self.new_survey

    @property
    def new_survey(self) -> dict[str, str]:
        """Those given since the survey was last begun."""
        answers = {name: self.tracker.get_slot(name) for name in SURVEY_SLOTS}
        return {name: value for name, value in answers.items() if value not in (None, NOT_ASKED)}

    @property
    def context(self) -> dict[str, str]:
        """All that is known of the occasion: answered, sensed and offered."""
        offered = {"area": self.conversation.area} if self.conversation.area else {}
        return self.survey | sensed(self.visit.chat.address) | offered

    @property
    def in_a_hurry(self) -> bool:
        """At the point of purchase the quiz is short, and ends in one pick."""
        return is_buying_now(self.survey) and not self.together

    @property
    def answers_needed(self) -> int:
        usual = QUESTIONS_AT_PURCHASE if self.in_a_hurry else FIRST_QUESTIONS
        quiz = self.conversation.quiz
        return min(filter(None, (quiz.goal or usual, quiz.most)))

    @property
    def public(self) -> bool:
        return self.visit.chat.address.public

    @property
    def together(self) -> bool:
        """Whether the person is choosing with others."""
        return any(feature.is_together(self) for feature in self.features)

    @property
    def shows_history(self) -> bool:
        """Where others read along, nothing shown may follow from what the person said before."""
        return self.conversation.use_history and not self.public

    @property
    def form_is_open(self) -> bool:
        return bool(self.tracker.active_loop_name)

    def entity(self, name: str) -> str | None:
        return next((str(value) for value in self.tracker.get_latest_entity_values(name)), None)

    def say(self, response: str, **values: object) -> None:
        self.replies.append(Reply(text=self.words.text(response, **values)))

    def refuse(self, response: str, **values: object) -> None:
        """Say why not. The rules go on from the stage `unchanged`."""
        self.say(response, **values)
        self.set_stage("unchanged")

    def ask(self, reply: Reply) -> None:
        """Send something that awaits an answer, in place of any form's question or aside."""
        self.aside, self.conversation.choices = None, []
        self.close_form()
        self.replies.append(reply)

    def invite(self, reply: Reply, command: InvitationCommand, code: str) -> None:
        web, telegram = self.visit.options.web_url, self.visit.options.telegram_url
        reply.invitation = Invitation(
            command=command,
            code=code,
            web_url=web and f"{web}/#{command}={code}",
            telegram_url=telegram and f"{telegram}?start={command}_{code}",
        )

    def continue_as(self, intent: str, **entities: str) -> None:
        """Have Rasa go on as if the person had said `intent`. Nothing may follow this call.

        Only for what `set_stage` and a rule cannot do: to hand on entities that were found in the
        catalogue or in a slot, or to enter a story, as a rule can neither carry nor jump.
        """
        named = [{"entity": name, "value": value} for name, value in entities.items()]
        heard = {"intent": {"name": intent, "confidence": 1.0}, "entities": named}
        self.events += [ActionExecuted("action_listen"), UserUttered(f"/{intent}", heard)]

    def stay_silent(self) -> None:
        """End a nudge that calls for no reply, before an open form asks again."""
        self.events.append(FollowupAction("action_listen"))

    def close_form(self) -> None:
        if self.form_is_open:
            self.events += [ActiveLoop(None), SlotSet("requested_slot", None)]

    def set_stage(self, stage: Stage) -> None:
        self.events.append(SlotSet("stage", stage))

    def renew_screen(self) -> None:
        """The evidence has changed: set the stage for a new list or a new question."""
        self.conversation.quiz.listed = []
        at_list = self.screen and self.screen.kind not in ("question", "rating")
        self.set_stage("complete" if at_list else "asking")

    def outdate_list(self) -> None:
        """Have action_resume make the open list anew."""
        if self.screen and self.screen.kind == "recommendations":
            self.screen.outdated = True

    def set_survey(self, answers: dict[str, str]) -> None:
        self.conversation.earlier_survey = {}
        self.events += [SlotSet(name, answers.get(name)) for name in SURVEY_SLOTS]

    def log(self, kind: str, **data: Any) -> None:
        self.visit.save(LogEvent(kind, self.conversation.id, data))

    def finish(self) -> list[Event]:
        for feature in self.features:
            feature.after_action(self)
        slots = self.slots | {name: getattr(self, name) for name in SLOT_TYPES}
        values = {name: state and state.model_dump(mode="json") for name, state in slots.items()}
        changed = [SlotSet(k, v) for k, v in values.items() if v != self.tracker.get_slot(k)]
        return changed + self.events


class TurnAction(Action, ABC):
    """`ActionAskQuestion` is what domain.yml calls `action_ask_question`."""

    is_brief = False  # it takes milliseconds and waits for nothing, so it needs no thread

    @abstractmethod
    def act(self, turn: Turn) -> None: ...

    def name(self) -> str:
        return to_snake(type(self).__name__)

    async def perform(self, turn: Turn) -> None:
        shared = turn.screen and turn.screen.subject  # such as a room's board
        reads_others = shared or turn.together or turn.profile.friendships  # from the database
        await queued(self.act, turn, brief=self.is_brief and not reads_others)

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[Event]:
        turn = Turn(current_visit.get(), tracker, domain)
        await self.perform(turn)
        events = turn.finish()
        for reply in turn.replies:
            dispatcher.utter_message(**reply.to_utterance())
        return events


class PrivateAction(TurnAction):
    """An action on the person's own data, which a group must not see."""

    @abstractmethod
    def act_in_private(self, turn: Turn) -> None: ...

    def act(self, turn: Turn) -> None:
        if turn.public:
            turn.say("only_in_private")
        else:
            self.act_in_private(turn)
