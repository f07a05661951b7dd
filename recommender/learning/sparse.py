"""A sparse matrix that a catalogue can save and memory-map."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from recommender.arrays import Floats, Integers, runs

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class Sparse:
    starts: Integers  # where each row begins in `columns`, and one more
    columns: Integers
    values: Floats
    width: int

    @classmethod
    def of(cls, matrix: csr_array) -> Self:
        return cls(matrix.indptr, matrix.indices, matrix.data, matrix.shape[1])

    @cached_property
    def lengths(self) -> Integers:
        return np.diff(self.starts)

    def span(self, row: int) -> slice:
        return slice(self.starts[row], self.starts[row + 1])

    def entries(self, rows: Integers) -> tuple[Integers, Integers, Floats]:
        """Those of some rows: the place of each one's row among them, its column and its value."""
        lengths = self.lengths[rows]
        places = runs(self.starts[rows], lengths)
        return np.repeat(np.arange(len(rows)), lengths), self.columns[places], self.values[places]

    def total(self, rows: Integers, weights: Floats) -> Floats:
        """The sum of some rows, each times its weight."""
        row, columns, values = self.entries(rows)
        return np.bincount(columns, values * weights[row], self.width).astype(float, copy=False)

    def dot(self, vector: Floats) -> Floats:
        running = np.cumsum(np.append(0, self.values * vector[self.columns]), dtype=float)
        return np.diff(running[self.starts])

    def dense(self, rows: Integers) -> Floats:
        row, columns, values = self.entries(rows)
        dense = np.zeros((len(rows), self.width), np.float32)
        dense[row, columns] = values
        return dense

    def transposed(self) -> Self:
        order = np.argsort(self.columns, kind="stable")
        starts = np.concatenate([[0], np.bincount(self.columns, minlength=self.width).cumsum()])
        rows = np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)
        return type(self)(starts, rows[order], self.values[order], len(self.lengths))
