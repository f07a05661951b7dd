"""The library's front door: build, save and open a catalogue, and start quizzes on it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self, Unpack, get_type_hints

import numpy as np

from recommender.arrays import Floats
from recommender.catalogue.build import learn
from recommender.catalogue.dataset import Dataset
from recommender.catalogue.extra_ratings import Rating
from recommender.catalogue.options import Paths, ReadingOptions
from recommender.catalogue.search import (
    MOST_PLOT_MATCHES,
    MOST_TITLE_MATCHES,
    Page,
    TextSearch,
    joined,
)
from recommender.context.model import ContextModel
from recommender.context.scene import Scene
from recommender.data.choices import Answer
from recommender.data.details import Details, SavedDetails, layered
from recommender.data.filters import NO_FILTERS, Filters
from recommender.data.folder import STAMP, open_parts, save_parts
from recommender.data.items import Item, Items
from recommender.data.ratings import Ratings
from recommender.data.scale import Scale
from recommender.errors import check_length
from recommender.learning.factorisation import Factorisation
from recommender.meaning import Meanings
from recommender.meaning.similar import similar_first
from recommender.progress import Progress, unheard
from recommender.quizzes.base import Quiz
from recommender.quizzes.earlier import EarlierRule
from recommender.quizzes.focus import Focus
from recommender.quizzes.history import History, Said
from recommender.quizzes.registry import QUIZZES, quiz_type
from recommender.quizzes.shelf import Shelf
from recommender.social.circle import Circle
from recommender.social.friend import Friend
from recommender.social.kinship import Kinship, kinships
from recommender.social.society import Society
from recommender.titles import Fit, Titles
from recommender.titles.names import Names, names_of


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Items and all that was learnt about them. It never changes, so threads may share it.

    Every field is saved. See upkeep.py for changing a saved catalogue.
    """

    noun: str
    about: str
    dataset: Dataset = field(repr=False)
    items: Items = field(repr=False)  # the rated ones, then the unrated
    text_search: TextSearch = field(repr=False)
    shelf: Shelf = field(repr=False)
    factorisation: Factorisation = field(repr=False)
    society: Society = field(repr=False)
    context: ContextModel | None = field(repr=False)  # None without context columns
    models: Mapping[str, object] = field(repr=False)
    enrichment: SavedDetails = field(default_factory=lambda: SavedDetails.of({}), repr=False)
    names: Names | None = field(default=None, repr=False)  # or else indexed when needed
    stamp: str | None = None  # of the folder, as it was when this was opened

    @classmethod
    def build(
        cls,
        ratings: Paths,
        items: Paths | None = None,
        *,
        noun: str | None = None,
        about: str = "",
        configs: Mapping[str, object] | None = None,
        progress: Progress | None = None,
        extra: Iterable[Rating] = (),
        **options: Unpack[ReadingOptions],
    ) -> Self:
        """Read the files and learn from them. `progress` hears the name of each long step."""
        if progress:
            progress("Reading the files")
        dataset = Dataset.read(ratings, items, **options)
        return cls.from_dataset(
            dataset, noun=noun, about=about, configs=configs, progress=progress, extra=extra
        )

    @classmethod
    def from_ratings(
        cls, ratings: Ratings, items: Mapping[str, Details] | None = None, **options: Any
    ) -> Self:
        """Learn from ratings in memory. The options are those of `from_dataset`."""
        return cls.from_dataset(Dataset.of(ratings, items), **options)

    @classmethod
    def from_dataset(
        cls,
        dataset: Dataset,
        *,
        noun: str | None = None,
        about: str = "",
        configs: Mapping[str, object] | None = None,
        progress: Progress | None = None,
        extra: Iterable[Rating] = (),
    ) -> Self:
        """`configs` replaces methods' default settings, by name.

        `extra` ratings are learnt from, but not kept in the dataset. Under a rater's id they amend
        that rater's rows, and there `None` for stars takes a row back.
        """
        learnt = learn(dataset, extra, configs or {}, progress or unheard)
        return cls(noun or dataset.noun, about, dataset, **learnt)

    def described(self, details: Mapping[str, Details], enrichment: Mapping[str, Details]) -> Self:
        """With these in place of its own. Nothing is learnt again."""
        both = layered(details, enrichment)
        items = self.items.redescribed(both)
        return replace(
            self,
            dataset=replace(self.dataset, details=SavedDetails.of(details)),
            enrichment=SavedDetails.of(enrichment),
            items=items,
            text_search=TextSearch.of(items),
            names=self.names if names_of(items) == names_of(self.items) else None,
            shelf=self.shelf.holding(items, both),
            society=self.society.covering(len(items)),
        )

    def save(self, folder: str | Path) -> None:
        """Put the catalogue in `folder`, atomically replacing one that is there."""
        shared = {name: getattr(self, name) for name in _shared_parts() if name != STAMP}
        save_parts(Path(folder), {**shared, "names": self.titles.names, **self.models})

    @classmethod
    def open(cls, folder: str | Path) -> Self:
        model_types = {name: quiz.model_type for name, quiz in QUIZZES.items()}
        parts = open_parts(Path(folder), _shared_parts() | model_types)
        models = {name: parts.pop(name) for name in QUIZZES}
        return cls(**parts, models=models)

    def __len__(self) -> int:
        return len(self.items)

    def __contains__(self, id_: object) -> bool:
        return id_ in self.items.ids.position

    def item(self, id_: str) -> Item:
        if id_ not in self:
            raise ValueError(f"The catalogue has no item {id_!r}.")
        return self.items[self.items.ids.position[id_]]

    def offers(self, id_: str) -> bool:
        """Whether it may be shown unasked: it is known, has a title and is not archived."""
        return id_ in self and bool(self.items.offered[self.items.ids.position[id_]])

    def item_of(self, id_: str) -> str | None:
        """The id of the item that has this id, or a variant with it, such as a SKU or a barcode."""
        if id_ in self:
            return id_
        owners = self.items.facets.variants.carriers(id_)
        return self.items.ids[owners[0]] if len(owners) == 1 else None

    @property
    def scale(self) -> Scale:
        return self.dataset.scale

    @cached_property
    def genres(self) -> tuple[str, ...]:
        """The most used first, as with `people` and `tags`."""
        return tuple(self.items.facets.genres.names)

    @cached_property
    def people(self) -> tuple[str, ...]:
        """Those whom items credit, such as directors. The raters are in `dataset.ratings`."""
        return tuple(self.items.facets.people.names)

    @cached_property
    def tags(self) -> tuple[str, ...]:
        return tuple(self.items.facets.tags.names)

    @cached_property
    def learnt_beyond_data(self) -> bool:
        """Whether extra ratings have added to the dataset's rows, changed them or taken some."""
        kept, learnt = self.dataset.ratings, self.factorisation
        if (list(kept.people), list(kept.items)) != (list(learnt.people), list(learnt.items)):
            return True
        stars = (self.items.count * self.items.mean)[: len(kept.items)]
        return not np.allclose(stars, np.bincount(kept.item, kept.stars), rtol=0, atol=1e-3)

    @property
    def has_years(self) -> bool:
        """A few names that end like "(1999)" do not count."""
        return bool(np.isfinite(self.items.facets.year).mean() > 0.01)

    @property
    def has_minutes(self) -> bool:
        return bool(np.isfinite(self.items.facets.minutes).any())

    @property
    def has_prices(self) -> bool:
        return bool(np.isfinite(self.items.facets.price).any())

    @cached_property
    def currency(self) -> str | None:
        priced = np.flatnonzero(np.isfinite(self.items.facets.price))
        return self.items[priced[0]].currency if len(priced) else None

    def count(self, filters: Filters) -> int:
        return int(filters.admit(self.items).sum())

    def blocking(self, filters: Filters) -> Filters | None:
        """When nothing fits, the part whose lifting helps most."""
        return filters.blocking(self.items)

    def browse(
        self,
        n: int,
        *,
        filters: Filters = NO_FILTERS,
        text: str = "",
        meant: Filters = NO_FILTERS,
        offset: int = 0,
    ) -> Page:
        """A page of the popular list, or of what matches `text`, which may be unrated.

        `meant` is what the text asks for, if it reads as a request.
        """
        if not text.strip():
            items = self.items
            order = items.by_popularity if self.scale.kind == "counts" else items.by_acclaim
            if filters.themes or filters.like or filters.not_themes:
                order = self.meanings.ranked(filters)
            return Page.of(items, order, filters, n, offset)
        by_title = self.titles.search(text, MOST_TITLE_MATCHES)
        found = self.text_search.matching(self.items, text, by_title)
        named = list(found[: len(by_title)])
        if meant:
            exact = len(self.titles.matches(text, MOST_TITLE_MATCHES, Fit.SHORT))
            found = joined(found[:exact], self.meanings.ranked(meant), found)
        elif not len(found):
            found = self.meanings.described(text, MOST_PLOT_MATCHES)
        return Page.of(self.items, found, filters, n, offset, named=named)

    def new_in(self, n: int, *, filters: Filters = NO_FILTERS, offset: int = 0) -> Page:
        """A page of the items that nobody has rated yet."""
        return Page.of(self.items, self.items.by_newness, filters, n, offset)

    def similar(self, id_: str, n: int, *, filters: Filters = NO_FILTERS) -> list[Item]:
        return Page.of(self.items, similar_first(self.shelf, self.item(id_)), filters, n).items

    @cached_property
    def titles(self) -> Titles:
        """Finds items by name."""
        return Titles(self.items, self.names or Names.of(self.items))

    @cached_property
    def meanings(self) -> Meanings:
        """Finds items by a person's own words."""
        return Meanings(self.shelf)

    def best_known(
        self, n: int, exclude: Iterable[str] = (), *, filters: Filters = NO_FILTERS
    ) -> list[Item]:
        """Items that a newcomer can probably rate, from different series where possible."""
        check_length(n)
        items = self.items
        excluded = set(items.ids.positions(exclude))
        order = items.by_popularity
        order = order[filters.admit(items)[order]] if filters else order
        candidates = (item for item in order if item not in excluded)
        return [items[item] for item in self.shelf.series.varied(candidates, n)]

    def predict(self, person: str, item: str, context: Mapping[str, object] | None = None) -> float:
        """The stars that one of the catalogue's raters would give. Unknown ids count as average.

        Of `context`, only what matters to that person counts. See docs/develop/contextuality.md.
        """
        if self.context:
            return self.context.predict(self.factorisation, person, item, context or {})
        return self.factorisation.predict(person, item)

    def quiz(
        self,
        method: str,
        *,
        ratings: Mapping[str, float] | None = None,
        likes: Iterable[str] = (),
        dislikes: Iterable[str] = (),
        seen: Iterable[str] = (),
        said: Said | None = None,
        seen_is_all: bool = False,
        today: Iterable[str] = (),
        answers: Iterable[Answer] = (),
        earlier: Iterable[Answer] = (),
        earlier_rule: EarlierRule = "4/2",
        filters: Filters = NO_FILTERS,
        only: Iterable[str] | None = None,
        friends: Iterable[Friend | str] = (),
        scene: Scene | None = None,
        wish: Floats | None = None,
    ) -> Quiz[Any]:
        """Start a quiz, or take one up again from its `answers`. Unknown ids are ignored.

        `said` takes the place of the four before it, for many quizzes on one long history.
        `seen` shows how deep a list must go. Ratings of the ids in `today` outweigh the others.
        With `seen_is_all`, no other item is held back as one that they probably know.
        `filters` steer the questions and limit the lists. `only` limits the lists to those ids.
        `wish` weighs each of `items`: it steers and ranks, and shuts out those with 0.
        `friends` are the ids of the catalogue's raters, or people from elsewhere.
        """
        said = said or Said(ratings or {}, likes, dislikes, seen)
        history = History.of(self.shelf, said, earlier, earlier_rule)
        ids = self.items.ids
        circle = Circle.of(self.society, ids, friends)
        history = replace(
            history,
            circle=circle,
            seen_is_all=seen_is_all,
            today=ids.positions(today),
        )
        if scene:
            history = scene.colouring(history)
        kind = quiz_type(method)
        unrated, known = kind.places_unrated, said.known.positions(ids)
        focus = Focus.of(self.shelf, filters, only, unrated=unrated, wish=wish, without=known)
        return kind(self.shelf, self.models[method], history, answers, focus)

    def predictors(self, me: Friend, friends: Iterable[Friend]) -> list[Kinship]:
        """Whose taste predicts mine? A verdict on each friend, the best predictor first."""
        return kinships(self.society, self.items, me, friends)


def _shared_parts() -> dict[str, Any]:
    return {name: kind for name, kind in get_type_hints(Catalogue).items() if name != "models"}
