"""One person's answers and ratings, joined into a chance of liking each item."""

from functools import cached_property
from math import prod

import numpy as np

from recommender.arrays import Floats, Integers
from recommender.data.choices import Choice
from recommender.learning.audiences import interest
from recommender.quizzes.adaptive.belief import Belief
from recommender.quizzes.adaptive.crowd import Crowd
from recommender.quizzes.adaptive.panel import Panel
from recommender.quizzes.history import History

MOST_OBSERVED = 20  # answers; bounds the work, however long someone plays
# Answers must be this many times likelier from the fan of one niche than from someone like the
# raters before the person is taken for a fan, and the power says how fast that comes about.
PROOF, DECISIVE = 6.0, 2.0
PROOF_BY_SIDES = 1.6  # less is asked of taps on sides, which cannot show as much
# How hard the panel's blend, the taps and the ratings each pull the taste in the item space.
PANEL_PULL, RANKING_PULL = 1.8, 0.5  # the ranking hears the panel item by item too
TAP_PULL = 0.4
RATING_PULL = 2.5
STRAND_PULL = 0.5  # what a strand of weight 1 counts for in a reason, on that scale
RATING_WEIGHT = 1.2  # in EASE
PICK_WEIGHT = 3.0  # likewise, for the plain ranking alone
PICK_FULLNESS = 0.3  # a pick hints at less than a rating of a thin history does
MOST_LOST = 0.7  # of an item's chance, since an answer is never as sure as a dislike
FULL_SHARE = 0.5  # of a panellist's usual count: this much interest is a whole history
FADE = 0.9  # how much of the guess from the item space a whole history replaces
NICHE_POWER = 0.3  # how far a fan's ranking follows their niche
ALIKE = 0.05  # two items are plainly alike if one is among this share of the pool nearest the other
ALWAYS_ALIKE = 0.55  # or if their likeness is this


