"""The names of a catalogue's items, indexed for look-up."""

import json
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cached_property
from itertools import chain, islice, takewhile
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from recommender.catalogue.items import Item, Items
from recommender.catalogue.titles import parse_title
from recommender.titles.spelling import key, plain_words, short_forms, title_words

LETTERS_FOR_SLIPS = (5, 9)  # a name of this many letters is known despite one slip, or two
FEWEST_INITIALS = 3
_YEAR_AT_END = re.compile(r"(.+?)[\s,(]+((?:18|19|20)\d\d)\)?\s*")


class Fit(IntEnum):
    """How a text fits a name, best first."""

    WHOLE = 0
    SHORT = 1  # "Empire Strikes Back", "Godfather 2"
    PART = 2  # some words in a row: "Shawshank"
    INITIALS = 3  # "LOTR"
    ONE_SLIP = 4
    TWO_SLIPS = 5
    LOOSE = 6  # every word is there, misspelt, unfinished or out of order


class Match(NamedTuple):
    item: Item
    fit: Fit
    rank: int  # how many items are better known


class Titles:
    """Items are held by rank, 0 for the most rated, so that every list is best known first."""

    def __init__(self, items: Items) -> None:
        self._items = items
        self._names: list[list[str]] = []  # by rank, each name's words between spaces
        self._years: list[int | None] = []
        self._whole: dict[str, list[int]] = defaultdict(list)
        self._short: dict[str, list[int]] = defaultdict(list)
        self._initials: dict[str, list[int]] = defaultdict(list)
        self._with_word: dict[str, list[int]] = defaultdict(list)
        for position in items.by_popularity.tolist():
            details = json.loads(items.details[position])
            names = [details.get("title") or items.ids[position], *details.get("other_names", ())]
            self._add(names, details.get("series"), details.get("year"))

    def exact(self, title: str, year: int | None = None) -> list[Item]:
        """Items that have this name, whatever its case, accents, punctuation and article.

        The article decides only between items that differ in nothing else: "Heat", "The Heat".
        """
        ranks = self._whole.get(key(title_words(title)), [])
        if not ranks:  # it may be filed as "Matrix, The" or "Mockingjay (The Hunger Games, #3)"
            title = parse_title(title).text
            ranks = self._whole.get(key(title_words(title)), [])
        items = [self._item(rank) for rank in ranks if year in (None, self._years[rank])]
        said = plain_words(title)
        return [item for item in items if plain_words(item.title) == said] or items

    def search(self, text: str, n: int) -> list[Item]:
        """The items that fit best, the better known first among equals. A year may follow."""
        found = self._ranks(text, Fit.LOOSE)
        if dated := _YEAR_AT_END.fullmatch(text):
            undated = list(self._ranks(dated[1], Fit.LOOSE))
            of_year = (each for each in undated if self._years[each[0]] == int(dated[2]))
            found = chain(self._ranks(text, Fit.SHORT), of_year, found, undated)
        return [match.item for match in self._first(found, n)]

    def matches(self, text: str, n: int, worst: Fit = Fit.LOOSE) -> list[Match]:
        """As `search`, with how each item fits. Up to `Fit.INITIALS` it takes microseconds."""
        return self._first(self._ranks(text, worst), n)

    def _add(self, names: list[str], series: str | None, year: int | None) -> None:
        rank = len(self._names)
        spelt = [words for words in map(title_words, names) if words]
        short = [words for name in names for words in short_forms(name)]
        if series:
            short.append(title_words(series))
        self._names.append([f" {' '.join(words)} " for words in spelt])
        self._years.append(year)
        initials = (
            key([word[0] for word in words])
            for words in spelt[:1] + short
            if len(words) >= FEWEST_INITIALS
        )
        for index, keys in (
            (self._whole, map(key, spelt)),
            (self._short, map(key, short)),
            (self._initials, initials),
            (self._with_word, chain.from_iterable(spelt)),
        ):
            for each in set(keys):
                index[each].append(rank)

    def _item(self, rank: int) -> Item:
        return self._items[self._items.by_popularity[rank]]

    def _first(self, found: Iterable[tuple[int, Fit]], n: int) -> list[Match]:
        best: dict[int, Fit] = {}
        for rank, fit in found:
            if len(best) >= n:
                break
            best.setdefault(rank, fit)
        return [Match(self._item(rank), fit, rank) for rank, fit in best.items()]

    def _ranks(self, text: str, worst: Fit) -> Iterator[tuple[int, Fit]]:
        words = title_words(text)
        for fit in Fit:
            if words and fit <= worst:
                yield from ((rank, fit) for rank in self._fitting(words, fit))

    def _fitting(self, words: list[str], fit: Fit) -> Iterable[int]:
        match fit:
            case Fit.WHOLE:
                return self._whole.get(key(words), [])
            case Fit.SHORT:
                first_part = self._whole.get(key(words[:-1]), []) if words[-1] == "1" else []
                return first_part + self._short.get(key(words), [])
            case Fit.PART:
                phrase = f" {' '.join(words)} "
                rarest = min((self._with_word.get(word, []) for word in words), key=len)
                return (r for r in rarest if any(phrase in name for name in self._names[r]))
            case Fit.INITIALS:
                return self._initials.get(key(words), [])
            case Fit.ONE_SLIP | Fit.TWO_SLIPS:
                return self._misspelt(key(words), slips=1 if fit is Fit.ONE_SLIP else 2)
            case Fit.LOOSE:
                return sorted(set.intersection(*map(self._with_word_like, words)))

    def _misspelt(self, name: str, slips: int) -> list[int]:
        if slips > _slips_allowed(name):
            return []
        lengths = range(len(name) - slips, len(name) + slips + 1)
        near = [
            other
            for length in lengths
            for other in _within(slips, name, self._keys_by_length.get(length, []))
            if _digits(other) == _digits(name)  # another number is another work
        ]
        indexes = (self._whole, self._short)
        return sorted({r for other in near for index in indexes for r in index.get(other, [])})

    def _with_word_like(self, word: str) -> set[int]:
        later = islice(self._vocabulary, bisect_left(self._vocabulary, word), None)
        like = [word]
        if word.isalpha():
            like += takewhile(lambda other: other.startswith(word), later)
            if word not in self._with_word:
                like += _within(_slips_allowed(word), word, self._vocabulary)
        return {rank for other in like for rank in self._with_word.get(other, [])}

    @cached_property
    def _vocabulary(self) -> list[str]:
        return sorted(self._with_word)

    @cached_property
    def _keys_by_length(self) -> dict[int, list[str]]:
        by_length = defaultdict(list)
        for name in self._whole.keys() | self._short.keys():
            by_length[len(name)].append(name)
        return by_length


def _slips_allowed(text: str) -> int:
    return sum(len(text) >= letters for letters in LETTERS_FOR_SLIPS)


def _within(slips: int, text: str, others: list[str]) -> list[str]:
    near = process.extract(text, others, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [other for other, _, _ in near]


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))
