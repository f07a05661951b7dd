"""Text with separators, read a block at a time, so that a huge file needs little memory."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from io import TextIOWrapper
from itertools import islice
from typing import IO

import polars as pl

from recommender.catalogue.table.files import File
from recommender.catalogue.table.sheets import LINE, TOP_LINES, Sheet, trimmed
from recommender.errors import CatalogueError

COLONS, SPACES = "::", " "  # neither kind of file quotes its cells
SEPARATORS = (COLONS, "\t", ",", ";", "|", SPACES)
BLOCK_CHARACTERS = 1 << 22
LONGEST_TOP_LINE = 20_000
_UNIT = "\x1f"  # stands in for a separator that is not one character
_BOM = "\ufeff"  # at the start, and wherever files were joined
# With more to choose from, a Western file with few accents is often taken for Czech or Russian.
_UTF_8, _OTHER_ENCODINGS = ("ascii", "utf-8", "utf-8-sig"), ("utf-16", "cp1252", "iso8859-1")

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
            while text := self._block(stream):
                yield self._cells(text.replace("\0", "").replace(_BOM, ""), line, width)
                line += text.count("\n")

    def _block(self, stream: IO[str]) -> str:
        """Whole lines, and never half of a quoted cell."""
        lines = [stream.read(BLOCK_CHARACTERS) + stream.readline()]
        quotes = lines[0].count('"') if '"' in lines[0] else 0
        while quotes % 2 and (line := stream.readline()):
            lines.append(line)
            quotes += line.count('"')
        return "".join(lines)

    def _cells(self, text: str, first_line: int, width: int) -> pl.DataFrame:
        separator, quoted = self.separator, False
        if separator == COLONS:
            text, separator = text.replace(COLONS, _UNIT), _UNIT
        elif separator == SPACES:
            text, separator = re.sub(r"[ \t]+", _UNIT, re.sub(r"(?m)^[ \t]+", "", text)), _UNIT
        elif quoted := '"' in text:
            text = _well_quoted(text, separator)
        names = [str(at) for at in range(width + 1)]
        # A first line of our own fixes the width, and polars cannot take the text for an archive.
        cells = pl.read_csv(
            f"{separator.join(names)}\n{text}".encode(),
            separator=separator,
            quote_char='"' if quoted else None,
            infer_schema=False,
            truncate_ragged_lines=True,
            n_rows=self.most_rows,
        )
        line = pl.int_range(first_line, first_line + pl.len(), dtype=pl.UInt32)
        if quoted:  # such a cell may run over several lines
            breaks = pl.sum_horizontal(pl.all().str.count_matches("\n", literal=True))
            line += breaks.cum_sum() - breaks
        padded = quoted or not text.isascii() or " " in text or (separator != "\t" and "\t" in text)
        return cells.select(line.alias(LINE), trimmed(pl.all()) if padded else pl.all())


def readings(opener: Opener, most_rows: int | None = None) -> list[Sheet]:
    """The text as each of the separators would cut it."""
    with opener() as stream:
        lines = [line[:LONGEST_TOP_LINE].strip(f"{_BOM}\n") for line in islice(stream, TOP_LINES)]
    return [
        Delimited(opener, separator, [_split(line, separator) for line in lines], most_rows)
        for separator in SEPARATORS
    ]


def encoding_of(file: File) -> str:
    """UTF-8, or what Windows and MovieLens write in its place. Any other must be named."""
    import chardet

    found = chardet.detect(
        file.read(BLOCK_CHARACTERS),
        max_bytes=BLOCK_CHARACTERS,
        include_encodings=_UTF_8 + _OTHER_ENCODINGS,
        compat_names=False,
    )["encoding"]
    return found if found in _OTHER_ENCODINGS else "utf-8"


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


def _well_quoted(text: str, separator: str) -> str:
    """A quotation mark that does not enclose a whole cell is part of it, as in: 12" Single."""
    ends = re.escape(separator) + r"\n"
    proper = rf'(?:"(?:[^"]|"")*"|[^"{ends}]*)'
    if pl.Series([text]).str.contains(rf"\A{proper}(?:[{ends}]{proper})*\z").item():
        return text
    escaped = r'"(?P<escaped>[^"\\\n]*+\\"(?:[^"\\\n]|\\.)*+)"'  # as MySQL writes them
    enclosed = rf' *(?:{escaped}|(?P<enclosed>"(?:[^"]|"")*+")) *(?![^{ends}])'
    return re.sub(rf'(?<![^{ends}])(?:{enclosed}|[^"{ends}]*+"[^{ends}]*)', _enclosed, text)


def _enclosed(cell: re.Match[str]) -> str:
    meant = cell["escaped"].replace('\\"', '"') if cell["escaped"] else cell[0]
    return cell["enclosed"] or '"' + meant.replace('"', '""') + '"'
