"""A CSV file as columns of text, found by their usual names."""

import csv
import gzip
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

import polars as pl

from recommender.errors import CatalogueError

SEPARATORS = ",;\t|"
LINES_BEFORE_HEADER = 30
LINE = "line"
_SURPLUS = "surplus"

# From what we call a column to what files call it, in lower case without punctuation.
ColumnNames = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Table:
    """The wanted columns and `LINE`. Cells are trimmed; an empty or absent one is null."""

    path: Path
    rows: pl.DataFrame

    @classmethod
    def read(cls, path: Path, required: ColumnNames, optional: ColumnNames) -> Self:
        try:
            header = _find_header(path, required, optional)
            cells = _read_cells(path, header)
        except OSError as error:
            raise CatalogueError(f"Cannot read {path}: {error.strerror or error}.") from error
        except UnicodeDecodeError as error:
            raise CatalogueError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from error
        except (pl.exceptions.PolarsError, csv.Error, EOFError, zlib.error) as error:
            cause = str(error).splitlines()[0]
            raise CatalogueError(f"{path} cannot be read as CSV in UTF-8: {cause}") from error
        cls(path, cells).refuse(
            pl.col(_SURPLUS).is_not_null(), "the row has more cells than the header"
        )
        columns = {
            name: pl.col(str(header.columns[name]))
            if name in header.columns
            else pl.lit(None, pl.String)
            for name in (*required, *optional)
        }
        table = cls(path, cells.select(LINE, **columns))
        for name in required:
            table.refuse(pl.col(name).is_null(), f"the {name} is missing")
        return table

    def refuse(self, bad: pl.Expr, cause: str) -> None:
        """Raise for the first bad row. `cause` may quote the row's cells as {column}."""
        for row in self.rows.filter(bad).head(1).iter_rows(named=True):
            raise CatalogueError(f"{self.path}, line {row[LINE]}: {cause.format_map(row)}.")


@dataclass(frozen=True)
class _Header:
    line: int
    separator: str
    line_end: str
    width: int
    columns: dict[str, int]


def _find_header(path: Path, required: ColumnNames, optional: ColumnNames) -> _Header:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
        lines = list(islice(file, LINES_BEFORE_HEADER))
    missing = list(required)
    for number, line in enumerate(lines, start=1):
        for separator in SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator))
            names = [re.sub(r"[\W_]", "", cell).lower() for cell in cells]
            columns = _match_columns(names, {**required, **optional})
            absent = [name for name in required if name not in columns]
            if not absent and len(names) > 1:
                for index in columns.values():
                    if names.count(names[index]) > 1:
                        raise CatalogueError(f"{path} has two columns named {cells[index]!r}.")
                line_end = "\r" if line.endswith("\r") else "\n"
                return _Header(number, separator, line_end, len(names), columns)
            missing = min(missing, absent or missing, key=len)
    if not "".join(lines).strip():
        raise CatalogueError(f"{path} is empty.")
    wanted = " and ".join(f"the {name} ({', '.join(required[name][:4])})" for name in missing)
    raise CatalogueError(f"{path} needs a CSV header with a column for {wanted}.")


def _match_columns(names: list[str], wanted: ColumnNames) -> dict[str, int]:
    found = {ours: [name for name in usual if name in names] for ours, usual in wanted.items()}
    return {ours: names.index(theirs[0]) for ours, theirs in found.items() if theirs}


def _read_cells(path: Path, header: _Header) -> pl.DataFrame:
    names = [*map(str, range(header.width)), _SURPLUS]
    cells = pl.read_csv(
        path,
        has_header=False,
        skip_lines=header.line - 1,
        separator=header.separator,
        eol_char=header.line_end,
        schema=dict.fromkeys(names, pl.String),
        missing_columns="insert",
        extra_columns="ignore",
        truncate_ragged_lines=True,
        glob=False,
    )
    # A quoted cell may run over several lines.
    height = 1 + pl.sum_horizontal(pl.col(names).str.count_matches("\n", literal=True))
    return (
        cells.lazy()
        .select(
            (header.line + height.cum_sum() - height).alias(LINE),
            pl.col(names).str.strip_chars().replace("", None),
        )
        .slice(1)
        .filter(pl.any_horizontal(pl.col(names).is_not_null()))
        .collect()
    )
