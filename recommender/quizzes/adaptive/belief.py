"""Which niches a person's answers and ratings point to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from recommender.arrays import Floats, highest_first
from recommender.data.choices import Choice
from recommender.data.scale import INDIFFERENT_STARS, LIKED_STARS
from recommender.quizzes.adaptive import fans
from recommender.quizzes.adaptive.crowd import Crowd
from recommender.quizzes.adaptive.likelihood import chances_of
from recommender.quizzes.history import Evidence

LONE = 0.7  # the weight of a tap that no other answer bears out; one that all do has 1 more
LONE_SIDE = 0.3  # likewise for a tap on a side
APART = 4  # the higher, the less a tap is read by itself unless nothing bears it out
LATER = 1.15  # each tap counts this many times the one before, since the questions narrow down
UNUSUAL = 0.025  # the share of raters below which a tap is more than a nod to a famous title
OLD_LIKE = 0.3  # a like from another day, against one of today
MOST_LIKES = 6  # that get a strand
GUESSES, TYPICAL = 4, 8  # niches for someone who taps nothing, and items that stand for each
GUESS = 0.3  # the weight of such a niche, against 1 for the list as a whole
SHARP = 2  # the power of an item's fit to a niche, in telling which of a side drew the person
STATED = 0.7  # how surely someone is a fan of the niche of a favourite that they name
RAREST, SPURNED = 30, 0.7  # the most that a like multiplies a niche by, and a dislike takes away
TODAY, HISTORY = 3.0, 1.5  # answers' worth at most, of today's ratings and of all the older ones


@dataclass(frozen=True, eq=False)
class Strand:
    """One direction of a person's taste, which gets its share of a list."""

    sources: list[int]  # a tapped or liked item, or the items of a chosen side
    shares: Floats  # the chance of each that it is the one that drew the person
    niches: Floats  # likewise
    weight: float
    stated: float  # how surely it was meant, as a favourite is and a tap need not be
    apart: float = 0.0  # how far it lies off the person's main niche
    lesser_evil: float = 0.0  # the chance that it was tapped only for lying near that niche
    telling: float = 0.0  # how far it is a tap that few would give


class Belief:
    """A person has a main niche, but any one tap may have been for another."""

    def __init__(
        self,
        crowd: Crowd,
        choices: Sequence[Choice],
        foreseen: Sequence[float],
        known: Evidence,
        today: Collection[int],
    ) -> None:
        """`foreseen` is the chance of each choice from someone like the raters."""
        self._niches, self.weights = crowd.niches, crowd.niches.prior
        self.picky = np.full(len(self.weights), fans.PICKY)  # if that niche is theirs
        self.evidence = 1.0  # the chance of these answers from the fan of one niche
        likes = self._take_ratings(crowd, known, today, sum(bool(c.picked) for c in choices))
        readings = [self._take_answer(crowd, choice) for choice in choices]
        self.strands = [
            self._strand((item,), meant, say, STATED * say**0.5) for item, meant, say in likes
        ]
        taps = [each for each in zip(choices, readings, foreseen, strict=True) if each[0].picked]
        for number, (choice, (meant, strayed), chance) in enumerate(taps):
            tap = self._strand(choice.picked, meant, LATER**number, 0)
            lesser_evil = float(self.weights @ ((1 - meant) * (1 - strayed)))
            telling = 1 / (1 + (chance / UNUSUAL) ** 2)
            self.strands.append(replace(tap, lesser_evil=lesser_evil, telling=telling))
        if choices and not self.strands:
            self.strands = self._guesses(crowd)

    def _guesses(self, crowd: Crowd) -> list[Strand]:
        """For someone who took to nothing: the likeliest niches that are left, all different."""
        strands, left = [], self.weights
        for _ in range(GUESSES):
            niche = np.arange(len(left)) == left.argmax()
            strands.append(Strand([], np.zeros(0), niche.astype(float), GUESS, STATED))
            typical = highest_first(crowd.pool_niches[:, left.argmax()] * crowd.liked[crowd.pool])
            left = left * (1 - crowd.pool_niches[typical[:TYPICAL]].mean(axis=0)) ** 3 * ~niche
        return strands

    def _take_answer(self, crowd: Crowd, choice: Choice) -> tuple[Floats, Floats]:
        """Gives for each niche the chances that its fan's tap was for its sake, and at random."""
        shown = np.array(choice.shown)
        belonging = crowd.niches.belonging(shown)
        draws = fans.draws(belonging, crowd.nearness(shown))
        tempers = np.array(fans.neither(draws))
        chances, given = chances_of(choice, draws[:, None], tempers)
        picky, easy = fans.with_strays(chances)[given]
        likelihood = self.picky * picky + (1 - self.picky) * easy
        self.picky = self.picky * picky / likelihood
        self.evidence *= self._update(likelihood)
        picked = [choice.shown.index(item) for item in choice.picked]
        meant = fans.hits(belonging[picked]).sum(axis=0) / (draws[picked].sum(axis=0) + 1e-9)
        return meant, fans.STRAY / len(chances) / likelihood

    def _take_ratings(
        self, crowd: Crowd, known: Evidence, today: Collection[int], taps: int
    ) -> list[tuple[int, Floats, float]]:
        """Gives the most telling likes, each with how far each niche explains it, and a weight."""
        liked, disliked = known.stars >= LIKED_STARS, known.stars < INDIFFERENT_STARS
        say, new = np.array(known.weights), np.isin(known.items, list(today))
        say[new] *= min(1, TODAY / (say[new].sum() + 1e-9))
        say[~new] *= min(OLD_LIKE, HISTORY / (1 + taps + new.sum()) / (say[~new].sum() + 1e-9))
        # Of all that a fan could name, an item of a small niche is the likelier.
        rarity = (crowd.liked.sum() / crowd.niche_sizes).clip(max=RAREST)
        at, niche, belonging = crowd.niches.by_item.entries(known.items)
        change = belonging * np.where(liked[at], rarity[niche], -SPURNED * disliked[at])
        self._update(np.exp(np.bincount(niche, say[at] * np.log1p(change), len(rarity))))
        likes = np.flatnonzero(liked)
        keys = crowd.liked[known.items[likes]], -known.stars[likes], -say[likes]
        likes = likes[np.lexsort(keys)[:MOST_LIKES]]
        meant = crowd.niches.belonging(known.items[likes]) * rarity
        shares = meant / (1 + meant)
        return list(zip(known.items[likes].tolist(), shares, say[likes].tolist(), strict=True))

    def _update(self, likelihood: Floats) -> float:
        chance = float(self.weights @ likelihood)
        self.weights = self.weights * likelihood / chance
        return chance

    def _strand(
        self, sources: tuple[int, ...], meant: Floats, weight: float, stated: float
    ) -> Strand:
        main = float(self.weights @ meant)
        apart, alone = (1 - main) ** APART, self._niches.prior * meant
        niches = self.weights * meant + apart * alone / (alone.sum() + 1e-12)
        niches /= niches.sum() + 1e-12
        shares = (self._niches.belonging(np.array(sources)) @ niches) ** SHARP + 1e-9
        weight *= (LONE if len(sources) == 1 else LONE_SIDE) + main
        return Strand(list(sources), shares / shares.sum(), niches, weight, stated, apart)
