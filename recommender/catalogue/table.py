"""A CSV file as columns of text, found by their usual names."""

import csv
import gzip
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import Self

import polars as pl

from recommender.errors import CatalogueError

SEPARATORS = ",;\t|"
LINES_BEFORE_HEADER = 30
LONGEST_HEADER = 20_000  # characters
LINE = "line"
_SURPLUS = "surplus"

# From what we call a column to what files call it, in lower case without punctuation.
ColumnNames = Mapping[str, Sequence[str]]


class HeaderError(CatalogueError):
    """No line names the required columns."""


@dataclass(frozen=True)
class Table:
    """The wanted columns and `LINE`. Cells are trimmed; an empty or absent one is null."""

    name: str
    rows: pl.DataFrame
    found: frozenset[str] = frozenset()  # the wanted columns that the file has

    @classmethod
    def read(cls, path: Path, required: ColumnNames, optional: ColumnNames) -> Self:
        opener = gzip.open if path.suffix.lower() == ".gz" else open
        with _explained(str(path)):
            with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
                header = _find_header(str(path), file, required, optional)
            table = cls._of(str(path), _read_cells(path, header), header, [*required, *optional])
        for name in required:
            table.refuse(pl.col(name).is_null(), f"the {name} is missing")
        return table

    @classmethod
    def parse(
        cls,
        data: bytes,
        name: str,
        required: ColumnNames,
        optional: ColumnNames,
        *,
        most_rows: int,
        most_columns: int,
    ) -> Self:
        """A stranger's file, read no further than its limits. Any cell may be empty."""
        with _explained(name):
            text = data.decode("utf-8-sig")
            header = _find_header(name, StringIO(text, newline=""), required, optional)
            if header.width > most_columns:
                raise CatalogueError(f"{name} has more than {most_columns} columns, the limit.")
            # With the byte order mark, polars cannot take the text for something to unpack.
            cells = _read_cells(text.encode("utf-8-sig"), header, most_rows + 2)
            if len(cells) > most_rows + 1:
                raise CatalogueError(f"{name} has more than {most_rows:,} rows, the limit.")
            return cls._of(name, cells, header, [*required, *optional])

    @classmethod
    def _of(cls, name: str, cells: pl.DataFrame, header: "_Header", wanted: list[str]) -> Self:
        rows = _tidied(cells, header)
        cls(name, rows).refuse(
            pl.col(_SURPLUS).is_not_null(), "the row has more cells than the header"
        )
        columns = {
            ours: pl.col(str(header.columns[ours]))
            if ours in header.columns
            else pl.lit(None, pl.String)
            for ours in wanted
        }
        return cls(name, rows.select(LINE, **columns), frozenset(header.columns))

    def refuse(self, bad: pl.Expr, cause: str) -> None:
        """Raise for the first bad row. `cause` may quote the row's cells as {column}."""
        for row in self.rows.filter(bad).head(1).iter_rows(named=True):
            raise CatalogueError(f"{self.name}, line {row[LINE]}: {cause.format_map(row)}.")


@dataclass(frozen=True)
class _Header:
    line: int
    separator: str
    line_end: str
    width: int
    columns: dict[str, int]


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CatalogueError(f"Cannot read {name}: {error.strerror or error}.") from error
    except UnicodeDecodeError as error:
        raise CatalogueError(f"{name} is not UTF-8 text. Save it as CSV UTF-8.") from error
    except (pl.exceptions.PolarsError, csv.Error, EOFError, zlib.error) as error:
        cause = str(error).splitlines()[0][:200]
        if cause.startswith(("CSV malformed", "could not parse")):  # all cells are read as text
            cause = 'it has a stray quotation mark. Write 12" Single as "12"" Single".'
        raise CatalogueError(f"{name} cannot be read as CSV in UTF-8: {cause}") from error


def _find_header(
    label: str, file: Iterable[str], required: ColumnNames, optional: ColumnNames
) -> _Header:
    lines = list(islice(file, LINES_BEFORE_HEADER))
    missing = list(required)
    for number, line in enumerate(lines, start=1):
        for separator in SEPARATORS:
            cells = next(csv.reader([line[:LONGEST_HEADER]], delimiter=separator))
            names = [re.sub(r"[\W_]", "", cell).lower() for cell in cells]
            columns = _match_columns(names, {**required, **optional})
            absent = [name for name in required if name not in columns]
            if not absent and len(names) > 1:
                for index in columns.values():
                    if names.count(names[index]) > 1:
                        raise CatalogueError(f"{label} has two columns named {cells[index]!r}.")
                line_end = "\r" if line.endswith("\r") else "\n"
                return _Header(number, separator, line_end, len(names), columns)
            missing = min(missing, absent or missing, key=len)
    if not "".join(lines).strip():
        raise CatalogueError(f"{label} is empty.")
    wanted = " and ".join(f"the {name} ({', '.join(required[name][:4])})" for name in missing)
    raise HeaderError(f"{label} needs a CSV header with a column for {wanted}.")


def _match_columns(names: list[str], wanted: ColumnNames) -> dict[str, int]:
    found = {ours: [name for name in usual if name in names] for ours, usual in wanted.items()}
    return {ours: names.index(theirs[0]) for ours, theirs in found.items() if theirs}


def _read_cells(source: Path | bytes, header: _Header, n_rows: int | None = None) -> pl.DataFrame:
    """From the header on, as they stand."""
    names = [*map(str, range(header.width)), _SURPLUS]
    return pl.read_csv(
        source,
        n_rows=n_rows,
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


def _tidied(cells: pl.DataFrame, header: _Header) -> pl.DataFrame:
    names = cells.columns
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
