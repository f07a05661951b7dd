"""What is known of a person's taste."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self, TypeVar

import sqlalchemy as sa
from pydantic import GetCoreSchemaHandler
from pydantic_core.core_schema import no_info_after_validator_function

from storage.person.friends import Friendship
from storage.tables import now

T = TypeVar("T")

LIKED_STARS = 4
DISLIKED_STARS = 2
FEW_CHANGES = 100


@dataclass(frozen=True)
class Judgement:
    """The stars that an item got in one context."""

    conversation: str
    context: dict[str, str]
    stars: float


def judgements_in(stored: list[dict[str, Any]]) -> tuple[Judgement, ...]:
    return tuple(Judgement(**each) for each in stored)


@dataclass(frozen=True)
class Opinion:
    """What a person said of one item: stars of five, a plain like or dislike, both, or neither."""

    stars: float | None = None
    likes: bool | None = None
    seen: bool = False
    saved: bool = False  # on their watchlist
    # When the stars or the like were given. Saving a new opinion fills it in.
    judged_at: datetime | None = field(default=None, compare=False)
    judgements: tuple[Judgement, ...] = field(default=(), compare=False)  # the latest last

    def __bool__(self) -> bool:
        return self.known or self.saved

    @property
    def known(self) -> bool:
        return self.seen or self.judged

    @property
    def judged(self) -> bool:
        return self.stars is not None or self.likes is not None

    @property
    def liked(self) -> bool:
        return self.likes is True or (self.stars is not None and self.stars >= LIKED_STARS)

    @property
    def disliked(self) -> bool:
        return self.likes is False or (self.stars is not None and self.stars <= DISLIKED_STARS)

    @classmethod
    def from_row(cls, row: sa.Row[Any]) -> Self:
        judgements = judgements_in(row.judgements)
        return cls(row.stars, row.likes, row.seen, row.saved, row.judged_at, judgements)

    def as_row(self) -> dict[str, Any]:
        return vars(self) | {"judgements": [vars(each) for each in self.judgements]}

    def over(self, older: "Opinion") -> "Opinion":
        """This opinion, with what it leaves unsaid taken from an older one.

        Stars say more than a like or a dislike, so they give way only to one that contradicts them.
        """
        judged, stars = self if self.judged else older, Opinion(older.stars)
        if self.stars is None and self.likes is not None:
            if older.liked if self.likes else older.disliked:
                judged = older
            elif stars.judged and not (stars.liked or stars.disliked):
                judged = replace(older, likes=self.likes, judged_at=self.judged_at)
        return replace(judged, seen=self.seen or older.seen, saved=self.saved or older.saved)


Test = Callable[[Opinion], object]


class Opinions(dict[str, Opinion]):
    """By item, the latest last. Many turns may share them, so they are never altered."""

    def __init__(self, opinions: Mapping[str, Opinion]) -> None:
        super().__init__(opinions)
        self._origin: Opinions | None = None
        self.since: frozenset[str] = frozenset()  # the items in which they differ from `origin`
        self._parts: dict[Test, dict[str, Opinion]] = {}
        self._derived: dict[object, Any] = {}

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: Any, handler: GetCoreSchemaHandler) -> Any:
        """A study keeps a profile in a slot."""
        return no_info_after_validator_function(cls, handler.generate_schema(dict[str, Opinion]))

    def __reduce__(self) -> tuple[Any, ...]:
        """What was derived stays in this process."""
        return Opinions, (dict(self),)

    @property
    def origin(self) -> "Opinions":
        """These opinions a few changes ago. What was derived from those need only be amended."""
        return self if self._origin is None else self._origin

    def that(self, test: Test) -> Mapping[str, Opinion]:
        """Those that pass. It is kept for each `test`, through changes too, so name that once."""
        if test not in self._parts:
            self._parts[test] = {item: each for item, each in self.items() if test(each)}
        return self._parts[test]

    def derive(self, work: Callable[[Self], T]) -> T:
        """`work(self)`, which is kept."""
        if work not in self._derived:
            self._derived[work] = work(self)
        result: T = self._derived[work]
        return result

    def changed(self, by_item: Mapping[str, Opinion]) -> "Opinions":
        """An empty opinion removes the one before."""
        new = Opinions(self)
        if len(since := self.since.union(by_item)) <= FEW_CHANGES:
            new._origin, new.since = self.origin, since
        new._parts = {test: part.copy() for test, part in self._parts.copy().items()}
        for test, part in ((bool, new), *new._parts.items()):
            for item, opinion in by_item.items():
                part.pop(item, None)
                if opinion and test(opinion):
                    part[item] = opinion
        return new


@dataclass(frozen=True)
class PastQuiz:
    answers: list[dict[str, Any]]
    context: dict[str, str]
    at: datetime = field(default_factory=now, compare=False)


@dataclass(frozen=True)
class Contextuality:
    """Which features of the context matter to the person, and a checksum of what shows it."""

    verdicts: dict[str, Any] = field(default_factory=dict)
    evidence: int = 0


@dataclass
class Profile:
    """What lasts from one conversation to the next, for one catalogue."""

    opinions: Opinions = field(default_factory=lambda: Opinions({}))
    last_context: dict[str, str] = field(default_factory=dict)
    quizzes: dict[str, PastQuiz] = field(default_factory=dict)  # by conversation, oldest first
    contextuality: Contextuality = field(default_factory=Contextuality)
    friendships: dict[str, Friendship] = field(default_factory=dict)  # by the other person
    # What the operator knows, such as purchases, which are seen. It is never saved as an opinion.
    record: dict[str, Opinion] = field(default_factory=dict)

    def change(self, by_item: Mapping[str, Opinion]) -> None:
        self.opinions = self.opinions.changed(by_item)

    @property
    def all_opinions(self) -> dict[str, Opinion]:
        """With the record. Where both have judged an item, the later stands."""
        merged = dict(self.record)
        for item, said in self.opinions.items():
            if (noted := merged.pop(item, None)) is None:
                merged[item] = said
            elif noted.judged_at and said.judged_at and noted.judged_at > said.judged_at:
                merged[item] = noted.over(said)
            else:
                merged[item] = said.over(noted)
        return merged

    def as_taste(self) -> "Profile":
        """For ranking, where a purchase counts as a like until the person says otherwise."""
        if not self.record:
            return self
        merged = self.all_opinions
        bought = [item for item in self.record if not merged[item].judged]
        merged |= {item: replace(merged[item], likes=True) for item in bought}
        return replace(self, opinions=Opinions(merged), record={})

    def only(self, items: list[str]) -> "Profile":
        """A newcomer's profile, but for the opinions of these items."""
        return Profile(Opinions({id_: self.opinions[id_] for id_ in items if id_ in self.opinions}))
