"""Having Rasa and the actions answer one message. Nothing is stored here."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from actions.core.replies import Reply
from actions.core.state import Conversation, is_readable
from actions.core.turn_context import Heard, Visit
from actions.threads import queued
from bot.errors import TurnError
from bot.rasa.worker import Frame, Worker
from bot.turn.claim_checks import ClaimChecks
from storage import Change, LogEvent

STARTED_AFRESH = "/started_afresh"
BRIEF_TEXT = 100  # characters

Actions = Callable[[Frame, Visit], Awaitable[Frame]]  # from Rasa's call to its result


@dataclass(frozen=True)
class Outcome:
    tracker: list[dict[str, Any]]
    replies: list[Reply]
    changes: list[Change]
    heard: Heard
    intent: str | None = None  # what Rasa took the message for


async def converse(worker: Worker, actions: Actions, visit: Visit) -> Outcome:
    heard, tracker = visit.heard, visit.chat.tracker
    brief = len(heard.text) <= BRIEF_TEXT
    reading = None if heard.payload else await queued(visit.read, heard.text, brief=brief)
    message = {
        "tracker": tracker,
        "text": heard.payload or heard.text,
        "masked": reading and reading.masked,
        "channel": visit.chat.address.channel,
    }
    readable = is_readable(tracker, visit.slot_types)
    result = await _through_rasa(worker, actions, visit, message) if readable else None
    if result is None or "outdated" in result:  # by an upgrade, or by an edit of the dialogue
        heard = replace(heard, payload=STARTED_AFRESH)
        message |= {"tracker": [], "text": STARTED_AFRESH, "masked": None}
        result = await _through_rasa(worker, actions, visit, message)
    try:
        replies = [Reply.from_utterance(utterance) for utterance in result["utterances"]]
    except ValueError as error:
        raise TurnError("a response in domain.yml is not a valid reply") from error
    # The log comes first, since no change may follow the one that forgets the person.
    changes = [*_for_usage_log(visit, heard, message | result), *visit.changes]
    intent = next((step["intent"] for step in result["steps"] if "intent" in step), None)
    return Outcome(result["tracker"], replies, changes, heard, intent)


async def _through_rasa(worker: Worker, actions: Actions, visit: Visit, message: Frame) -> Frame:
    checks = ClaimChecks(visit.slot_types)

    async def run_action(call: Frame) -> Frame:
        return checks.result_to_rasa(await actions(checks.call_from_rasa(call), visit))

    sent = message | {"tracker": checks.events_to_rasa(message["tracker"])}
    end = await worker.take_turn(sent, run_action)
    return end if "outdated" in end else checks.end_from_rasa(end)


def _for_usage_log(visit: Visit, heard: Heard, turn: Frame) -> list[LogEvent]:
    if any(feature.keeps_own_log(visit) for feature in visit.features):
        return []
    data = {"by_person": bool(heard.text), "steps": turn["steps"]}
    if not (heard.payload or heard.confidential):
        data |= {"text": heard.text, "masked": turn["masked"], "guess": turn["guess"]}
    ids = (event["value"]["id"] for event in turn["tracker"] if event.get("name") == "conversation")
    return [LogEvent("turn", next(ids, None) or Conversation().id, data)]
