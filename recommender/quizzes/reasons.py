"""From a method's contributions to a "because" that is true."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Self

from recommender.data.choices import Basis, Choice
from recommender.quizzes.history import History
from recommender.quizzes.resemblance import DEFINING, can_compare, resemblance, shared_words
from recommender.quizzes.shelf import Shelf

LIKED_FROM = 3.5  # stars; nobody wants to hear "because of" an item that left them cold
SECOND_SHARE = 0.5  # a second item is named if it adds this share of what the first adds
SAME_FANS = 0.3  # the likeness of two audiences from which they count, where no keywords can
SAME_SERIES = 1.0  # on the scale of `resemblance`
MOST_COMPARED = 12  # of the items that add most to a card


@dataclass(frozen=True)
class Reasons:
    basis: Mapping[int, Basis]  # the items that may be named, and how we know of them
    singled_out: Set[int]  # the picks that were tapped themselves, and not as one of a side
    shelf: Shelf

    @classmethod
    def of(cls, history: History, choices: Sequence[Choice], shelf: Shelf) -> Self:
        basis: dict[int, Basis] = {}
        basis |= {item: "earlier" for choice in history.earlier for item in choice.picked}
        basis |= {item: "picked" for choice in choices for item in choice.picked}
        for item, stars in history.ratings.items():
            if stars >= LIKED_FROM:
                basis[item] = "rated"
            else:
                basis.pop(item, None)
        tapped = {item for choice in (*history.earlier, *choices) for item in choice.tapped}
        return cls(basis, tapped, shelf)

    def by_side(self, source: int) -> bool:
        """Whether all that the person did was to choose a side that held it."""
        return self.basis[source] != "rated" and source not in self.singled_out

    def plain(self, item: int, contributions: Mapping[int, float]) -> dict[int, float]:
        """The contributions of the items that plainly resemble `item`, weighted by how plainly."""
        helpful = [s for s, amount in contributions.items() if amount > 0 and s in self.basis]
        helpful.sort(key=lambda source: -contributions[source])
        return {
            s: contributions[s] * self._plainness(item, s) ** 2 for s in helpful[:MOST_COMPARED]
        }

    def _plainness(self, item: int, source: int) -> float:
        items, audiences, series = self.shelf.items, self.shelf.space.audiences, self.shelf.series
        card, other = items[item], items[source]
        seen = resemblance(card, other)
        if can_compare(card, other):
            return seen + SAME_SERIES * bool(series.name[item] == series.name[source])
        if max(item, source) >= len(audiences):  # an unrated item has no fans to go by
            return seen if shared_words([card, other]) else 0
        fans = float(audiences[item] @ audiences[source])
        return seen + fans if fans >= SAME_FANS or seen >= DEFINING else 0

    def strongest(self, item: int, contributions: Mapping[int, float]) -> tuple[Basis, list[int]]:
        """The basis that did most for `item`, and its one or two strongest unrelated items."""
        helpful = [
            source
            for source, amount in contributions.items()
            if amount > 0 and source in self.basis and source != item
        ]
        if not helpful:
            return "popular", []
        helpful.sort(key=lambda source: -contributions[source])
        # A side's effect is spread over its items, so one by one they would lose to any rating.
        by_basis: dict[Basis, list[int]] = {}
        for source in helpful:
            by_basis.setdefault(self.basis[source], []).append(source)
        basis = max(by_basis, key=lambda each: sum(contributions[s] for s in by_basis[each]))
        first = by_basis[basis][0]
        strong = (
            source
            for source in by_basis[basis]
            if contributions[source] >= SECOND_SHARE * contributions[first]
            and self.by_side(source) == self.by_side(first)
        )
        return basis, self.shelf.series.unrelated(strong, 2)
