"""What goes into and comes out of a quiz."""

from dataclasses import dataclass
from typing import Literal, Self, get_args

from recommender.data.items import Item
from recommender.data.texts import Vocabulary
from recommender.errors import check_one_of

Side = Literal["left", "right", "neither"]
Basis = Literal["picked", "rated", "earlier", "friends", "circle", "popular"]
SIDES = get_args(Side)


@dataclass(frozen=True)
class Question:
    left: tuple[Item, ...]
    right: tuple[Item, ...]
    left_words: tuple[str, ...] = ()
    right_words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answer:
    """A choice with the ids that were shown, so that its meaning never changes."""

    left: tuple[str, ...]
    right: tuple[str, ...]
    side: Side
    favourite: str | None = None

    def __post_init__(self) -> None:
        for name in ("left", "right"):
            if isinstance(ids := getattr(self, name), str):
                raise ValueError(f"An answer's {name} is a list of ids, not the text {ids!r}.")
            object.__setattr__(self, name, tuple(ids))  # JSON hands back lists
        check_one_of("side", self.side, SIDES)
        if self.favourite is not None and self.favourite not in self.chosen:
            raise ValueError(f"The favourite {self.favourite!r} is not on the side chosen.")

    @property
    def chosen(self) -> tuple[str, ...]:
        return {"left": self.left, "right": self.right}.get(self.side, ())

    @property
    def picked(self) -> tuple[str, ...]:
        """The item that decided it, or else the whole side chosen."""
        return self.chosen if self.favourite is None else (self.favourite,)

    @property
    def passed_over(self) -> tuple[str, ...]:
        """The side that lost. "Neither" has none, since it may only mean "I don't know these"."""
        return {"left": self.right, "right": self.left}.get(self.side, ())


@dataclass(frozen=True)
class Choice:
    """An answer as methods see it: positions in place of ids, and unknown items left out."""

    left: tuple[int, ...]
    right: tuple[int, ...]
    side: Side
    favourite: int | None
    picked: tuple[int, ...]
    passed_over: tuple[int, ...]

    @classmethod
    def of(cls, answer: Answer, ids: Vocabulary) -> Self:
        if not isinstance(answer, Answer):
            raise ValueError(f"Expected an Answer, not {answer!r}.")
        left, right, picked, passed_over = (
            tuple(ids.positions(group))
            for group in (answer.left, answer.right, answer.picked, answer.passed_over)
        )
        favourite = None if answer.favourite is None else ids.position.get(answer.favourite)
        return cls(left, right, answer.side, favourite, picked, passed_over)

    @property
    def shown(self) -> tuple[int, ...]:
        return self.left + self.right

    @property
    def tapped(self) -> tuple[int, ...]:
        """The one item that the person pointed at, if there was one."""
        return self.picked if len(self.picked) == 1 else ()


@dataclass(frozen=True)
class Pick:
    """One card of a shortlist, with what earned it its place."""

    item: Item
    because: tuple[Item, ...]
    basis: Basis
    find: bool
    friends: tuple[str, ...] = ()  # the ids of those who loved it, and share their ratings
    words: tuple[str, ...] = ()  # what the item shares with `because`; or without any, what it is
    by_side: bool = False  # `because` was on a side that they chose, and was not singled out
