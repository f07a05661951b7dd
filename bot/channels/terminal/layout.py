"""Text in rows and columns. Rich's own tables take longer than the rest of a turn."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest

from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

Row = list[Segment]

GAP = 2


class Layout:
    def __init__(self, console: Console, width: int) -> None:
        self._console, self.width = console, max(width, 1)

    def narrowed(self, width: int) -> "Layout":
        return Layout(self._console, width)

    def wrapped(self, text: Text) -> list[Row]:
        fits = text.cell_len <= self.width and text.plain.isprintable()
        lines = [text] if fits else text.wrap(self._console, self.width, overflow="fold")
        return [self._row(line) for line in lines]

    def hanging(self, key: Text, lines: Iterable[Text]) -> list[Row]:
        """Lines that wrap under their own start, clear of the key."""
        inner, margin = self.narrowed(self.width - key.cell_len), _blank(key.cell_len)
        first, *rest = chain.from_iterable(map(inner.wrapped, lines))
        return [self._row(key) + first, *([margin, *row] for row in rest)]

    def grid(self, cells: Sequence[Text]) -> list[Row]:
        """Row by row, in as many columns as fit."""
        widths = [cell.cell_len + GAP for cell in cells]
        for count in range(len(cells), 1, -1):
            if sum(max(widths[at::count]) for at in range(count)) - GAP <= self.width:
                columns = (cells[at::count] for at in range(count))
                return beside([[self._row(cell) for cell in column] for column in columns])
        return [row for cell in cells for row in self.wrapped(cell)]

    def _row(self, line: Text) -> Row:
        if line.spans:
            return list(line.render(self._console))
        return [Segment(line.plain, self._console.get_style(line.style) if line.style else None)]


def beside(columns: Sequence[list[Row]], indent: int = 0, gap: int = GAP) -> list[Row]:
    widths = [max(map(Segment.get_line_length, column)) + gap for column in columns]
    rows = []
    for cells in zip_longest(*columns, fillvalue=Row()):
        row, owed = Row(), indent
        for cell, width in zip(cells, widths, strict=True):
            if length := Segment.get_line_length(cell):
                row += [_blank(owed), *cell]
            owed = width - length + (0 if length else owed)
        rows.append(row)
    return rows


def printable(rows: Iterable[Row]) -> Segments:
    return Segments([segment for row in rows for segment in (*row, Segment.line())])


def _blank(width: int) -> Segment:
    return Segment(" " * width)
