"""Text with separators, read a block at a time, so that a huge file needs little memory."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from io import StringIO, TextIOWrapper
from itertools import islice, zip_longest
from statistics import mode
from typing import IO

import polars as pl

from recommender.catalogue.table.files import File
from recommender.catalogue.table.quoted import records
from recommender.catalogue.table.sheets import LINE, TOP_LINES, Sheet, trimmed
from recommender.errors import CatalogueError

COLONS, SPACES = "::", " "  # neither kind of file quotes its cells
SEPARATORS = (COLONS, "\t", ",", ";", "|", SPACES)
BLOCK_CHARACTERS = 1 << 22
WESTERN_ODDS = 6  # with one kind of accent; they fall quickly with more
_UNIT = "\x1f"  # stands in for a separator that is not one character
_BOM = "\ufeff"  # at the start, and wherever files were joined
csv.field_size_limit(BLOCK_CHARACTERS)  # a shop's description may hold a whole picture

Opener = Callable[[], AbstractContextManager[IO[str]]]


@dataclass(frozen=True)
class Delimited:
    opener: Opener
    separator: str
    top: list[list[str]]
    most_rows: int | None = None

    def blocks(self, skip: int, width: int) -> Iterator[pl.DataFrame]:
        line = skip + 1
        with self.opener() as stream:
            for _ in range(skip):
                stream.readline()
            while text := _cleaned(stream.read(BLOCK_CHARACTERS) + stream.readline()):
                if self._needs_care(text):
                    lines = list(StringIO(text))
                    yield self._quoted(lines, map(_cleaned, stream), line, width)
                    line += len(lines)
                else:
                    yield (cells := self._plain(text, line, width))
                    line += len(cells)

    def _needs_care(self, text: str) -> bool:
        """polars is several times as quick, but only for proper cells of one line each."""
        if '"' not in text or self.separator in (COLONS, SPACES):
            return False
        ends = re.escape(self.separator) + r"\n"
        cell = rf'(?:"(?:[^"\n]|"")*"|[^"{ends}]*)'
        return not pl.Series([text]).str.contains(rf"\A{cell}(?:[{ends}]{cell})*\z").item()

    def _plain(self, text: str, first_line: int, width: int) -> pl.DataFrame:
        separator = self.separator
        if separator == COLONS:
            text, separator = text.replace(COLONS, _UNIT), _UNIT
        elif separator == SPACES:
            text, separator = re.sub(r"[ \t]+", _UNIT, re.sub(r"(?m)^[ \t]+", "", text)), _UNIT
        names = [str(at) for at in range(width + 1)]
        # A first line of our own fixes the width, and polars cannot take the text for an archive.
        cells = pl.read_csv(
            f"{separator.join(names)}\n{text}".encode(),
            separator=separator,
            quote_char='"' if separator != _UNIT else None,
            infer_schema=False,
            truncate_ragged_lines=True,
            n_rows=self.most_rows,
        )
        line = pl.int_range(first_line, first_line + pl.len(), dtype=pl.UInt32)
        padded = not text.isascii() or any(mark in text for mark in set(' "\t') - {separator})
        return cells.select(line.alias(LINE), trimmed(pl.all()) if padded else pl.all())

    def _quoted(
        self, lines: list[str], further: Iterator[str], first_line: int, width: int
    ) -> pl.DataFrame:
        usual = mode(len(row) for row in self.top if any(row))
        rows = islice(records(lines, further, self.separator, usual), self.most_rows)
        found = [(at, row[: width + 1]) for at, row in rows]
        columns = zip_longest([None] * (width + 1), *(row for _, row in found))
        cells = pl.DataFrame(
            {str(at): pl.Series(column[1:], dtype=pl.String) for at, column in enumerate(columns)}
        )
        line = pl.Series(LINE, [first_line + at for at, _ in found], pl.UInt32)
        return cells.select(line, trimmed(pl.all()))


def readings(
    opener: Opener, most_rows: int | None = None, separators: Sequence[str] = SEPARATORS
) -> list[Sheet]:
    """The text as each of the separators would cut it."""
    with opener() as stream:
        lines = [line.strip(f"{_BOM}\n") for line in islice(stream, TOP_LINES)]
    return [
        Delimited(opener, separator, [_split(line, separator) for line in lines], most_rows)
        for separator in separators
    ]


def encoding_of(stream: IO[bytes]) -> str:
    """Judged by the first block that is not plain ASCII."""
    import chardet

    blocks = iter(lambda: stream.read(BLOCK_CHARACTERS), b"")
    sample = next((block for block in blocks if not block.isascii()), b"") + stream.readline()
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=len(sample) + 1,
        prefer_superset=True,
        compat_names=False,
    )
    # A few accents fit many encodings by chance, and most such files are Western.
    accents = len(set(sample).difference(range(128)))
    odds = {"cp1252": 1 + WESTERN_ODDS / max(accents, 1) ** 2}
    best = max(guesses, key=lambda each: each["confidence"] * odds.get(each["encoding"] or "", 1))
    return best["encoding"] or "utf-8"  # which then fails on what is no text at all


def text_opener(file: File, encoding: str) -> Opener:
    try:
        "a".encode(encoding)
    except LookupError as error:
        raise CatalogueError(
            f"There is no encoding {encoding!r}. Try utf-8, cp1252 or utf-16."
        ) from error

    @contextmanager
    def opener() -> Iterator[IO[str]]:
        with file.open() as stream:
            yield TextIOWrapper(stream, encoding)

    return opener


def _split(line: str, separator: str) -> list[str]:
    if separator == SPACES:
        return line.split()
    if separator == COLONS:
        return [cell.strip() for cell in line.split(COLONS)]
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _cleaned(text: str) -> str:
    return text.replace("\0", "").replace(_BOM, "")
