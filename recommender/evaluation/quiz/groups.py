"""Newcomers who choose together. Each member is scored on their own hidden likes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from recommender.arrays import Floats, Integers, Mask
from recommender.data.scale import LIKED_STARS
from recommender.evaluation.estimates import Estimate, mean, ratio, share
from recommender.evaluation.metrics import TOP, ndcg
from recommender.evaluation.quiz.baselines import MOST_LIKED
from recommender.evaluation.quiz.newcomers import Newcomer, Split
from recommender.quizzes.base import Quiz
from recommender.quizzes.group import Group
from recommender.quizzes.shortlist import USUAL_LENGTH

SIZES = (2, 4)
SHORTLIST, RANKING, OWN_LIST = "group shortlist", "group ranking", "one member's own list"
HATED_STARS = 2.0  # and under
# Groups that share a member are not independent, so people are mixed only within small circles,
# and the intervals count circles.
CIRCLE, SHUFFLES = 8, 3

Member = tuple[Newcomer, Quiz[Any]]


@dataclass(frozen=True)
class GroupScore:
    ndcg: Estimate | None
    against_most_liked: Estimate | None
    against_own_list: Estimate | None


@dataclass(frozen=True)
class GroupQuality:
    size: int
    groups: int
    name: str
    mean_member: GroupScore
    least_happy: GroupScore
    hated: Estimate | None  # the share of listed items that some member is known to hate


@dataclass(frozen=True)
class RoomQuality:
    """Six cards with nothing struck. docs/develop/evaluation.md defines each measure."""

    size: int
    name: str
    finds: Estimate | None
    against_most_liked: Estimate | None
    least_served: Estimate | None
    joint: Estimate | None
    known: float
    famous: float


class GroupTally:
    def __init__(self, size: int) -> None:
        self.size, self.groups = size, 0
        self._circles: defaultdict[str, list[Floats]] = defaultdict(list)

    def add(
        self,
        split: Split,
        circle: Sequence[Member],
        most_liked: Integers,
        rng: np.random.Generator,
    ) -> None:
        """Form groups within one circle, whose members have each taken their quiz."""
        scores = defaultdict(list)
        for group in _groups(circle, self.size, rng):
            judged = judge_group(split, group, most_liked)
            self.groups += bool(judged)
            for name, score in judged.items():
                scores[name].append(score)
        for name, rows in scores.items():
            self._circles[name].append(np.mean(rows, axis=0))

    def qualities(self) -> list[GroupQuality]:
        columns = {name: np.transpose(rows) for name, rows in self._circles.items()}

        def score(name: str, column: int) -> GroupScore:
            ours, *rivals = (columns[each][column] for each in (name, MOST_LIKED, OWN_LIST))
            return GroupScore(share(mean(ours)), *(ratio(ours, rival) for rival in rivals))

        return [
            GroupQuality(
                self.size, self.groups, name, score(name, 0), score(name, 1), share(mean(hated))
            )
            for name, (_, _, hated) in columns.items()
        ]


class RoomTally:
    """What a room is shown. Striking what the members know would let famous titles cost nothing."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._circles: defaultdict[str, list[Floats]] = defaultdict(list)

    def add(
        self,
        members: Sequence[Member],
        most_liked: Integers,
        famous: Mask,
        rng: np.random.Generator,
    ) -> None:
        for start in range(0, len(members), CIRCLE):
            scores = defaultdict(list)
            for room in _groups(members[start : start + CIRCLE], self.size, rng):
                people, quizzes = zip(*room, strict=True)
                picks = Group(quizzes).shortlist(USUAL_LENGTH)
                shortlist = quizzes[0].shelf.items.ids.positions(pick.item.id for pick in picks)
                for name, cards in (SHORTLIST, shortlist), (MOST_LIKED, most_liked.tolist()):
                    scores[name].append(judge_room(people, cards[:USUAL_LENGTH], famous))
            for name, rows in scores.items():
                self._circles[name].append(np.mean(rows, axis=0))

    def qualities(self) -> list[RoomQuality]:
        columns = {name: np.transpose(rows) for name, rows in self._circles.items()}
        return [
            RoomQuality(
                self.size,
                name,
                mean(finds),
                ratio(finds, columns[MOST_LIKED][0]),
                mean(least),
                mean(joint),
                float(known.mean()),
                float(famous.mean()),
            )
            for name, (finds, least, joint, known, famous) in columns.items()
        ]


def _groups(
    circle: Sequence[Member], size: int, rng: np.random.Generator
) -> Iterator[list[Member]]:
    for _ in range(SHUFFLES):
        order = rng.permutation(len(circle))[: len(circle) // size * size]
        for group in order.reshape(-1, size):
            yield [circle[member] for member in group]


def judge_room(people: Sequence[Newcomer], cards: list[int], famous: Mask) -> tuple[float, ...]:
    """The mean member's finds, the least served one's, joint finds, and shares known and famous."""
    earlier = np.array([[person.known.get(card, 0) for card in cards] for person in people])
    finds = np.array([np.isin(cards, person.likes) for person in people])
    joint = finds.any(axis=0) & ((finds | (earlier >= LIKED_STARS)).sum(axis=0) > 1)
    each, shown = finds.sum(axis=1), max(len(cards), 1)
    known = np.count_nonzero(earlier) / len(people)
    return each.mean(), each.min(), joint.sum(), known / shown, famous[cards].sum() / shown


def judge_group(
    split: Split, members: Sequence[Member], most_liked: Integers
) -> dict[str, tuple[float, float, float]]:
    """For each list: the mean member's nDCG, the least happy one's, and the share hated.

    What any member knew is struck. A member who is left with no like to find does not count.
    """
    people, quizzes = zip(*members, strict=True)
    struck = split.mask([item for person in people for item in person.known])
    wanted = [likes for person in people if (likes := split.mask(person.likes) & ~struck).any()]
    if not wanted:
        return {}
    hated = split.mask(
        [item for person in people for item, stars in person.hidden.items() if stars <= HATED_STARS]
    )
    group, ids = Group(quizzes), split.train.items
    exclude = [ids[item] for item in np.flatnonzero(struck).tolist()]
    lists = {
        SHORTLIST: ids.positions(pick.item.id for pick in group.shortlist(TOP, exclude=exclude)),
        RANKING: ids.positions(item.id for item in group.recommend(TOP, exclude)),
        OWN_LIST: quizzes[0].ranking(),
        MOST_LIKED: most_liked,
    }
    scores = {}
    for name, ranked in lists.items():
        listed = np.array(ranked, int)[~struck[ranked]][:TOP]
        each = [ndcg(listed, likes) for likes in wanted]
        scores[name] = float(np.mean(each)), min(each), float(hated[listed].sum() / TOP)
    return scores
