"""One person's answers and ratings, joined into predictions and the reasons for them."""

from functools import cached_property
from typing import Literal

import numpy as np

from recommender.arrays import Floats
from recommender.quizzes.adaptive.belief import Belief, Observation
from recommender.quizzes.adaptive.model import AdaptiveModel
from recommender.quizzes.adaptive.space import interest
from recommender.quizzes.history import History
from recommender.quizzes.records import Choice

Habit = Literal["item", "side"]
GAIN = 1.0
RHO = 1.0


class Profile:
    def __init__(self, model: AdaptiveModel, history: History, choices: tuple[Choice, ...]) -> None:
        self.model, self.choices = model, choices
        self.habit = _habit(history.earlier + choices)
        observed = [(c, Observation.of(c, model, self.habit == "side")) for c in choices]
        self._observed = [(choice, seen) for choice, seen in observed if seen]
        self.belief = Belief([seen for _, seen in self._observed], len(model.tastes))

        # Answers that the panel cannot speak to, from another method or build, count as ratings.
        evidence = history.evidence(choice for choice, seen in observed if not seen)
        placed = np.array([item in model.row for item in evidence.items.tolist()], bool)
        self._rated: list[int] = evidence.items[placed].tolist()
        amounts = (interest(evidence.stars) * evidence.weights)[placed].astype(np.float32)

        # Ratings are a sample of what the person knows. The fuller it is, the less is guessed.
        fullness = min(1.0, RHO * float(amounts.clip(0).sum()) / model.usual_count)
        self._guess_share = 1 / (1 + fullness * model.space.strength)
        axes = model.space.axes[[model.row[item] for item in self._rated]]
        self._stated = amounts[:, None] * axes * (GAIN * model.space.strength * self._guess_share)
        self._guessed = self._guess(self.belief)

    def interests(self, rows: slice) -> Floats:
        return self.model.space.predict(self._guessed, self._stated.sum(axis=0), rows)

    def contributions(self, item: int) -> dict[int, float]:
        """What each rating adds to `item`'s score, and what it would lose without each answer."""
        model, space = self.model, self.model.space
        if item not in model.row:
            return {}
        row, nothing = [model.row[item]], np.zeros_like(self._guessed)
        added = space.predict(nothing, self._stated, row)[:, 0]
        shares = dict(zip(self._rated, added.tolist(), strict=True))
        for picked, effect in self._answer_effects:
            amount = float(space.predict(effect, nothing, row)[0])
            # A side's effect is shared among its items by how closely each goes with `item`.
            ties = (space.axes[picked] @ (space.strength * space.axes[row[0]])).clip(1e-9)
            for source, tie in zip(model.items[picked].tolist(), ties / ties.sum(), strict=True):
                shares[source] = shares.get(source, 0) + amount * float(tie)
        return shares

    @cached_property
    def _answer_effects(self) -> list[tuple[list[int], Floats]]:
        """For each answer that picked something: those rows, and how it moved the taste."""
        effects: list[tuple[list[int], Floats]] = []
        for choice, seen in self._observed:
            if choice.picked:
                others = [other for _, other in self._observed if other is not seen]
                without = self._guess(Belief(others, len(self.model.tastes)))
                effects.append((self.model.pool_rows(choice.picked), self._guessed - without))
        return effects

    def _guess(self, belief: Belief) -> Floats:
        guessed: Floats = self._guess_share * (belief.blend @ self.model.tastes)
        return guessed


def _habit(choices: tuple[Choice, ...]) -> Habit | None:
    """What the person mostly taps, once they have tapped anything."""
    on_item = [choice.favourite is not None for choice in choices if choice.side != "neither"]
    if not on_item:
        return None
    return "item" if 2 * sum(on_item) >= len(on_item) else "side"
