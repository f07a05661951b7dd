"""Choosing two sides that are each of a kind, and whose answer tells most.

The sides are filled in turn, one item at a time. Every gain is in nats of information.
"""

from collections.abc import Sequence

import numpy as np

from recommender.arrays import Floats, Mask, highest_first
from recommender.data.choices import Choice
from recommender.quizzes.adaptive.belief import STRAY, knowing
from recommender.quizzes.adaptive.likelihood import item_chances, side_chances
from recommender.quizzes.adaptive.panel import RECALL
from recommender.quizzes.adaptive.posterior import Posterior
from recommender.quizzes.base import Sides

SIDE_SIZE = 4
CANDIDATES, NICHES = 260, 256  # the most promising, and the most likely
MAINSTREAM = 0.5  # how far being widely liked makes a candidate, beside standing for a niche
# The power of the belief after no tap, one and three. It is low at first, so that questions range.
SURENESS = 0.8, 0.65, 1.0
# How much a tap on a side counts against one on an item: at first, and from those who tap items.
SIDES_AT_FIRST = 0.5
SIDES_AMONG_ITEMS = 0.25
ANSWERABLE = 2.4  # for being sure that someone like the raters finds something to tap
DEVOTED = 0.7  # how much of that is dropped for the fan of one niche
TIRING = 0.5  # and what is kept of it after each opening "neither"
TEMPTING = 0.5  # for giving a fan something of theirs on each side, from the third question on
COHESION = 0.1  # for being like the own side and unlike the other
ALIKE, UNLIKE = 0.3, 0.15  # likenesses beyond which there is no more to gain
NARROWING = 0.02  # more of that after each tap
NAMED = 0.15  # for keeping a word that names a side
APT = 0.7  # how far an item must belong to a niche to be called by its name
VAGUE = 0.3  # a word that this share of the candidates have is worth less
GENERATIONS = 0.03  # for giving a side something old, or something new
GOOD = 0.05  # for each star, up to the candidates' usual
EVEN = 0.4  # against each star between the two sides' means
CLOSE_ENOUGH = 0.12  # stars
TRIED = np.array([[0], [0.5], [1]], np.float32)  # an item that misses, half hits and hits


