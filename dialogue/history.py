"""Keeping a stored tracker short, and usable by the model at hand."""

from rasa.shared.core.constants import ACTION_LISTEN_NAME, ACTION_SESSION_START_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import (
    ActionExecuted,
    ActiveLoop,
    BotUttered,
    Event,
    SessionStarted,
    SlotSet,
    UserUttered,
)
from rasa.shared.core.trackers import DialogueStateTracker


def shorten(tracker: DialogueStateTracker, domain: Domain, turns: int) -> list[Event]:
    """The last `turns` turns, after a session start that holds the slots and form before them.

    Rasa replays every event for each prediction, so a long tracker makes every turn slow.
    What the bot said is left out: no policy reads it.
    """
    events = [event for event in tracker.events if not isinstance(event, BotUttered)]
    starts = [index for index, event in enumerate(events) if isinstance(event, UserUttered)]
    if len(starts) <= turns:
        return events
    cut = starts[-turns]
    before = DialogueStateTracker.from_events(tracker.sender_id, events[:cut], domain.slots)
    return [
        ActionExecuted(ACTION_SESSION_START_NAME),
        SessionStarted(),
        *(SlotSet(name, slot.value) for name, slot in before.slots.items() if slot.has_been_set),
        *([ActiveLoop(before.active_loop_name)] if before.active_loop_name else []),
        ActionExecuted(ACTION_LISTEN_NAME),
        *events[cut:],
    ]


def fits(events: list[Event], domain: Domain) -> bool:
    """Whether the domain still has every slot, action and form that the events name."""
    slots = {event.key for event in events if isinstance(event, SlotSet)}
    actions = {event.action_name for event in events if isinstance(event, ActionExecuted)}
    forms = {event.name for event in events if isinstance(event, ActiveLoop)}
    return slots <= {slot.name for slot in domain.slots} and (actions | forms) <= {
        None,
        *domain.action_names_or_texts,
    }
