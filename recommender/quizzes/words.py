"""Words that tell the two sides of a question apart."""

from collections import Counter
from collections.abc import Sequence

from recommender.catalogue.items import Item

MOST_WORDS = 3
FORMATS = {"imax"}  # filed as a genre by MovieLens, but no kind of story


def telling_words(side: Sequence[Item], other: Sequence[Item]) -> tuple[str, ...]:
    """Genres and tags that half of `side` or more has, and at least twice as often as `other`."""
    here, there = _shares(side), _shares(other)
    spelling = {word.lower(): word for item in side for word in item.tags + item.genres}
    telling = [word for word in here if here[word] >= max(0.5, 2 * there.get(word, 0))]
    telling.sort(key=lambda word: there.get(word, 0) - here[word])
    return tuple(spelling[word] for word in telling[:MOST_WORDS])


def _shares(side: Sequence[Item]) -> dict[str, float]:
    counts = Counter(
        word for item in side for word in dict.fromkeys(map(str.lower, item.genres + item.tags))
    )
    return {word: count / len(side) for word, count in counts.items() if word not in FORMATS}
