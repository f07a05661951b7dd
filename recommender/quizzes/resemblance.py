"""What items have in common, as a person would see it, and whether that is enough to mention."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from recommender.data.items import Item
from recommender.data.keywords import BROAD, FAINT, is_telling, kind_of, said, spelt

Part = Literal["mood", "form", "genre", "theme", "maker", "studio", "tag", "faint"]

# What a label in common is worth. A form, theme or tag is worth less the later it is listed.
WORTH: dict[Part, float] = {
    "form": 1, "theme": 1, "tag": 0.6, "maker": 1, "studio": 0.5,
    "mood": 0.3, "genre": 0.2, "faint": 0.1,
}  # fmt: skip
FALL = 0.2
LEADING = 4  # a setting this early among an item's keywords is what the item is about
DEFINING = 0.6  # a label worth this much says what both items are
ASIDE = 0.5  # a form worth less says less of them than their genre
PLAIN, PLAIN_UNDEFINED = 1.05, 1.5  # what two must share in all, with a defining label and without
DESCRIBED = 3  # known keywords; fewer may be among a catalogue's own tags by chance
MOST_WORDS = 3
_IMPLIED = {"funny": "comedy", "scary": "horror", "romantic": "romance"}


class Label(NamedTuple):
    part: Part
    worth: float


def resemblance(item: Item, other: Item) -> float:
    """How much they have in common; 0 if their keywords show that they are not plainly alike."""
    common = _common([item, other]).values()
    total = sum(label.worth for label in common)
    if not can_compare(item, other):
        return total
    defined = any(label.worth >= DEFINING for label in common)
    has_kind = any(label.part in ("form", "genre") for label in common)
    has_kind |= not (item.genres and other.genres)
    return total if has_kind and total >= (PLAIN if defined else PLAIN_UNDEFINED) else 0


def can_compare(item: Item, other: Item) -> bool:
    """Whether the catalogue says enough of both to show that they are not alike."""
    return all(sum(map(bool, map(kind_of, each.tags))) >= DESCRIBED for each in (item, other))


def shared_words(items: Sequence[Item]) -> tuple[str, ...]:
    """What defines all of them: how they feel, what they are and are about, and who made them."""
    common = _common(items)
    best: dict[Part, list[str]] = {part: [] for part in WORTH}
    for word in sorted(common, key=lambda word: -common[word].worth):
        best[common[word].part].append(word)
    genres = sorted(best["genre"], key=lambda word: BROAD.get(word.casefold(), -1))
    forms = best["form"]
    if genres and forms and common[forms[0]].worth < ASIDE:
        forms = []
    kind = (forms + genres)[:1]
    moods = [word for word in best["mood"] if not _repeats(word, kind)]
    themes = [word for word in best["theme"] if not _repeats(word, kind)]
    # A card's own maker says nothing of its kind, but a maker in common is a likeness.
    sources = (best["studio"] + best["maker"])[:1] if len(items) > 1 else best["studio"][:1]
    words = [*moods[:1], *kind, *themes[:1], *best["tag"][:2], *sources]
    if words == genres[:1]:
        return tuple(genres[:2])
    if len(words) > MOST_WORDS:  # the least telling goes, but never what the item is
        spare = sorted(set(words) - set(kind), key=lambda w: (common[w].worth, -words.index(w)))
        words = [word for word in words if word not in spare[: len(words) - MOST_WORDS]]
    return tuple(words)


def part_of(word: str, item: Item) -> Part:
    """The part that one of the item's `shared_words` plays in a phrase."""
    return _labels(item).get(word, Label("tag", 0)).part


def _repeats(word: str, kind: list[str]) -> bool:
    """As "dark" does beside "dark comedy", or "funny" beside "comedy"."""
    stems = {part[:5] for each in kind for part in said(each).casefold().split()}
    return _IMPLIED.get(word, word.casefold())[:5].strip() in stems


def _common(items: Sequence[Item]) -> dict[str, Label]:
    """In the first item's order, each with its mean worth."""
    first, *others = map(_labels, items)
    common = {}
    for word in sorted(set(first).intersection(*others), key=list(first).index):
        own = [first[word], *(labels[word] for labels in others)]
        part = max(own, key=lambda each: each.worth).part
        common[word] = Label(part, sum(each.worth for each in own) / len(own))
    return common


@lru_cache(maxsize=4096)
def _labels(item: Item) -> dict[str, Label]:
    genres = {genre.casefold() for genre in item.genres}
    labels = {name: Label("maker", WORTH["maker"]) for name in item.makers}
    for place, tag in enumerate(item.tags):
        if tag.casefold() not in genres and is_telling(tag):
            part = _part(tag, place)
            fall = FALL if part in ("form", "theme", "tag") else 0
            labels.setdefault(spelt(tag), Label(part, WORTH[part] / (1 + fall * place)))
    return labels | {
        each: Label("genre", WORTH["genre"]) for each in item.genres if is_telling(each)
    }


def _part(tag: str, place: int) -> Part:
    kind = kind_of(tag)
    if tag.casefold() in BROAD:
        return "genre"
    if tag.casefold() in FAINT or kind == "warning":
        return "faint"
    if kind == "setting":
        return "theme" if place < LEADING else "faint"
    return kind or "tag"
