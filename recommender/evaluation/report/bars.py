"""Plots that lie on their side, so that each row has room for its name."""

import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes

from recommender.evaluation.report.outline import Drawing, printable
from recommender.evaluation.report.plots import COLOURS, INK

NAME_WIDTH, TITLE_WIDTH = 18, 28  # characters


def bar_chart(title: str, counts: Sequence[tuple[str, int]], across: str) -> Drawing:
    def paint(axes: Axes) -> None:
        bars = axes.barh(range(len(counts)), [count for _, count in counts], 0.65, color=COLOURS[0])
        axes.bar_label(bars, fmt="{:,.0f}", padding=3)
        axes.locator_params(axis="x", integer=True, nbins=4)
        axes.set_xlim(0, 1.15 * max([1, *(count for _, count in counts)]))
        name_rows(axes, [name for name, _ in counts], across)

    told = "; ".join(f"{name}: {count}" for name, count in counts)
    return Drawing(fitted(title, TITLE_WIDTH), f"{title}. {told}", paint)


def name_rows(axes: Axes, names: Sequence[str], across: str) -> None:
    """For rows at 0, 1, 2 and so on, from the top."""
    lines = 2 if len(names) <= 8 else 1
    axes.set_yticks(range(len(names)), [fitted(name, NAME_WIDTH, lines) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.set_xlabel(across)
    axes.tick_params(axis="y", length=0, labelcolor=INK)
    axes.grid(False, axis="y")
    axes.grid(True, axis="x")
    axes.set_axisbelow(True)


def fitted(text: str, width: int, lines: int = 2) -> str:
    """Wrapped, and cut short if it takes more lines than that."""
    wrapped = textwrap.wrap(printable(text), width)
    return "\n".join(wrapped[:lines]) + ("\N{HORIZONTAL ELLIPSIS}" if wrapped[lines:] else "")
