"""All that is changed in Rasa 3.6.21 where it offers no extension point, once it is imported."""

from functools import cache
from types import SimpleNamespace
from typing import Any

import dask.core
import numpy as np
from rasa.core import processor
from rasa.core.actions.action import RemoteAction
from rasa.core.policies import memoization
from rasa.engine.runner import dask as dask_runner
from rasa.engine.storage.storage import ModelMetadata
from rasa.nlu.classifiers.logistic_regression_classifier import LogisticRegressionClassifier
from rasa.shared.core.events import Event
from rasa.shared.core.slots import Slot
from rasa.shared.nlu.constants import FEATURE_TYPE_SENTENCE, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.utils import validation
from sanic import Sanic
from scipy.sparse import csr_matrix


def trust_action_replies() -> None:
    """Skip the JSON Schema check of action replies, which would be most of a turn's time.

    rasa-sdk has checked their shape already.
    """
    RemoteAction._validate_action_result = lambda self, result: True


def load_only_what_serves() -> None:
    """Skip a model's training graph, which imports TensorFlow, and a second check of its domain."""
    read = ModelMetadata.from_dict
    ModelMetadata.from_dict = lambda saved: read(saved | {"train_schema": {"nodes": {}}})
    validation.validate_yaml_schema = lambda *_arguments, **_options: None


def skip_repeated_work() -> None:
    """Make cheap what Rasa does for every event and every prediction, with the same results."""
    Event.resolve_by_type = staticmethod(cache(Event.resolve_by_type))
    # A quicker way to the same shallow copy, which is made of every slot for every past state.
    Slot.__copy__ = _copy_slot
    # These copy whole conversations for a debug log that is off.
    for module in (processor, memoization):
        module.copy = SimpleNamespace(deepcopy=lambda value: value)
    # Dask's plain evaluator, in place of a scheduler that orders the graph anew for each run.
    dask_runner.dask = SimpleNamespace(get=dask.core.get)
    LogisticRegressionClassifier._create_X = _sentence_features


def _sentence_features(_classifier: object, messages: list[Message]) -> Any:
    """What the classifier reads, without first joining the features of each word as well."""
    (message,) = messages
    own = [f for f in message.features if (f.attribute, f.type) == (TEXT, FEATURE_TYPE_SENTENCE)]
    sparse = [each.features.toarray() for each in own if each.is_sparse()]
    return csr_matrix(np.hstack([*sparse, *(each.features for each in own if each.is_dense())]))


def _copy_slot(slot: Slot) -> Slot:
    twin = object.__new__(type(slot))
    twin.__dict__.update(slot.__dict__)
    return twin


def listen_on_loopback_only() -> None:
    """`rasa interactive` opens an API that loads models on all interfaces, with no option."""
    run = Sanic.run

    def run_on_loopback(app: Sanic, *arguments: Any, **options: Any) -> None:
        run(app, *arguments, **options | {"host": "127.0.0.1"})

    Sanic.run = run_on_loopback
