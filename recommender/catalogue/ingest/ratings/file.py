"""Ratings files as one rating for each person, item and context."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl

from recommender.arrays import Floats, Integers
from recommender.catalogue.ingest.ids import as_categories, compacted, numbered, renamed
from recommender.catalogue.ingest.notes import Notes
from recommender.catalogue.ingest.ratings.dates import joined_readings, winners
from recommender.catalogue.ingest.ratings.inline import with_details
from recommender.catalogue.ingest.ratings.rows import context_role
from recommender.catalogue.ingest.ratings.source import Source
from recommender.catalogue.ingest.spellings import unified
from recommender.catalogue.options import ReadingOptions, listed
from recommender.catalogue.table import LINE, NOTHING, File, OpenTable
from recommender.data.context_ratings import MISSING, RatingsInContext
from recommender.data.details import Details
from recommender.data.ratings import Ratings
from recommender.data.scale import Scale, stars_of_counts
from recommender.data.texts import Texts, Vocabulary
from recommender.errors import CatalogueError
from recommender.plurals import counted

SAMPLED_ROWS = 200_000
_NONE = "If it stands for none, empty those cells"


@dataclass(frozen=True)
class Merged:
    ratings: Ratings
    occasions: RatingsInContext | None
    mean: float
    notes: list[str]


@dataclass(frozen=True, eq=False)
class RatingsFiles:
    """Their rows, one file after the other. Repeats are merged once the items are known."""

    sources: list[Source]
    scale: Scale
    details: dict[str, Details]  # where the files have them
    people: Vocabulary
    items: Vocabulary
    person: Integers
    item: Integers
    lines: Integers
    values: Floats
    context: Texts  # its columns
    context_values: Texts
    context_codes: Integers

    @classmethod
    def read(cls, files: Sequence[File], options: ReadingOptions) -> Self:
        sources, rows = _joined(files, options)
        table, notes = sources[-1].table, sources[-1].notes
        rows = rows.with_columns(
            unified(rows[r], table.spelling(r), notes) for r in ("user", "item")
        )
        rows, details = with_details(rows, table, notes)
        # The frame gives up each column as it goes, which halves the memory that a huge file needs.
        people, person = numbered(rows.drop_in_place("user"))
        items, item = numbered(rows.drop_in_place("item"))
        for role, ids in (("person", people), ("item", items)):
            for id_ in filter(ids.position.__contains__, NOTHING):
                notes.remark(f"{id_!r} counts as one {role}. {_NONE}")
        lines, values = (rows.drop_in_place(name).to_numpy() for name in (LINE, "value"))
        context = listed(options.get("context"))
        spelt = Texts.of(
            table.spelling(context_role(name)) if table.header.named else name for name in context
        )
        columns = (people, items, person, item, lines, values)
        return cls(
            sources, _one_scale(sources), details, *columns, spelt, *_contexts(rows, context)
        )

    @property
    def table(self) -> OpenTable:
        """The last file speaks for all."""
        return self.sources[-1].table

    @property
    def item_column(self) -> str:
        return self.table.spelling("item")

    def merged(self, owners: Mapping[str, str]) -> Merged:
        """`owners` gives the item for each id that is not its own."""
        items, item = renamed(self.items, self.item, owners)
        kept, values = self._without_repeats(_keys(self.person, item, self.context_codes))
        if not len(kept):
            raise CatalogueError(f"Too little data: all in {self.table.name} was returned.")
        people, person, item = self.people, self.person[kept], item[kept]
        if implicit := self.scale.kind == "counts":
            (people, person), (items, item) = compacted(people, person), compacted(items, item)
        stars = stars_of_counts(person, values) if implicit else self.scale.stars(values)
        time = self._readings[0][kept] if len(self._readings) == 1 else None
        line = self.lines[kept] if time is None and self._is_log() else None
        ratings, occasions = Ratings(people, items, person, item, stars, time, implicit, line), None
        if len(self.context):
            codes = self.context_codes[kept]
            occasions = RatingsInContext(
                person, item, stars, codes, self.context, self.context_values
            )
            ratings = _over_all_contexts(ratings)
        mean = float(values.mean(dtype=float))
        self._notes.remark(f"Scale: {self.scale}, with a mean of {mean:,.2f}")
        summary = (
            f"{counted(len(kept), 'rating')} of {counted(len(items), 'item')} "
            f"by {counted(len(people), 'person', 'people')}"
        )
        if len(self.sources) == 1:
            return Merged(ratings, occasions, mean, self._notes.lines(summary))
        said = [line for s in self.sources for line in s.notes.lines(counted(s.size, "row"))]
        return Merged(ratings, occasions, mean, [*said, f"Together: {summary}"])

    def _is_log(self) -> bool:
        """One file that is sorted by none of its columns is taken to be in order of time."""
        columns = (column[:SAMPLED_ROWS] for column in (self.person, self.item, self.values))
        runs = ((np.count_nonzero(np.diff(each)), len(np.unique(each))) for each in columns)
        return len(self.sources) == 1 and all(n == 1 or changes > 2 * n for changes, n in runs)

    @property
    def _notes(self) -> Notes:
        return self.sources[-1].notes

    @cached_property
    def _readings(self) -> list[Floats]:
        return joined_readings([s.dating for s in self.sources], [s.size for s in self.sources])

    def _without_repeats(self, keys: Integers) -> tuple[Integers, Floats]:
        """For each key its row and value: the latest rating, or the sum of the counts.

        They come in one order however the file is sorted, which gives the same catalogue.
        """
        order = np.argsort(keys, kind="stable").astype(np.uint32)  # quick where rows go by person
        keys.sort()
        first = np.append(True, keys[1:] != keys[:-1])
        if first.all() and self.scale.kind != "counts":
            return order, self.values[order]
        kept = order[first]
        repeated = ~first | np.append(~first[1:], False)
        if len(rows := order[repeated]):
            latest = winners(self._readings, rows, keys[repeated])
            kept[repeated[first]] = latest[0]
            self._note_repeats(rows, latest)
        if self.scale.kind != "counts":
            return kept, self.values[kept]
        if returns := int((self.values < 0).sum()):
            self._notes.remark(f"Subtracted {counted(returns, 'return')}")
        sums = np.add.reduceat(self.values[order], np.flatnonzero(first))
        return kept[sums > 0], sums[sums > 0]

    def _note_repeats(self, rows: Integers, latest: list[Integers]) -> None:
        """Raises where it matters which is the latest, and that is in doubt."""
        if self.scale.kind == "counts":
            repeats = counted(len(rows) - len(latest[0]), "repeated row")
            self._notes.remark(f"Added {repeats} to the counts")
            return
        for source, lines in self._by_source(rows):
            source.dating.refuse_unreadable(lines)
            if not np.array_equal(latest[0], latest[-1]):
                source.dating.refuse_doubtful(lines)
        for source, lines in self._by_source(np.setdiff1d(rows, latest[0])):
            source.notes.omit(pl.Series(lines), "that a later one replaces", "rating")

    def _by_source(self, rows: Integers) -> Iterator[tuple[Source, Integers]]:
        start = 0
        for source in self.sources:
            yield source, self.lines[rows[(rows >= start) & (rows < start + source.size)]]
            start += source.size


def _joined(files: Sequence[File], options: ReadingOptions) -> tuple[list[Source], pl.DataFrame]:
    later = set[int]() if len(files) > 1 else None
    sources, parts = zip(*[Source.read(f, options, later) for f in files[::-1]][::-1], strict=True)
    if not any(map(len, parts)):
        said = [f"Too little data: {files[-1]} holds no ratings", *sources[-1].notes.omissions()]
        raise CatalogueError(". ".join(said) + ".")
    if len(parts) == 1:
        return list(sources), parts[0]
    filled = (part.cast({pl.Categorical: pl.String}) for part in parts if len(part))
    rows = pl.concat(filled, how="diagonal")
    texts = (as_categories(column) for column in rows if column.dtype == pl.String)
    return list(sources), rows.with_columns(texts)


def _one_scale(sources: Sequence[Source]) -> Scale:
    first, *others = (source for source in sources if source.size)
    for other in others:
        if (other.scale.kind, other.scale.high) != (first.scale.kind, first.scale.high):
            raise CatalogueError(
                f"{first.table.name} has {first.scale}, but {other.table.name} has {other.scale}. "
                "If they have one scale, give it with --scale."
            )
    return replace(first.scale, low=min(source.scale.low for source in (first, *others)))


def _contexts(rows: pl.DataFrame, context: Sequence[str]) -> tuple[Texts, Integers]:
    """The values of all columns, and each row's. "Home" and "home" are one value."""
    values: list[str] = []
    codes = np.empty((len(rows) if context else 0, len(context)), np.int32)
    for column, name in enumerate(context):
        cells, positions = numbered(rows[context_role(name)].fill_null(NOTHING[0]))
        code = dict.fromkeys(map(str.casefold, NOTHING), MISSING)
        for cell in cells:
            if code.setdefault(cell.casefold(), len(values)) == len(values):
                values.append(cell)
        codes[:, column] = np.array([code[cell.casefold()] for cell in cells])[positions]
    return Texts.of(values), codes


def _keys(person: Integers, item: Integers, codes: Integers) -> Integers:
    """Equal for repeats, and rising by person, then item, then context."""
    keys = person.astype(np.int64)
    keys *= int(item.max()) + 1
    keys += item
    for column in codes.T:
        keys = np.unique(keys, return_inverse=True)[1] * (int(column.max()) + 2) + column
    return keys


def _over_all_contexts(rows: Ratings) -> Ratings:
    """Each pair once, with its mean rating and its latest time."""
    starts = np.flatnonzero(np.diff(rows.person, prepend=-1) | np.diff(rows.item, prepend=-1))
    stars = np.add.reduceat(rows.stars, starts) / np.diff(starts, append=len(rows))
    return Ratings(
        rows.people,
        rows.items,
        rows.person[starts],
        rows.item[starts],
        stars.astype(np.float32),
        None if rows.time is None else np.fmax.reduceat(rows.time, starts),
        rows.implicit,
    )
