"""Everything that a catalogue learns from its dataset."""

import gc
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from threadpoolctl import threadpool_limits

from recommender.catalogue.dataset import Dataset
from recommender.catalogue.extra_ratings import Rating, with_extra
from recommender.catalogue.search import TextSearch
from recommender.context.model import ContextModel
from recommender.data.items import Items
from recommender.data.ratings import Ratings
from recommender.errors import CatalogueError
from recommender.learning.audiences import audiences
from recommender.learning.factorisation import Factorisation
from recommender.learning.implicit_feedback import (
    factorisation_by_confidence,
    neighbours_by_company,
)
from recommender.learning.neighbours import Neighbours
from recommender.learning.series import Series
from recommender.progress import Progress
from recommender.quizzes.registry import QUIZZES, quiz_type
from recommender.quizzes.shelf import Shelf
from recommender.social.society import Society
from recommender.titles.names import Names

FEWEST_PEOPLE, FEWEST_ITEMS = 2, 2
SWITCH_SECONDS = 0.0003  # or a step in numpy would wait 5 ms for one in Python, after every call


def learn(
    dataset: Dataset, extra: Iterable[Rating], configs: Mapping[str, object], announce: Progress
) -> dict[str, Any]:
    """The learnt fields of a `Catalogue`."""
    chosen = _settings(configs)
    dataset, ratings = with_extra(dataset, extra)
    details = dict(dataset.details)
    if len(ratings.people) < FEWEST_PEOPLE or len(ratings.items) < FEWEST_ITEMS:
        raise CatalogueError(
            f"Too little data: a catalogue needs {FEWEST_PEOPLE} people and {FEWEST_ITEMS}"
            f" items. This has {len(ratings.people)} and {len(ratings.items)}."
        )
    factorise = factorisation_by_confidence if ratings.implicit else Factorisation.train
    links = dataset.links.pairs() if dataset.links else ()
    compare = neighbours_by_company if ratings.implicit else Neighbours.train
    # Most steps can use only one core. The long ones run beside this thread, which does the rest.
    with _side_by_side(ratings) as background:
        factorisation = background.submit(factorise, ratings)
        announce("Finding similar items")
        _ = ratings.matrix  # made once, before the threads share it
        neighbours = background.submit(compare, ratings)
        rated = Items.of(ratings, details, bool(dataset.ids_as_titles))
        series = background.submit(lambda: Series.train(ratings, details, neighbours.result()))
        training = {
            name: background.submit(quiz.train, ratings, rated, series, chosen[name])
            for name, quiz in QUIZZES.items()
        }
        audience = background.submit(audiences, ratings)
        announce("Indexing the items")  # in Python, so best while compiled loops fill the cores
        items = rated.with_unrated(details)
        text_search, names = TextSearch.of(items), Names.of(items)
        announce("Learning what friends say")
        society = Society.train(ratings, links, len(dataset.ratings.people))
        context = None
        if dataset.occasions:
            announce("Learning what context changes")
            context = ContextModel.train(dataset.occasions)
        shelf = Shelf.of(items, details, neighbours.result(), series.result(), audience.result())
        models = {}
        for name, model in training.items():
            announce(f"Preparing the {name} quiz")
            models[name] = model.result()
        announce("Learning to predict ratings")
        return {
            "items": items,
            "text_search": text_search,
            "names": names,
            "shelf": shelf,
            "factorisation": factorisation.result(),
            "society": society.covering(len(items)),
            "context": context,
            "models": models,
        }


@contextmanager
def _side_by_side(ratings: Ratings) -> Iterator[ThreadPoolExecutor]:
    """Threads for the steps, which are not waited for after an error or Ctrl-C."""
    import_module("scipy.sparse.linalg")  # its BLAS can be limited only once it is loaded
    if ratings.implicit:
        import_module("implicit")  # two threads that import it together deadlock
    # More steps at once would only take more memory. A step may wait for earlier ones alone.
    background, collecting = ThreadPoolExecutor((os.cpu_count() or 1) + 1), gc.isenabled()
    gc.disable()  # the steps leave next to no cycles, and each search for them stops every thread
    usual_switch = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        with threadpool_limits(1, "blas"):
            yield background
    finally:
        background.shutdown(wait=False, cancel_futures=True)
        sys.setswitchinterval(usual_switch)
        if collecting:
            gc.enable()


def _settings(configs: Mapping[str, object]) -> dict[str, object]:
    for name, config in configs.items():
        if not isinstance(config, expected := quiz_type(name).config_type):
            raise ValueError(f"The settings of {name} must be a {expected.__name__}.")
    return {name: quiz.config_type() for name, quiz in QUIZZES.items()} | dict(configs)
