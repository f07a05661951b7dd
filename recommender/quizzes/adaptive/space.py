"""The taste space: from what a person likes to what else they would like.

It is EASE (Steck 2019) in the leading singular directions of the ratings, where each item is
predicted from all others but never from itself.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np

from recommender.arrays import Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array

POWER_STEPS = 3
HALF_TRUSTED = 0.22  # the ridge halves the direction this far down those that are kept


def interest(stars: Floats) -> Floats:
    """What a rating says for similar items. Choosing to see a thing at all counts for it."""
    return np.interp(stars, [1, 2, 4, 5], [-0.4, 0, 1, 1.25]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class TasteSpace:
    axes: Floats  # by item and direction; orthonormal columns
    strength: Floats  # each direction's variance, in units of the ridge penalty
    echo: Floats  # the share of an item's own rating that comes back as its prediction

    @classmethod
    def train(cls, interests: csr_array, directions: int) -> Self:
        """By a randomised SVD (Halko et al. 2011) of interests by person and item."""
        from scipy.linalg import qr

        directions = min(directions, *interests.shape)
        basis = np.random.default_rng(0).standard_normal((interests.shape[1], directions), "f")
        for _ in range(POWER_STEPS):
            people = qr(interests @ basis, mode="economic")[0]
            basis = interests.T @ people
        variance, rotation = np.linalg.eigh(basis.T.astype(float) @ basis)
        variance = variance[::-1].clip(1e-6 * variance[-1] + 1e-9)
        axes = basis @ (rotation[:, ::-1] / np.sqrt(variance)).astype(np.float32)
        penalty = max(variance[int(HALF_TRUSTED * directions)], 1e-3 * variance[0])
        strength = (variance / penalty).astype(np.float32)
        return cls(axes, strength, axes**2 @ (strength / (1 + strength)))

    def predict(self, guessed: Floats, stated: Floats, rows: slice | list[int]) -> Floats:
        """Interest in the items `rows`, from two tastes that add up.

        `guessed` stands for ratings of every item, so an item's own part in it is taken out.
        `stated` comes from ratings of other items, and is already regularised.
        """
        trust = self.strength / (1 + self.strength)
        axes, echo = self.axes[rows], self.echo[rows]
        predicted: Floats = (trust * guessed + stated) @ axes.T - echo * (guessed @ axes.T)
        return predicted / (1 - echo)
