"""Keeping a stored tracker short, and usable by the model at hand."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rasa.core.policies.policy import Policy
from rasa.shared.core.constants import ACTION_LISTEN_NAME, ACTION_SESSION_START_NAME, REQUESTED_SLOT
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import (
    ActionExecuted,
    ActiveLoop,
    AllSlotsReset,
    BotUttered,
    Event,
    SessionStarted,
    SlotSet,
)
from rasa.shared.core.trackers import DialogueStateTracker

LONGEST_REACH = 40  # for a policy that sets no `max_history`
LASTING = SlotSet, ActiveLoop
RULES_SEE = 2  # turns: the one under way, and the one before


@dataclass
class Turn:
    """From a message to the next `action_listen`."""

    events: list[Event] = field(default_factory=list)
    weight: int = 0  # how many of its actions stories see: none, in an aside that a rule answers

    @property
    def lasting(self) -> list[Event]:
        return [event for event in self.events if isinstance(event, LASTING)]


def past_reach(policies: list[Policy]) -> int:
    """How many actions they look back on, beside the present. A restricted rule sees one turn."""
    unrestricted = (each.config for each in policies if not each.config.get("restrict_rules"))
    return max((each.get("max_history") or LONGEST_REACH for each in unrestricted), default=1) - 1


def branching_slots(domain: Domain) -> set[str]:
    return {slot.name for slot in domain.slots if slot.influence_conversation} | {REQUESTED_SLOT}


def shorten(tracker: DialogueStateTracker, branching: set[str], reach: int) -> list[Event]:
    """What is to be stored. Rasa replays every event for each action, so little is best."""
    changed = (slot for slot in tracker.slots.values() if slot.value != slot.initial_value)
    return [
        ActionExecuted(ACTION_SESSION_START_NAME),
        SessionStarted(),
        *(SlotSet(slot.name, slot.value) for slot in changed if slot.name not in branching),
        *in_sight(tracker, branching, reach),
    ]


def in_sight(
    tracker: DialogueStateTracker, branching: set[str], actions: int, rules_see: int = RULES_SEE
) -> list[Event]:
    """All that policies see of the last `actions`. Of other turns, the slots and form remain."""
    turns = _turns(tracker, branching)
    kept: list[Event] = []
    for age in range(len(turns) - 1):
        if age >= rules_see and actions <= 0:
            break
        turn = turns.pop()
        # A story can forget what the turn before has set only if that turn's end is there.
        is_seen = age < rules_see or turn.weight or (age < RULES_SEE and turn.lasting)
        kept[:0] = turn.events if is_seen else turn.lasting
        actions -= turn.weight
    before = (event for turn in turns for event in turn.lasting)
    return list(_without_overwritten([*before, ActionExecuted(ACTION_LISTEN_NAME), *kept]))


def fits(events: list[Event], known_slots: set[str], known_actions: set[str]) -> bool:
    """Whether the domain still has every slot, action and form that the events name."""
    slots = {event.key for event in events if isinstance(event, SlotSet)}
    actions = {event.action_name for event in events if isinstance(event, ActionExecuted)}
    forms = {event.name for event in events if isinstance(event, ActiveLoop)}
    return slots <= known_slots and (actions | forms) - {None} <= known_actions


def _turns(tracker: DialogueStateTracker, branching: set[str]) -> list[Turn]:
    turns, now, hidden = [Turn()], DialogueStateTracker(tracker.sender_id, None), False
    for event in _read_by_policies(tracker, branching):
        turn = turns[-1]
        turn.events.append(event)
        if isinstance(event, ActionExecuted):
            # As in Rasa, what follows up an action or a form is hidden along with it.
            if not now.followup_action and now.latest_action_name != now.active_loop_name:
                hidden = event.hide_rule_turn
            turn.weight += not hidden
            if event.action_name == ACTION_LISTEN_NAME:
                turn.weight += now.is_active_loop_rejected  # which outlasts the turn
                turns.append(Turn())
        if not isinstance(event, SlotSet):
            event.apply_to(now)
    return turns


def _read_by_policies(tracker: DialogueStateTracker, branching: set[str]) -> Iterator[Event]:
    """Not what was reverted, the answers to a form, the bot's words, or the other slots."""
    for event in tracker.applied_events():
        if type(event) is AllSlotsReset:
            yield from (SlotSet(key, tracker.slots[key].initial_value) for key in sorted(branching))
        elif event.key in branching if type(event) is SlotSet else type(event) is not BotUttered:
            yield event


def _without_overwritten(events: list[Event]) -> Iterator[Event]:
    """In a row of events that set slots or the form, only the last for each counts."""
    latest: dict[str | None, Event] = {}
    for event in events:
        if isinstance(event, LASTING):
            latest[getattr(event, "key", None)] = event
        else:
            yield from (*latest.values(), event)
            latest.clear()
    yield from latest.values()
