"""Words that tell two sides of a question apart, and words for what items have in common."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

from recommender.data.items import Item, decade
from recommender.data.keywords import is_telling, kind_of, spelt

MOST_WORDS = 3
FORMATS = {"imax"}  # filed as a genre by MovieLens, but no kind of story
# How vaguely each describes an item, on the scale of a keyword's place among its keywords.
MAKER, GENRE, FREE_TAG, SETTING, ACTOR, DECADE = 2.5, 4, 5, 3, 9, 12
UNSAID = 0.3  # the resemblance of items of which the catalogue says nothing


def telling_words(side: Sequence[Item], other: Sequence[Item]) -> tuple[str, ...]:
    """Labels that most of `side` has, and at least twice as often as `other`."""
    here, there = ([_labels(item) for item in items] for items in (side, other))
    lead, vagueness = {}, {}
    for word, count in Counter(chain(*here)).items():
        if (share := count / len(here)) <= 0.5:
            continue
        ours = [labels[word] for labels in here if word in labels]
        theirs = sum(word in labels for labels in there) / len(there)
        if share >= 2 * theirs:
            lead[word], vagueness[word] = share - theirs, sum(ours) / len(ours)
    words = sorted(lead, key=lambda word: (vagueness[word] - DECADE * lead[word], word))
    return tuple(w[0].upper() + w[1:] if kind_of(w) else w for w in _distinct(words)[:MOST_WORDS])


def shared_words(items: Sequence[Item]) -> tuple[str, ...]:
    """What describes all of them best: a mood if there is one, and a kind or a person."""
    common, genres = _common(items), items[0].genres
    words = _distinct(sorted(common, key=lambda word: (common[word], word)))
    moods = [word for word in words if kind_of(word) == "mood"]
    people = [word for word in words if word in {credit.name for credit in items[0].people}]
    kinds = [word for word in words if word not in moods + people[1:]]
    if kinds and kinds[0] not in genres:  # "drama" adds nothing to "Stanley Kubrick"
        kinds = [word for word in kinds if word not in genres]
    kinds = [word.lower() if word in genres else word for word in kinds]
    return (*moods[:1], *kinds[:2])[:2] if kinds else tuple(moods[:2])


def resemblance(item: Item, other: Item) -> float:
    """How plain it is that they are alike. For items with keywords, genres alone are too little."""
    common = _common([item, other])
    described = all(any(map(kind_of, each.tags)) for each in (item, other))
    if described and common.keys() <= {*item.genres}:
        return 0
    return UNSAID + sum(1 / (1 + vagueness) for vagueness in common.values())


def _common(items: Sequence[Item]) -> dict[str, float]:
    """The labels that all have, apart from a decade, each with its mean vagueness."""
    labels = [_labels(item) for item in items]
    return {
        word: sum(own[word] for own in labels) / len(labels)
        for word in labels[0]
        if all(own.get(word, DECADE) < DECADE for own in labels)
    }


@lru_cache(maxsize=4096)
def _labels(item: Item) -> dict[str, float]:
    """Each with its vagueness."""
    genres = {genre.casefold() for genre in item.genres}
    labels: dict[str, float] = {decade(item.year): DECADE} if item.year else {}
    labels |= {
        credit.name: ACTOR if credit.role == "actor" else MAKER for credit in item.people[:6]
    }
    for place, tag in enumerate(item.tags):
        if tag.casefold() not in genres:
            kind = kind_of(tag)
            labels[spelt(tag)] = min(
                place + {None: FREE_TAG, "setting": SETTING}.get(kind, 0), ACTOR
            )
    labels |= dict.fromkeys(item.genres, GENRE)
    return {word: vagueness for word, vagueness in labels.items() if is_telling(word)}


def _distinct(words: Iterable[str]) -> tuple[str, ...]:
    """Without "Horror" beside "body horror", or "romantic" beside "Romance"."""
    kept: list[str] = []
    stems: set[str] = set()
    for word in words:
        if stems.isdisjoint(own := {part[:5] for part in word.casefold().split() if len(part) > 3}):
            kept.append(word)
            stems |= own
    return tuple(kept)
