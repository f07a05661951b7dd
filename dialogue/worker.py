"""Runs turns through Rasa and keeps nothing between them.

The parent sends a turn: `{"turn", "tracker", "text", "masked", "channel"}`. `masked` is what the
NLU model is to read of a typed text, and is null for a button's payload. The worker sends
`{"turn", "call"}` for each custom action and gets `{"turn", "result"}`, where no result calls the
turn off. It ends with `{"turn", "tracker", "utterances", "steps", "guess"}`, with
`{"turn", "error"}`, or with `{"turn", "outdated"}` if the tracker names what the model lacks.
"""

import gc
import logging
import traceback
import types
import warnings
from collections.abc import Coroutine, Generator
from functools import cache, partial
from typing import Any

from rasa.core.channels.channel import OutputChannel, UserMessage
from rasa.core.lock_store import InMemoryLockStore
from rasa.core.nlg import TemplatedNaturalLanguageGenerator
from rasa.core.processor import MessageProcessor
from rasa.shared.constants import DEFAULT_NLU_FALLBACK_INTENT_NAME
from rasa.shared.core.constants import ACTION_VALIDATE_SLOT_MAPPINGS
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import BotUttered, deserialise_events
from rasa.shared.core.slot_mappings import SlotMapping
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.core.training_data.story_reader.yaml_story_reader import YAMLStoryReader
from rasa.shared.nlu.training_data.message import Message
from rasa.utils.endpoints import EndpointConfig
from rasa.utils.log_utils import configure_structlog

from dialogue import history, patches
from dialogue.pipe import Pipe
from dialogue.prediction_cache import remembering
from dialogue.steps import best_guess, story_steps

Frame = dict[str, Any]


class PipeEndpoint(EndpointConfig):
    """An action endpoint that is the parent process."""

    def __init__(self) -> None:
        # The parent is sent the domain once, not with every call.
        super().__init__(url="pipe", enable_selective_domain=True)

    @types.coroutine
    def request(self, *, json: Frame, **_options: Any) -> Generator[Frame, Frame, Frame]:
        """Suspends the turn. `serve` sends the call, and resumes the turn with the result."""
        return (yield json)


class SilentChannel(OutputChannel):
    """Replies are read from the tracker instead, where they are still in one piece."""

    async def send_response(self, recipient_id: str, message: dict[str, Any]) -> None:
        pass


class StatelessProcessor(MessageProcessor):
    """Rasa's processor, working on the tracker that came with the turn."""

    def __init__(self, model: str) -> None:
        super().__init__(model, None, InMemoryLockStore(), None, PipeEndpoint())
        self.nlg = TemplatedNaturalLanguageGenerator(self.domain.responses)
        patches.make_each_action_once(self)
        policies = patches.policies_of(self)
        patches.predict_through(self, partial(remembering, policies=policies, domain=self.domain))
        self._may_fill_slots = cache(partial(_may_fill_slots, self.domain))
        self._slots = {slot.name for slot in self.domain.slots}
        self._actions = set(self.domain.action_names_or_texts)
        self._branching = history.branching_slots(self.domain)
        self._reach = history.past_reach(policies)

    async def get_tracker(self, conversation_id: str) -> DialogueStateTracker:
        return self._arriving  # Rasa asks for it before a turn can first be suspended

    async def save_tracker(self, tracker: DialogueStateTracker) -> None:
        pass

    async def run_action_extract_slots(
        self, output_channel: OutputChannel, tracker: DialogueStateTracker
    ) -> DialogueStateTracker:
        if tracker.active_loop_name or self._may_fill_slots(tracker.latest_message.intent_name):
            await super().run_action_extract_slots(output_channel, tracker)
        return tracker

    async def take_turn(
        self, tracker: list[dict[str, Any]], text: str, masked: str | None, channel: str
    ) -> dict[str, Any]:
        events = deserialise_events(tracker)
        if not history.fits(events, self._slots, self._actions):
            return {"outdated": True}
        self._arriving = state = DialogueStateTracker.from_events(
            "person", events, self.domain.slots
        )
        parsed = self._parse_payload(text) if masked is None else await self._parse(text, masked)
        heard = _if_expected(parsed, state.get_slot("expected_intents"))
        await self.handle_message(
            UserMessage(text, SilentChannel(), parse_data=heard, input_channel=channel)
        )
        said = list(state.events)[len(events) :]
        kept = history.shorten(state, self._branching, self._reach)
        return {
            "tracker": [event.as_dict() for event in kept],
            "utterances": [event.message() for event in said if isinstance(event, BotUttered)],
            "steps": list(story_steps(said, self._branching)),
            "guess": best_guess(parsed),
        }

    async def _parse(self, text: str, masked: str) -> dict[str, Any]:
        # Rasa would obey a typed /intent{"slot": "value"}. Only a payload may say that.
        if any(each.lstrip().startswith("/") for each in (text, masked)):
            return _not_understood(text)
        return {**await self.parse_message(UserMessage(masked)), "text": text}

    def _parse_payload(self, payload: str) -> dict[str, Any]:
        """Read a button's `/intent{...}` without running the NLU model."""
        parsed = YAMLStoryReader.unpack_regex_message(Message({"text": payload}), self.domain)
        return {**_not_understood(payload), **parsed.data, "text": payload}


