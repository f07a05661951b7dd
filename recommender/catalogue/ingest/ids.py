"""Columns of ids. An id is text, so "007" is not "7"."""

from collections.abc import Mapping
from itertools import compress

import numpy as np
import polars as pl

from recommender.arrays import Integers
from recommender.catalogue.table import LINE, Table
from recommender.data.texts import Vocabulary

_AS_FLOAT, _ROUNDED = r"^[0-9]+[.,]0+$", r"^[0-9](?:[.,][0-9]+)?[eE]\+[0-9]+$"


def as_categories(ids: pl.Series) -> pl.Series:
    return ids.cast(pl.Categorical(pl.Categories.random()))


def each_once(ids: pl.Series) -> pl.Series:
    """`unique` for a column of categories, in less than half its time."""
    return ids.gather(ids.to_physical().arg_unique())


def numbered(ids: pl.Series) -> tuple[Vocabulary, Integers]:
    """A column of categories as positions among its distinct texts, in their sorted order."""
    distinct = each_once(ids)
    texts = whole_numbers(distinct.cast(pl.String))
    positions = texts.rank("dense").cast(pl.Int32) - 1
    return Vocabulary.of(texts.unique().sort()), looked_up(ids, distinct, positions).to_numpy()


def renamed(
    ids: Vocabulary, positions: Integers, names: Mapping[str, str]
) -> tuple[Vocabulary, Integers]:
    """Several ids may get one name."""
    if not names:
        return ids, positions
    new, moves = numbered(as_categories(pl.Series([names.get(id_, id_) for id_ in ids])))
    return new, moves[positions]


def compacted(ids: Vocabulary, positions: Integers) -> tuple[Vocabulary, Integers]:
    """Without the ids that are at none of the positions."""
    used = np.zeros(len(ids), bool)
    used[positions] = True
    if used.all():
        return ids, positions
    return Vocabulary.of(compress(ids, used)), (used.cumsum(dtype=np.int32) - 1)[positions]


def looked_up(column: pl.Series, distinct: pl.Series, values: pl.Series) -> pl.Series:
    """For each row of a column of categories, the value that stands beside its category."""
    codes = distinct.to_physical().to_numpy()
    places = np.zeros(int(codes.max(initial=0)) + 1, np.uint32)
    places[codes] = np.arange(len(codes))
    return values.gather(places).gather(column.to_physical())


def whole_numbers(ids: pl.Series) -> pl.Series:
    """Where every id is like 7.0, a program took the column for floats, and 7 is meant."""
    return ids.str.replace("[.,]0+$", "") if ids.str.contains(_AS_FLOAT).all() else ids


def refuse_rounded(name: str, rows: pl.DataFrame, column: str) -> None:
    """A spreadsheet turns long ids, such as ISBNs, into 9.78E+12, which makes many into one."""
    distinct = each_once(rows[column]).cast(pl.String)
    if len(rounded := distinct.filter(distinct.str.contains(_ROUNDED))):
        Table(name, rows.select(LINE, id=pl.col(column).cast(pl.String))).refuse(
            pl.col("id").is_in(rounded.implode()),
            "a spreadsheet has rounded the id {id}. Export that column as text",
        )
