"""How much each signal counts, learnt by treating linked raters as newcomers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from recommender.arrays import Floats, Integers, Mask
from recommender.social.crowd import SIGNALS, Crowd
from recommender.social.opinions import LOVED

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# A column for each of SIGNALS. Somebody's weights lie between the two rows, by their friends.
USUAL = np.array(
    [
        [1.0, 0.00, 0.00, 0.00, 0, 0, 0],  # with no friend
        [0.0, 0.25, 0.40, 0.35, 0, 0, 0],  # with very many
    ]
)
HALF_WAY = 3  # friends
FOLDS = 5
FEWEST_PEOPLE, ENOUGH_PEOPLE = 30, 1000
JUDGED = 150  # the most liked items; a fit to all items gets the top of a list less right
LIST_LENGTH = 10
RIDGE = 0.003


def shares(friends: float) -> Floats:
    """How much each row of the weights counts."""
    many = friends / (friends + HALF_WAY)
    return np.array([1 - many, many])


def learn_weights(warmth: csr_array, links: csr_array, eras: Integers) -> Floats:
    """By non-negative least squares, so a signal that does not help gets 0."""
    examples = list(_examples(warmth, links, eras))
    if len(examples) < FEWEST_PEOPLE:
        return USUAL

    from scipy.optimize import nnls  # which takes long, and most builds have no links

    features, likes = (np.hstack(part) for part in zip(*examples, strict=True))
    ridge = np.diag(np.sqrt(RIDGE * (features**2).sum(axis=1)))
    weights: Floats = nnls(np.vstack([features.T, ridge]), np.append(likes, [0] * len(ridge)))[0]
    return weights.reshape(USUAL.shape) / weights.max() if weights.any() else USUAL


def _examples(
    warmth: csr_array, links: csr_array, eras: Integers
) -> Iterator[tuple[Floats, Floats]]:
    """For people whom the crowd does not know: the signals and their likes, by judged item."""
    counts, loves = np.diff(warmth.indptr), (warmth >= LOVED).astype(np.float32)
    eligible = np.flatnonzero((links @ (counts > 0) > 0) & (loves.sum(axis=1) > 0))
    if len(eligible) < FEWEST_PEOPLE:
        return
    chosen = np.random.default_rng(0).permutation(eligible)[:ENOUGH_PEOPLE]
    for held_out in np.array_split(chosen, -(-FOLDS * len(chosen) // len(eligible))):
        kept = ~np.isin(np.arange(len(counts)), held_out)
        crowd = Crowd.train(*_among(kept, warmth, links, eras))
        judged = crowd.known[:JUDGED]
        for person in held_out:
            friends = links.indices[links.indptr[person] : links.indptr[person + 1]]
            pool = crowd.pool(friends[kept[friends]])
            if pool.size:
                signals = [crowd.signal(name, pool)[judged] for name in SIGNALS]
                likes = loves[[person]].toarray()[0]
                # As in nDCG, one hit means more to someone who likes little.
                worth = 1 / np.sqrt(min(likes.sum(), LIST_LENGTH))
                yield np.kron(shares(pool.size)[:, None], signals), worth * likes[judged]


def _among(
    kept: Mask, warmth: csr_array, links: csr_array, eras: Integers
) -> tuple[csr_array, csr_array, Integers]:
    """The same data without the other people's ratings and links. Positions stay."""
    from scipy.sparse import csr_array

    counts = np.diff(warmth.indptr)
    rows, starts = np.repeat(kept, counts), np.append(0, np.cumsum(counts * kept))
    among = (links * kept * kept[:, None]).tocsr()
    among.eliminate_zeros()
    return (
        csr_array((warmth.data[rows], warmth.indices[rows], starts), warmth.shape),
        among,
        eras[rows[: len(eras)]],
    )
