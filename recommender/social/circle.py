"""One person's friends, as a quiz uses them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.arrays import Floats, Integers
from recommender.data.texts import Vocabulary
from recommender.social.crowd import SIGNALS, Pool
from recommender.social.friend import Friend
from recommender.social.opinions import Opinions
from recommender.social.society import Society
from recommender.social.weights import JUDGED, USUAL, shares

ANSWERS_TO_HALVE, RATINGS_TO_HALVE = 15, 30
CLEARLY = 0.1  # of an item's usual chance


def stretch(scores: Floats, newcomer: Floats) -> float:
    """How far someone's scores have outgrown a newcomer's. Friends must keep up to be heard."""
    return max(1.0, _lead(scores) / (_lead(newcomer) or np.inf))


def say(answers: int, ratings: int) -> float:
    """How much friends still count, beside what the person has said themselves."""
    return 1 / (1 + answers / ANSWERS_TO_HALVE + ratings / RATINGS_TO_HALVE)


@dataclass(frozen=True, eq=False)
class Circle:
    """The chance of liking an item is `everyone` times its `usual` one, plus what friends add."""

    usual: Floats
    everyone: float
    added: Floats
    sharing: dict[str, Opinions]  # by id: the friends who may be named, and for what

    @classmethod
    def of(cls, society: Society, ids: Vocabulary, friends: Iterable[Friend | str]) -> Self | None:
        """From `Friend`s, the guests, and the ids of raters. None if nothing is known of any."""
        guests, raters = _apart(friends, society.people)
        if not guests and not len(raters):
            return None
        crowd = society.crowd
        pool = _with_guests(crowd.pool(raters), guests, society, ids)
        if not pool.size:
            return None
        # What was learnt from the catalogue's links says nothing of friendships made elsewhere.
        weights = shares(pool.size) @ (society.weights if len(raters) else USUAL)
        added = np.zeros(len(ids))
        has_taste = pool.warmth.max() > 0  # dislikes alone speak for nothing else
        for name, weight in zip(SIGNALS[1:], weights[1:], strict=True):
            if weight and (has_taste or name not in ("taste", "lookalikes")):
                added += weight * crowd.signal(name, pool)
        # Friends change what is at the top, not how sure a thing the top is.
        scale = _head(crowd.liked) / (_head(weights[0] * crowd.liked + added) or 1)
        sharing = {society.people[rater]: _opinions(society, rater) for rater in raters.tolist()}
        sharing |= {guest.id: guest.opinions(ids).rated() for guest in guests if guest.shares}
        return cls(crowd.liked, float(scale * weights[0]), scale * added, sharing)

    def shift(self, newcomer: Floats) -> Floats:
        """What to add to the scores of a method that gives `newcomer` when it knows nothing."""
        return self.unit(newcomer) * self.added - (1 - self.everyone) * newcomer

    def unit(self, newcomer: Floats) -> float:
        """The score that such a method gives for a chance of 1."""
        return (_lead(newcomer) or 1) / (_lead(self.usual) or 1)

    def lift(self, item: int) -> float:
        """How much likelier the friends make it that the person likes `item`, if clearly."""
        lift = float(self.added[item] - max(1 - self.everyone, 0) * self.usual[item])
        return lift if lift > CLEARLY * self.usual[item] else 0

    def lovers(self, item: int) -> tuple[str, ...]:
        return tuple(id_ for id_, opinions in self.sharing.items() if opinions.loves(item))


def _apart(friends: Iterable[Friend | str], people: Vocabulary) -> tuple[list[Friend], Integers]:
    """The guests who are not turned off, and the known raters. Nobody counts twice."""
    if isinstance(friends, str | Friend):
        raise ValueError(f"Expected a list of friends, not the single {friends!r}.")
    friends = list(friends)
    guests = {friend.id: friend for friend in friends if isinstance(friend, Friend)}
    raters = people.positions(friend for friend in friends if not isinstance(friend, Friend))
    return [guest for guest in guests.values() if guest.weight], np.unique(np.array(raters, int))


def _with_guests(pool: Pool, guests: list[Friend], society: Society, ids: Vocabulary) -> Pool:
    """A guest who does not share counts as the usual member of their kind."""
    crowd, kinds = society.crowd, society.kinds
    size, total = pool.size, pool.size * pool.warmth
    of_kind = np.zeros(len(kinds.centres))
    for guest in guests:
        opinions = guest.opinions(ids)
        if guest.shares and len(opinions.items):
            voice = crowd.voice(len(opinions.items))
            total[opinions.items] += guest.weight * voice * opinions.warmth
            size += guest.weight
        elif (kind := kinds.of(crowd, opinions)) is not None:
            of_kind[kind] += guest.weight
            size += guest.weight
    total[crowd.known] += of_kind @ kinds.warmth
    return Pool(size, total / (size or 1), pool.raters)


def _opinions(society: Society, rater: int) -> Opinions:
    rows = society.crowd.warmth
    span = rows.span(rater)
    return Opinions(rows.columns[span], rows.values[span], np.full(rows.lengths[rater], np.nan))


def _top(values: Floats) -> Floats:
    """The highest values, the least of them first."""
    depth = min(JUDGED, len(values))
    return np.partition(values, -depth)[-depth:]


def _head(chances: Floats) -> float:
    """How many hits the top of a ranking can expect."""
    return float(_top(chances).clip(0).sum())


def _lead(scores: Floats) -> float:
    """How far the top of a ranking stands out."""
    top = _top(scores)
    return float(top.mean() - top[0])
