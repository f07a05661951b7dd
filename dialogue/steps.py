"""What happened in a turn, as the steps of a Rasa story."""

from collections.abc import Iterator
from typing import Any

from rasa.shared.constants import DEFAULT_NLU_FALLBACK_INTENT_NAME
from rasa.shared.core.constants import (
    ACTION_LISTEN_NAME,
    ACTION_SESSION_START_NAME,
)
from rasa.shared.core.events import ActionExecuted, ActiveLoop, Event, SlotSet, UserUttered

IMPLIED_ACTIONS = (ACTION_LISTEN_NAME, ACTION_SESSION_START_NAME)


def story_steps(events: list[Event], slots: set[str]) -> Iterator[dict[str, Any]]:
    """Only what policies read: the names of entities, and the slots that stories branch on."""
    for event in events:
        if isinstance(event, UserUttered):
            named = sorted({entity["entity"] for entity in event.entities})
            yield {"intent": event.intent_name} | ({"entities": named} if named else {})
        elif isinstance(event, ActionExecuted) and event.action_name not in IMPLIED_ACTIONS:
            yield {"action": event.action_name}
        elif isinstance(event, SlotSet) and event.key in slots:
            yield {"slot_was_set": [{event.key: event.value}]}
        elif isinstance(event, ActiveLoop):
            yield {"active_loop": event.name}


def best_guess(parsed: dict[str, Any]) -> dict[str, Any] | None:
    """The likeliest intent, even where it was too unlikely to act on."""
    ranking = parsed.get("intent_ranking", [])
    return next(
        (each for each in ranking if each["name"] != DEFAULT_NLU_FALLBACK_INTENT_NAME), None
    )
