"""A ratings file's rows, in little memory: ids and ratings as categories, times as numbers."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Self

import polars as pl

from recommender.catalogue.ingest import columns as usual
from recommender.catalogue.ingest.ids import each_once
from recommender.catalogue.ingest.items.columns import DETAILS
from recommender.catalogue.ingest.notes import Notes
from recommender.catalogue.ingest.ratings import orders
from recommender.catalogue.ingest.ratings.grid import is_grid, open_grid
from recommender.catalogue.ingest.ratings.marks import holds_ratings
from recommender.catalogue.ingest.ratings.times import plain_seconds
from recommender.catalogue.table import (
    LINE,
    NOTHING,
    SURPLUS,
    TOO_MANY_CELLS,
    File,
    Layout,
    OpenTable,
    bare_name,
    plain_name,
)
from recommender.errors import CatalogueError

_ROLES = ("user", "item", "rating", "time")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:.*)?|\d\d?[./]\d\d?[./]\d{4}")
ITEM_DETAILS = ("title", "year", "genres", "author", "director", "vendor")
_ADVICE = (
    " Say which is which with {option}: in order, as in user,item,-,rating,time,"
    " or by name, as in user=Buyer,item=Code."
)
# Two columns of one group leave it open which is meant. An id beside a name does not.
_RIVALS = {
    "user": (usual.PERSON_IDS, usual.PERSON_NAMES),
    "item": (usual.ITEM_IDS, usual.ITEM_NAMES),
    "rating": (usual.RATING, usual.COUNT),
}


def context_role(name: str) -> str:
    return f"context {name}"


def open_ratings(
    file: File, columns: Sequence[str], context: Sequence[str], encoding: str | None
) -> OpenTable:
    if is_grid(columns) and not context:
        return open_grid(file, columns, encoding)
    contexts = {context_role(name): (plain_name(name),) for name in context}
    if len(set(contexts.values())) < len(context) or ("",) in contexts.values():
        raise CatalogueError("--context must name each of its columns once.")
    extras = {role: DETAILS[role] for role in ITEM_DETAILS} | {"time": usual.TIME}
    extras["title"] = (*usual.TITLE, *usual.ITEM_NAMES)
    layout = Layout(
        required={
            "user": (*usual.PERSON, "name"),
            "item": (*usual.ITEM, *usual.TITLE, *usual.COPY_IDS),
        },
        optional={
            "rating": (*usual.RATING, *usual.COUNT),
            **{
                role: [name for name in names if (name,) not in contexts.values()]
                for role, names in extras.items()
            },
            **contexts,
        },
        unnamed={width: _ROLES[:width] for width in (2, 3, 4)},
        advice=_ADVICE,
        header_advice=" If each person has a column, give --columns 'item=Film,user=*'.",
        asides=True,
    )
    table = OpenTable.of(file, usual.as_told(layout, columns, "--columns"), encoding)
    for name in context:
        if context_role(name) not in table.header.columns:
            seen = ", ".join(filter(None, table.header.names)) or "not named"
            raise CatalogueError(f"{file} has no context column {name!r}. Its columns are {seen}.")
    if not table.layout.order:
        _refuse_rivals(table)
        _refuse_dates_as_ids(table)
        _settle_title(table)
        if orders.is_trade(table.header):
            orders.add_order_columns(table.header)
    return table


@dataclass(frozen=True)
class Rows:
    cells: pl.DataFrame  # LINE, user, item, and perhaps rating, time, details, contexts
    written_times: pl.DataFrame  # LINE and time, where that is no number and no plain ISO date
    names: set[str]  # ids that are the names of order lines

    @classmethod
    def read(cls, table: OpenTable, notes: Notes) -> Self:
        found = table.header.columns
        kinds = {n: pl.Categorical(pl.Categories.random()) for n in found if n != "time"}
        blocks, written = [], [pl.DataFrame(schema={LINE: pl.UInt32, "time": pl.String})]
        for block in _read_ahead(table.blocks()):
            block = notes.refuse(block, pl.col(SURPLUS), TOO_MANY_CELLS, "with too many cells")
            if "time" in found:
                seconds = plain_seconds(block["time"])
                unread = block.select(LINE, "time").filter(seconds.is_null())
                written.append(unread.filter(~pl.col("time").is_in(NOTHING)))
                block = block.with_columns(time=seconds)
            blocks.append(block.select(LINE, *found).cast(kinds).rechunk())  # type: ignore[arg-type]
        rows, names = pl.concat(blocks), set[str]()
        if orders.is_trade(table.header):
            rows = orders.with_guests_apart(orders.with_orders_whole(rows, table.header), notes)
            rows, names = orders.with_names_for_ids(rows, notes)
        for role in ("user", "item", "rating"):
            if role in found and rows[role].has_nulls():
                rows = _filled_down(rows, role, table, notes)
                rows = notes.without(rows, pl.col(role).is_null(), f"with no {role}")
        people = each_once(rows["user"])
        if len(nobody := people.filter(people.cast(pl.String).str.contains(orders.NOBODY))):
            shared = pl.col("user").to_physical().is_in(nobody.to_physical().implode())
            rows = notes.without(rows, shared, f"of {nobody[0]!r}, who is no one person")
        return cls(rows, pl.concat(written), names)


def _read_ahead(blocks: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Another thread reads the next block while this one is in use."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, blocks, None)
        while (block := coming.result()) is not None:
            coming = reader.submit(next, blocks, None)
            yield block


def _filled_down(rows: pl.DataFrame, role: str, table: OpenTable, notes: Notes) -> pl.DataFrame:
    """A sheet may name each member or film once, in a merged cell beside their ratings."""
    cells = rows[role]
    named = cells.drop_nulls()
    once_each = len(named) < len(cells) / 2 and named.n_unique() >= 0.9 * len(named)
    if role == "rating" or orders.is_trade(table.header) or cells[0] is None or not once_each:
        return rows
    notes.remark(f"Took {cells.null_count():,} empty cells to repeat the {role} above them")
    beside = [each for each in ITEM_DETAILS if role == "item" and each in rows.columns]
    block = pl.col(role).is_not_null().cum_sum()
    return rows.with_columns(pl.col(role, *beside).forward_fill().over(block))


def _refuse_dates_as_ids(table: OpenTable) -> None:
    header = table.header
    if not header.named and any(map(_DATE.fullmatch, header.sheet.top[header.skip][:2])):
        raise CatalogueError(
            f"{table.name} has no header, and a date where the user or the item should be."
            f"{table.layout.advice}"
        )


def _settle_title(table: OpenTable) -> None:
    """The item's own column is no title, and a till may call the title a description."""
    columns, names = table.header.columns, [plain_name(name) for name in table.header.names]
    if columns.get("title") == columns["item"] and names[columns["item"]] not in usual.TYPED:
        del columns["title"]
    counted = "rating" in columns and names[columns["rating"]] in usual.COUNT
    if counted and "description" in names:
        columns.setdefault("title", names.index("description"))


def _refuse_rivals(table: OpenTable) -> None:
    wanted = {**table.layout.required, **table.layout.optional}
    for role, groups in _RIVALS.items():
        if role not in table.header.columns:
            continue
        taken = bare_name(table.spelling(role))
        group = next((set(g) & set(wanted[role]) for g in groups if taken in g), set())
        rivals = [name for name in table.header.names if bare_name(name) in group]
        if role == "rating" and (fit := [name for name in rivals if holds_ratings(table, name)]):
            rivals = fit  # "feedback" may as well be a remark
            table.header.columns[role] = table.header.names.index(fit[0])
        works = [name for name in rivals if bare_name(name) not in usual.COPY_IDS]
        if role == "item" and len(works) == 1 and bare_name(works[0]) in usual.WORK_IDS:
            rivals = works
            table.header.columns[role] = table.header.names.index(works[0])
        if len(rivals) > 1:
            raise CatalogueError(
                f"In {table.name}, the {role} could be {' or '.join(map(repr, rivals))}. "
                f"Say which, as in --columns '{role}={rivals[0]}'."
            )