class Posterior:
    """Some people answer like the raters, and some like the fan of one thing. It weighs both."""

    def __init__(self, crowd: Crowd, history: History, choices: tuple[Choice, ...]) -> None:
        self.crowd, self.history, self.choices = crowd, history, choices
        latest = choices[-MOST_OBSERVED:]
        self._observed = [c for c in latest if c.picked or (c.shown and c.side == "neither")]
        self._known = history.evidence()
        self._interests = (interest(self._known.stars) * self._known.weights).astype(np.float32)
        self.panel = Panel(crowd, self._observed)
        self.belief = Belief(crowd, self._observed, self.panel.foreseen, self._known, history.today)
        odds = self.belief.evidence / prod(self.panel.foreseen)
        self.fandom = odds / (1 + odds)  # the chance that they answer like the fan of one niche
        by_sides = [c.favourite is None for c in self._observed if c.picked]
        proof = np.interp(sum(by_sides), [0, max(len(by_sides), 1)], [PROOF, PROOF_BY_SIDES])
        self.devotion = 1 / (1 + (float(proof) / odds) ** DECISIVE)  # the cards ask for more
        said = float(np.abs(self._interests).sum()) + 1
        self._heard = said + len(by_sides)  # the taps count too, or one rating would drown five
        self._ratings_say = said / self._heard
        self._rows = crowd.row[self._known.items]  # in EASE
        whole = FULL_SHARE * crowd.model.usual_count
        self.fullness = min(1.0, float(self._interests[self._rows >= 0].clip(0).sum()) / whole)

    @cached_property
    def lift(self) -> Floats:
        """By item: the log of how much more than usual it is liked by raters who answer alike."""
        crowd = self.crowd
        if not self._observed:
            return np.zeros(len(crowd.items), np.float32)
        lift: Floats = crowd.vectors @ ((self.panel.blend - crowd.model.prior) @ crowd.tastes)
        return lift

    @cached_property
    def company(self) -> Floats:
        """By item: the interest in it that goes with the picks."""
        crowd = self.crowd
        taps = [strand for strand in self.belief.strands if not strand.stated]
        picks = [
            pick for tap in taps for pick in zip(crowd.row[tap.sources], tap.shares, strict=True)
        ]
        if not (placed := [(row, share) for row, share in picks if row >= 0]):
            return np.zeros(len(crowd.items), np.float32)
        rows, shares = map(np.array, zip(*placed, strict=True))
        fullness = self.fullness + PICK_FULLNESS
        interests = crowd.model.ease.predict(rows, shares.astype(np.float32), fullness)
        return np.where(crowd.row >= 0, interests[crowd.row], 0)

    @cached_property
    def inside(self) -> Floats:
        """By item: how far it belongs to the person's main niche."""
        return self.crowd.inside(self.belief.weights)

    @cached_property
    def chances(self) -> Floats:
        """What the cards start from."""
        return self._expected(PANEL_PULL)

    def scores(self) -> Floats:
        """For the plain ranking, which also raises what the person has probably seen."""
        crowd, chances = self.crowd, self._expected(RANKING_PULL)
        if not (self._observed or self.belief.strands):
            return chances
        if self._observed:
            chances = self._with_answers(chances)
        inside = self.inside
        lift = 1 + self.fandom * (inside * crowd.liked.sum() / (crowd.liked @ inside) - 1)
        return np.where(chances > 0, chances * lift**NICHE_POWER, chances)

    def _with_answers(self, chances: Floats) -> Floats:
        """Item by item: what the panel's blend knows, and what goes with the picks."""
        crowd = self.crowd
        gains = PICK_WEIGHT * self.company
        gains[crowd.pool] += crowd.pool_appeal @ (self.panel.blend - crowd.model.prior)
        gains = np.maximum(gains, -MOST_LOST * chances.clip(0))
        return crowd.extended(chances, chances + gains, crowd.row >= 0)

    def _expected(self, panel_pull: float) -> Floats:
        """Going by the raters: a guess from the item space, and EASE on the person's ratings."""
        crowd, model, (_, pulls) = self.crowd, self.crowd.model, self._sources
        lift = panel_pull * self.lift + crowd.vectors @ (pulls @ self._source_vectors)
        chances: Floats = crowd.liked * np.exp(lift.clip(max=10))
        chances *= (1 - FADE * self.fullness) * crowd.liked.sum() / chances.sum()
        if not (placed := self._rows >= 0).any():
            return chances
        interests = self._ratings_say * self._interests[placed]
        stated = model.ease.predict(self._rows[placed], interests, self.fullness)
        return crowd.extended(chances, chances + RATING_WEIGHT * stated[crowd.row], crowd.row >= 0)

    def contributions(self, item: int) -> dict[int, float]:
        """What each pick or rating adds to the chance of `item`, if the two are plainly alike."""
        vectors, (sources, pulls) = self._source_vectors, self._sources
        pulls = pulls + self._strand_pulls
        likeness, outward = vectors @ self.crowd.vectors[item], self.crowd.space.outward(item)
        amounts = abs(self.chances[item]) * (1 - np.exp(-pulls * likeness))
        nearest = np.quantile(self.crowd.pool_vectors @ outward, 1 - ALIKE)
        alike = (vectors @ outward > max(nearest, 0)) | (likeness > ALWAYS_ALIKE)
        return dict(zip(sources[alike].tolist(), amounts[alike].tolist(), strict=True))

    @cached_property
    def _strand_pulls(self) -> Floats:
        """By source: what it counts for among the cards, through a strand of its own."""
        pulls = np.zeros(len(self.crowd.items))
        for strand in self.belief.strands:
            pulls[strand.sources] += STRAND_PULL * strand.weight * strand.shares
        return pulls[self._sources[0]]

    @cached_property
    def _source_vectors(self) -> Floats:
        return self.crowd.vectors[self._sources[0]]

    @cached_property
    def _sources(self) -> tuple[Integers, Floats]:
        """The rated and the picked items, and how hard each pulls the taste towards itself."""
        picks = [choice.picked for choice in self._observed if choice.picked]
        picked = np.array([item for picked in picks for item in picked], int)
        by_tap = [TAP_PULL / len(picked) / (len(picks) + 1) for picked in picks for _ in picked]
        by_rating = RATING_PULL * self._interests / self._heard
        return np.append(self._known.items, picked), np.append(by_rating, by_tap).astype(np.float32)
