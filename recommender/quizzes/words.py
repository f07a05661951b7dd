"""Words that tell two sides of a question apart."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

from recommender.data.items import Item, decade
from recommender.data.keywords import SECTIONS, Kind, is_telling, kind_of, spelt

MOST_WORDS = 3
FORMATS = {"imax"}  # filed as a genre by MovieLens, but no kind of story
# How vaguely each describes an item, on the scale of a keyword's place among its keywords.
MAKER, GENRE, ACTOR, DECADE = 2.5, 4, 9, 12
LESS_APT: dict[Kind | None, int] = {"theme": 2, "setting": 3, None: 5}  # added to that place


def telling_words(side: Sequence[Item], other: Sequence[Item]) -> tuple[str, ...]:
    """Labels that all of `side` has, or else most, and at least twice as often as `other`."""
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
    true_of_all = [word for word in words if all(word in labels for labels in here)]
    if any(vagueness[word] < DECADE for word in true_of_all):
        words = true_of_all
    return tuple(w[0].upper() + w[1:] if kind_of(w) else w for w in _distinct(words)[:MOST_WORDS])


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
            later = 0 if tag.casefold() in SECTIONS else place + LESS_APT.get(kind_of(tag), 0)
            labels[spelt(tag)] = min(later, ACTOR)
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