def choose_sides(posterior: Posterior, allowed: Mask) -> Sides:
    """From two or more rows of the pool."""
    return _Asker(posterior, allowed).sides(min(SIDE_SIZE, int(allowed.sum()) // 2))


class _Asker:
    """Its arrays are by candidate, and a side is a list of candidates' numbers."""

    def __init__(self, posterior: Posterior, allowed: Mask) -> None:
        crowd, choices = posterior.crowd, posterior.choices
        taps = sum(bool(choice.picked) for choice in choices)
        sure = np.interp(taps, [0, 1, 3], SURENESS)
        weights = posterior.belief.weights**sure * crowd.niches.prior ** (1 - sure)
        # Each niche puts its best-known items forward, however obscure they are to others.
        standing = crowd.pool_niches @ (weights / crowd.niche_sizes).astype(np.float32)
        promise = (standing / standing.mean() + MAINSTREAM) * crowd.liked[crowd.pool]
        promise *= np.exp(crowd.quality[crowd.pool])
        # Whoever has tapped one part of a series would tap the next, which tells nothing.
        tapped = [item for choice in choices for item in choice.tapped]
        promise *= ~crowd.series.named_like(tapped)[crowd.pool]
        rows = np.flatnonzero(allowed)[highest_first(promise[allowed])[:CANDIDATES]]
        likely, belonging = highest_first(weights)[:NICHES], crowd.pool_niches[rows]

        self.items, self.series = crowd.pool[rows], crowd.series
        self.vectors, self.quality = crowd.vectors[self.items], crowd.quality[self.items]
        self.names = belonging[:, crowd.niches.named] > APT
        vague = np.count_nonzero(self.names, axis=0) > VAGUE * len(rows)
        self.aptness = np.where(vague, 0.6, 1).astype(np.float32)
        self.generations = crowd.pool_generations[rows]
        self.weights = (weights[likely] / weights[likely].sum()).astype(np.float32)
        self.hits = belonging[:, likely] * knowing(crowd, self.items)[:, None]
        self.by_niche = np.ascontiguousarray(self.hits.T)
        self.alike: dict[int, Floats] = {}  # these two are by candidate that has been dealt
        self.unlike: dict[int, Floats] = {}
        self.doubts = 4 * self.hits * (1 - self.hits)
        self.recalled = crowd.pool_appeal[rows]

        fan = posterior.fandom
        trust = (1 - DEVOTED * fan) * (1 if taps else TIRING ** len(choices))
        self.panel = (ANSWERABLE * RECALL * trust * posterior.panel.weights).astype(np.float32)
        self.fan = TEMPTING * min(max(taps - 1, 0), 2) / 2 * fan**2 * self.weights
        self.cohesion = COHESION + NARROWING * min(taps, 3)
        self.side_share = _side_share([*posterior.history.earlier, *choices])

    def sides(self, size: int) -> Sides:
        dealt: tuple[list[int], list[int]] = [], []
        good = GOOD * (self.quality - np.median(self.quality)).clip(max=0)
        unanswered = self.panel
        for step in range(2 * size):
            side, other = dealt if (step + 1) // 2 % 2 == 0 else dealt[::-1]
            gains = good + self.recalled @ unanswered + self._telling(side, other)
            gains += self._of_a_kind(side, other) + (len(side) + 1) * self._fair(side, other)
            if self.fan.any():
                gains += self.hits @ (self.fan * (1 - self.hits[side] / 2).prod(axis=0))
            side.append(best := self._best(gains, side + other))
            likeness = self.vectors @ self.vectors[best]
            self.alike[best] = np.minimum(likeness, ALIKE)
            self.unlike[best] = np.maximum(likeness, UNLIKE)
            unanswered = unanswered * (1 - RECALL * self.recalled[best])
        return self.items[dealt[0]].tolist(), self.items[dealt[1]].tolist()

    def _telling(self, side: list[int], other: list[int]) -> Floats:
        """What the answer would tell of the person's niche."""
        shown = side + other
        trials = np.empty((len(shown) + 1, 3, len(self.weights)), np.float32)
        trials[0], trials[1:] = TRIED, self.hits[shown, None]
        sorts = [(self.side_share, side_chances(trials, len(side) + 1))]
        if self.side_share < 1:
            sorts.append((1 - self.side_share, item_chances(trials)))
        # The answers of both sorts are rows of one array, each with its sort's share.
        shares = np.array([share for share, rows in sorts for _ in rows], np.float32)
        chances = np.concatenate([(1 - STRAY) * rows + STRAY / len(rows) for _, rows in sorts])
        return self._information(chances, shares)

    def _information(self, chances: Floats, shares: Floats) -> Floats:
        """The answer's entropy, less what is left of it once the niche is known."""
        entropy = -shares @ (chances * np.log(chances)).reshape(len(chances), -1)
        miss, half, hit = entropy.reshape(3, -1) * self.weights
        answers = ((chances[:, 2] - chances[:, 0]) * self.weights) @ self.by_niche
        answers += (chances[:, 0] @ self.weights)[:, None]
        left_over = (hit - miss) @ self.by_niche + self.doubts @ (half - (miss + hit) / 2)
        information: Floats = -shares @ (answers * np.log(answers)) - left_over
        return information

    def _of_a_kind(self, side: list[int], other: list[int]) -> Floats:
        """A word names a side if all of it has the word, and at most one of the other side."""
        leaning = sum(self.alike[each] for each in side) - sum(self.unlike[each] for each in other)
        here, there = self.names[side].sum(axis=0), self.names[other].sum(axis=0)
        ours = (here == len(side)) & (there <= 1) & (here > 0)
        theirs = (there == len(other)) & (here <= 1) & (there > 0)
        kept = self.names[:, ours], here[theirs] + self.names[:, theirs] <= 1
        named = sum(
            (words * self.aptness[which]).max(axis=1, initial=0)
            for words, which in zip(kept, (ours, theirs), strict=True)
        )
        gains: Floats = np.asarray(self.cohesion * leaning + NAMED * named)
        return gains

    def _fair(self, side: list[int], other: list[int]) -> Floats:
        """Both sides are equally good, and have something for every generation."""
        lacking = ~self.generations[side].any(axis=0)
        gains: Floats = np.where(self.generations[:, lacking].any(axis=1), GENERATIONS, 0)
        if other:
            mean = (self.quality[side].sum() + self.quality) / (len(side) + 1)
            gap = np.abs(mean - self.quality[other].sum() / len(other))
            gains -= EVEN / SIDE_SIZE * np.maximum(gap - CLOSE_ENOUGH, 0)
        return gains

    def _best(self, gains: Floats, shown: list[int]) -> int:
        """While there is a choice, a question has one part of a series."""
        gains[shown] = -np.inf
        top, beside = int(gains.argmax()), self.items[shown].tolist()
        if not self.series.related(int(self.items[top]), beside):
            return top
        ranked = self.items[highest_first(gains)[: min(30, len(gains) - len(shown))]]
        (best,) = self.series.varied(ranked, 1, beside)
        return int((self.items == best).argmax())


def _side_share(choices: Sequence[Choice]) -> float:
    on_item = [choice.favourite is not None for choice in choices if choice.picked]
    if not on_item:
        return SIDES_AT_FIRST
    return SIDES_AMONG_ITEMS if 2 * sum(on_item) >= len(on_item) else 1