def _may_fill_slots(domain: Domain, intent: str) -> bool:
    """Outside a form. Rasa would check each mapping of each slot, for every message."""
    return ACTION_VALIDATE_SLOT_MAPPINGS in domain.user_actions or any(
        (mapping["type"] != "custom" or mapping.get("action"))
        and intent in SlotMapping.to_list(mapping.get("intent") or intent)
        and not all(each.get("active_loop") for each in mapping.get("conditions") or [{}])
        for slot in domain.slots
        for mapping in slot.mappings
    )


def _if_expected(parsed: dict[str, Any], expected: list[str] | None) -> dict[str, Any]:
    """While a conversation lists the intents that it expects, all others are one: `unexpected`."""
    if not expected or parsed["intent"]["name"] in expected:
        return parsed
    heard = {"entity": "heard", "value": parsed["intent"]["name"]}
    return {**parsed, "intent": {"name": "unexpected", "confidence": 1.0}, "entities": [heard]}


def _not_understood(text: str) -> dict[str, Any]:
    intent = {"name": DEFAULT_NLU_FALLBACK_INTENT_NAME, "confidence": 1.0}
    return {"text": text, "intent": intent, "entities": []}


def serve(pipe: Pipe, model: str) -> None:
    warnings.simplefilter("ignore")  # training has shown them, and some quote what people type
    configure_structlog(logging.ERROR)  # below that, Rasa logs what people type
    patches.load_only_what_serves()
    patches.trust_action_replies()
    patches.send_actions_no_events()
    patches.let_stories_outlast_asides()
    patches.skip_repeated_work()
    processor = StatelessProcessor(model)
    gc.freeze()  # or each full collection would walk all of Rasa
    gc.enable()
    pipe.send(domain=processor.domain.as_dict())
    # A turn waits for nothing but the parent, so it is stepped here, with no event loop.
    waiting: dict[int, Coroutine[Frame, Any, Frame]] = {}
    for frame in pipe.frames():
        number = frame.pop("turn")
        turn = waiting.pop(number) if "result" in frame else processor.take_turn(**frame)
        if frame == {"result": None}:
            turn.close()  # Rasa would swallow an exception and carry on
            continue
        answer = _resume(turn, frame.get("result"))
        if "call" in answer:
            waiting[number] = turn
        pipe.send(turn=number, **answer)


def _resume(turn: Coroutine[Frame, Any, Frame], result: Frame | None) -> Frame:
    try:
        return {"call": turn.send(result)}
    except StopIteration as end:
        return dict(end.value)
    except Exception as error:  # its message may quote what the person typed
        frames = "".join(traceback.format_tb(error.__traceback__))
        return {"error": f"{frames}{type(error).__name__}"}
