"""Remembering what Rasa's policies predicted, since most turns look alike to them."""

import json
from collections.abc import Callable, Hashable, Iterator

from rasa.core.policies.memoization import AugmentedMemoizationPolicy, MemoizationPolicy
from rasa.core.policies.policy import Policy, PolicyPrediction
from rasa.core.policies.rule_policy import RULES, RulePolicy
from rasa.shared.core.constants import ACTION_LISTEN_NAME, PREVIOUS_ACTION, USER
from rasa.shared.core.domain import USED_ENTITIES_KEY, Domain
from rasa.shared.core.events import ActionExecuted, Event, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from dialogue.history import RULES_SEE, branching_slots, in_sight, past_reach

Predict = Callable[[DialogueStateTracker], PolicyPrediction]

# These read nothing of a tracker but what `_as_policies_see` gives.
KNOWN_POLICIES = {RulePolicy, MemoizationPolicy, AugmentedMemoizationPolicy}
MOST_REMEMBERED = 4000


class _Settled(PolicyPrediction):
    """A final prediction, whose hundreds of probabilities need be searched only once."""

    max_confidence = max_confidence_index = None

    def __init__(self, final: PolicyPrediction) -> None:
        self.__dict__ = vars(final).copy()
        self.max_confidence = final.max_confidence
        self.max_confidence_index = final.max_confidence_index


def remembering(predict: Predict, policies: list[Policy], domain: Domain) -> Predict:
    """`predict` with a memory, unless the model has a policy that may read more."""
    if not all(map(_is_known, policies)):
        return predict
    known: dict[Hashable, PolicyPrediction] = {}  # the one used longest ago comes first
    branching, reach = branching_slots(domain), past_reach(policies)
    slots = [slot for slot in domain.slots if slot.name in branching]
    in_context = set(_intents_in_context(policies))

    def remembered(tracker: DialogueStateTracker) -> PolicyPrediction:
        if tracker.followup_action:
            return predict(tracker)
        intent = tracker.latest_message.intent_name
        looks_back = tracker.active_loop_name or {None, intent} & in_context
        events = in_sight(tracker, branching, reach, RULES_SEE if looks_back else 1)
        key = repr([_as_policies_see(event, domain) for event in events])
        # Policies copy and read every slot for every past state, so they get only their own.
        known[key] = prediction = known.pop(key, None) or _Settled(
            predict(DialogueStateTracker.from_events(tracker.sender_id, events, slots))
        )
        if len(known) > MOST_REMEMBERED:
            del known[next(iter(known))]
        return prediction

    return remembered


def _is_known(policy: Policy) -> bool:
    """A rule that quotes a message would read what was typed."""
    return type(policy) in KNOWN_POLICIES and '"text":' not in str(policy.lookup)


def _intents_in_context(policies: list[Policy]) -> Iterator[str | None]:
    """Those for which a rule says what must have come before the message. None stands for any."""
    for policy in policies:
        for rule in policy.lookup[RULES] if type(policy) is RulePolicy else ():
            for state in json.loads(rule)[1:]:
                if state.get(PREVIOUS_ACTION, {}).get("action_name") == ACTION_LISTEN_NAME:
                    yield state.get(USER, {}).get("intent")


def _as_policies_see(event: Event, domain: Domain) -> object:
    if isinstance(event, ActionExecuted):
        return event.action_name or event.action_text, event.hide_rule_turn
    if isinstance(event, UserUttered):
        used = domain.intent_config(event.intent_name).get(USED_ENTITIES_KEY, ())
        named = (each for each in event.entities if each["entity"] in used)
        return event.intent_name, [(e["entity"], e.get("role"), e.get("group")) for e in named]
    if isinstance(event, SlotSet):
        return {event.key: event.value}
    return event.as_dict() | {"timestamp": None}
