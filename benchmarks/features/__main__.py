"""Times every feature through each interface, and prints Markdown. See docs/results.md."""

import argparse
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.features import calls, chats, commands, shop
from benchmarks.features.inputs import Size

PARTS = {
    "web": ("Chat, in ms", chats.web),
    "terminal": ("Chat, in ms", chats.terminal),
    "telegram": ("Chat, in ms", chats.telegram),
    "warm": ("Web and terminal in turn, in ms", chats.warm),
    "imports": ("Imports, in ms", chats.imports),
    "shop": ("The shop's API, in ms", shop.timed),
    "meanwhile": ("Beside a slow job, in ms", chats.meanwhile),
    "library": ("The library, in ms", calls.timed),
    "command": ("Commands, in ms", commands.timed),
}


def cell(seconds: list[float]) -> str:
    """The median, and the slowest where that is noticeably more."""
    usual, most = 1000 * median(seconds), 1000 * max(seconds)
    slowest = f" ({most:,.0f})" if most > 2 * usual + 20 else ""
    return f"{usual:,.{0 if usual >= 10 else 1}f}{slowest}"


def show(title: str, rows: dict[str, dict[str, list[float]]]) -> None:
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    print(f"| {title} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name, row in rows.items():
        print(f"| {name} | {' | '.join(cell(row[c]) if c in row else '' for c in columns)} |")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.features", description=__doc__)
    parser.add_argument("--large", nargs=2, type=Path, metavar=("CATALOGUE", "RATINGS"))
    parser.add_argument("--part", action="append", choices=PARTS, help="only these")
    parser.add_argument("--rounds", type=int, default=3, help="of each chat and library call")
    options = parser.parse_args()
    tables: dict[str, dict[str, dict[str, list[float]]]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        sizes = [Size.small(Path(scratch))]
        sizes += [Size.large(Path(scratch), *options.large)] if options.large else []
        for size in sizes:
            size.add_town()
        try:
            for part in options.part or PARTS:
                title, measure = PARTS[part]
                for size in sizes:
                    for row, column, seconds in measure(size, options.rounds):
                        cells = tables.setdefault(title, {}).setdefault(row, {})
                        cells.setdefault(f"{column}, {size.name}", []).append(seconds)
        finally:
            for title, rows in tables.items():
                show(title, rows)


if __name__ == "__main__":
    main()
