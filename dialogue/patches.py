"""All that is changed in Rasa 3.6.21 where it offers no extension point, once it is imported."""

import json
from abc import ABCMeta
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

import dask.core
import numpy as np
from rasa.core import processor
from rasa.core.actions import action
from rasa.core.actions.action import RemoteAction
from rasa.core.policies import memoization
from rasa.core.policies.policy import Policy
from rasa.core.policies.rule_policy import RulePolicy
from rasa.core.processor import MessageProcessor
from rasa.engine.runner import dask as dask_runner
from rasa.engine.storage.storage import ModelMetadata
from rasa.engine.training.hooks import TrainingHook
from rasa.nlu.classifiers.logistic_regression_classifier import LogisticRegressionClassifier
from rasa.shared.core.constants import PREVIOUS_ACTION
from rasa.shared.core.domain import State
from rasa.shared.core.events import Event
from rasa.shared.core.slots import Slot
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import ACTION_NAME, FEATURE_TYPE_SENTENCE, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.utils import validation
from rasa.shared.utils.common import all_subclasses
from sanic import Sanic
from scipy.sparse import csr_matrix

_compare_rules = RulePolicy._get_possible_keys


def trust_action_replies() -> None:
    """Skip the JSON Schema check of action replies, which would be most of a turn's time.

    rasa-sdk has checked their shape already.
    """
    RemoteAction._validate_action_result = lambda self, result: True


def load_only_what_serves() -> None:
    """Skip a model's training graph, whose imports are slow, and a second check of its domain."""
    read = ModelMetadata.from_dict
    ModelMetadata.from_dict = lambda saved: read(saved | {"train_schema": {"nodes": {}}})
    validation.validate_yaml_schema = lambda *_arguments, **_options: None


def train_without_repeated_work() -> None:
    """Check each file once, not for every reader, and hash nothing for a cache that is off."""
    validation.validate_yaml_schema = cache(validation.validate_yaml_schema)
    TrainingHook.on_before_node = lambda *_arguments, **_options: {}
    TrainingHook.on_after_node = lambda *_arguments, **_options: None


def send_actions_no_events() -> None:
    """Actions read slots and the latest message. The events would be most of each call."""
    without_events = DialogueStateTracker.current_state
    DialogueStateTracker.current_state = lambda self, *_: without_events(self) | {"events": []}


def let_stories_outlast_asides() -> None:
    """Rasa's own cut counts the actions of rules, so it loses a story after two asides.

    `history.shorten` has made the cut already, without counting them.
    """
    memoization._trim_tracker_by_max_history = lambda tracker, _max_history: tracker


def skip_repeated_work() -> None:
    """Make cheap what Rasa does for every event and every prediction, with the same results."""
    Event.resolve_by_type = staticmethod(cache(Event.resolve_by_type))
    # A quicker way to the same shallow copy, which is made of every slot for every past state.
    Slot.__copy__ = _shallow_copy
    # It replays all events for each action, to hand it a copy.
    DialogueStateTracker.copy = _copy_tracker
    # No class is registered as an event, so `isinstance` need not ask Python code whether it is.
    for kind in (Event, *all_subclasses(Event)):
        kind.__class__ = _PlainABC
    # It copies whole conversations for a debug log that is off.
    processor.copy = SimpleNamespace(deepcopy=lambda value: value)
    # Dask's plain evaluator, in place of a scheduler that orders the graph anew for each run.
    dask_runner.dask = SimpleNamespace(get=dask.core.get)
    LogisticRegressionClassifier._create_X = _sentence_features
    RulePolicy._get_possible_keys = _possible_rules
    # It spells out every slot for that debug log.
    MessageProcessor._log_slots = staticmethod(lambda tracker: None)
    # It builds a whole domain for each message, for warnings that are off.
    MessageProcessor._check_for_unseen_features = lambda *_arguments: None


def make_each_action_once(loaded: MessageProcessor) -> None:
    """Rasa makes a dozen to find one. None keeps anything of the turn that it runs in."""
    make = action.action_for_name_or_text
    made = cache(lambda name: make(name, loaded.domain, loaded.action_endpoint))
    action.action_for_name_or_text = lambda name, *_the_same: made(name)


def policies_of(loaded: MessageProcessor) -> list[Policy]:
    components = (node._component for node in loaded.graph_runner._instantiated_nodes.values())
    return [each for each in components if isinstance(each, Policy)]


def predict_through(loaded: MessageProcessor, wrap: Callable[[Any], Any]) -> None:
    loaded._predict_next_with_tracker = wrap(loaded._predict_next_with_tracker)


def _possible_rules(policy: RulePolicy, rules: dict[str, str], states: list[State]) -> Any:
    """The last action rules out most rules, and is far quicker to compare than whole states."""
    fitting = (None, _action_before(states[-1]))
    return _compare_rules(policy, {r: None for r in rules if _last_action(r) in fitting}, states)


@cache
def _last_action(rule: str) -> Any:
    return _action_before(json.loads(rule)[-1])


def _action_before(state: State) -> Any:
    return state.get(PREVIOUS_ACTION, {}).get(ACTION_NAME)


def _sentence_features(classifier: LogisticRegressionClassifier, messages: list[Message]) -> Any:
    """What the classifier reads, without first joining the features of each word as well."""
    # In any other order, scipy copies all the weights for each message.
    classifier.clf.coef_ = np.asfortranarray(classifier.clf.coef_)
    (message,) = messages
    own = [f for f in message.features if (f.attribute, f.type) == (TEXT, FEATURE_TYPE_SENTENCE)]
    sparse = [each.features.toarray() for each in own if each.is_sparse()]
    return csr_matrix(np.hstack([*sparse, *(each.features for each in own if each.is_dense())]))


class _PlainABC(ABCMeta):
    __instancecheck__ = type.__instancecheck__


def _shallow_copy(original: Any) -> Any:
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__.copy()
    return twin


def _copy_tracker(tracker: DialogueStateTracker) -> DialogueStateTracker:
    twin = _shallow_copy(tracker)
    twin.events = tracker.events.copy()
    twin.slots = {name: _shallow_copy(slot) for name, slot in tracker.slots.items()}
    twin.active_loop = tracker.active_loop and _shallow_copy(tracker.active_loop)
    return twin


def listen_on_loopback_only() -> None:
    """`rasa interactive` opens an API that loads models on all interfaces, with no option."""
    run = Sanic.run

    def run_on_loopback(app: Sanic, *arguments: Any, **options: Any) -> None:
        run(app, *arguments, **options | {"host": "127.0.0.1"})

    Sanic.run = run_on_loopback
