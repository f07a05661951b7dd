"""The library's front door: build, save and open a catalogue, and start quizzes on it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from recommender.catalogue.browsing import MOST_TITLE_MATCHES, Page, TextSearch
from recommender.catalogue.filters import NO_FILTERS, Filters
from recommender.catalogue.folder import open_parts, save_parts
from recommender.catalogue.items import Details, Item, Items
from recommender.catalogue.ratings import Ratings
from recommender.catalogue.shelf import Shelf
from recommender.catalogue.similar import similar_first
from recommender.errors import CatalogueError
from recommender.learning.factorisation import Factorisation
from recommender.learning.neighbours import Neighbours
from recommender.learning.series import Series
from recommender.quizzes.base import Quiz, check_length
from recommender.quizzes.earlier import EarlierRule
from recommender.quizzes.focus import Focus
from recommender.quizzes.history import History
from recommender.quizzes.records import Answer
from recommender.quizzes.registry import QUIZZES, quiz_type
from recommender.titles import Titles

FEWEST_PEOPLE, FEWEST_ITEMS = 2, 2

Progress = Callable[[str], object]


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Items and all that was learnt about them. It never changes, so threads may share it."""

    noun: str
    about: str
    shelf: Shelf = field(repr=False)
    factorisation: Factorisation = field(repr=False)
    models: Mapping[str, object] = field(repr=False)

    @classmethod
    def build(
        cls,
        ratings: str | Path,
        items: str | Path | None = None,
        *,
        tags: str | Path | None = None,
        noun: str = "item",
        about: str = "",
        configs: Mapping[str, object] | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """Read CSV files and learn from them. `progress` hears the name of each long step."""
        from recommender.catalogue.reading import read_files

        if progress:
            progress("Reading the files")
        rated, details = read_files(ratings, items, tags)
        return cls.from_ratings(
            rated, details, noun=noun, about=about, configs=configs, progress=progress
        )

    @classmethod
    def from_ratings(
        cls,
        ratings: Ratings,
        items: Mapping[str, Details] | None = None,
        *,
        noun: str = "item",
        about: str = "",
        configs: Mapping[str, object] | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """Learn from ratings in memory. `configs` replaces methods' default settings, by name."""
        chosen = {name: quiz.config_type() for name, quiz in QUIZZES.items()}
        for name, config in (configs or {}).items():
            if not isinstance(config, expected := quiz_type(name).config_type):
                raise ValueError(f"The settings of {name} must be a {expected.__name__}.")
            chosen[name] = config
        if len(ratings.people) < FEWEST_PEOPLE or len(ratings.items) < FEWEST_ITEMS:
            raise CatalogueError(
                f"Too little data: a catalogue needs {FEWEST_PEOPLE} people and {FEWEST_ITEMS}"
                f" items. This has {len(ratings.people)} and {len(ratings.items)}."
            )
        announce = progress or (lambda step: None)
        announce("Finding similar items")
        details = items or {}
        table, neighbours = Items.of(ratings, details), Neighbours.train(ratings)
        shelf = Shelf(table, neighbours, Series.train(ratings, details, neighbours))
        announce("Learning to predict ratings")
        factorisation = Factorisation.train(ratings)
        models = {}
        for name, quiz in QUIZZES.items():
            announce(f"Preparing the {name} quiz")
            models[name] = quiz.train(ratings, shelf, chosen[name])
        return cls(noun, about, shelf, factorisation, models)

    def save(self, folder: str | Path) -> None:
        """Put the catalogue in `folder`, atomically replacing one that is there."""
        shared = {name: getattr(self, name) for name in _SHARED_PARTS}
        save_parts(Path(folder), {**shared, **self.models})

    @classmethod
    def open(cls, folder: str | Path) -> Self:
        model_types = {name: quiz.model_type for name, quiz in QUIZZES.items()}
        parts = open_parts(Path(folder), _SHARED_PARTS | model_types)
        models = {name: parts.pop(name) for name in QUIZZES}
        return cls(**parts, models=models)

    def __len__(self) -> int:
        return len(self.shelf.items)

    def __contains__(self, id_: object) -> bool:
        return id_ in self.shelf.items.ids.position

    def item(self, id_: str) -> Item:
        return self.shelf.items[self._position(id_)]

    @cached_property
    def genres(self) -> tuple[str, ...]:
        """The most used first, as with `people` and `tags`."""
        return tuple(self.shelf.items.facets.genres.names)

    @cached_property
    def people(self) -> tuple[str, ...]:
        return tuple(self.shelf.items.facets.people.names)

    @cached_property
    def tags(self) -> tuple[str, ...]:
        return tuple(self.shelf.items.facets.tags.names)

    @property
    def has_years(self) -> bool:
        return bool(np.isfinite(self.shelf.items.facets.year).any())

    @property
    def has_minutes(self) -> bool:
        return bool(np.isfinite(self.shelf.items.facets.minutes).any())

    def count(self, filters: Filters) -> int:
        return int(filters.admit(self.shelf.items).sum())

    def blocking(self, filters: Filters) -> Filters | None:
        """When nothing fits, the part whose lifting helps most."""
        return filters.blocking(self.shelf.items)

    def browse(
        self, n: int, *, filters: Filters = NO_FILTERS, text: str = "", offset: int = 0
    ) -> Page:
        """A page of the popular list, or of what matches `text`."""
        check_length(n)
        check_length(offset)
        items = self.shelf.items
        found = items.by_acclaim
        if text.strip():
            found = self._text_search.matching(text, self.titles.search(text, MOST_TITLE_MATCHES))
        found = found[filters.admit(items)[found]]
        return Page([items[item] for item in found[offset : offset + n]], len(found))

    def similar(self, id_: str, n: int, *, filters: Filters = NO_FILTERS) -> list[Item]:
        check_length(n)
        ranked = similar_first(self.shelf, self._position(id_))
        ranked = ranked[filters.admit(self.shelf.items)[ranked]]
        return [self.shelf.items[item] for item in ranked[:n]]

    @cached_property
    def titles(self) -> Titles:
        """Finds items by name. It is built on first use."""
        return Titles(self.shelf.items)

    def best_known(self, n: int, exclude: Iterable[str] = ()) -> list[Item]:
        """Items that a newcomer can probably rate, from different series where possible."""
        check_length(n)
        items = self.shelf.items
        excluded = set(items.ids.positions(exclude))
        candidates = (item for item in items.by_popularity if item not in excluded)
        return [items[item] for item in self.shelf.series.varied(candidates, n)]

    def predict(self, person: str, item: str) -> float:
        """The stars that one of the catalogue's raters would give. Unknown ids count as average."""
        return self.factorisation.predict(person, item)

    def quiz(
        self,
        method: str,
        *,
        ratings: Mapping[str, float] | None = None,
        likes: Iterable[str] = (),
        dislikes: Iterable[str] = (),
        answers: Iterable[Answer] = (),
        earlier: Iterable[Answer] = (),
        earlier_rule: EarlierRule = "4/2",
        filters: Filters = NO_FILTERS,
        only: Iterable[str] | None = None,
    ) -> Quiz[Any]:
        """Start a quiz, or take one up again from its `answers`. Unknown ids are ignored.

        `filters` steer the questions and limit the lists. `only` limits the lists to those ids.
        """
        history = History.of(self.shelf, ratings or {}, likes, dislikes, earlier, earlier_rule)
        focus = Focus.of(self.shelf, filters, only)
        return quiz_type(method)(self.shelf, self.models[method], history, answers, focus)

    @cached_property
    def _text_search(self) -> TextSearch:
        return TextSearch(self.shelf.items)

    def _position(self, id_: str) -> int:
        if id_ not in self:
            raise ValueError(f"The catalogue has no item {id_!r}.")
        return self.shelf.items.ids.position[id_]


_SHARED_PARTS: dict[str, type] = {
    "noun": str,
    "about": str,
    "shelf": Shelf,
    "factorisation": Factorisation,
}
