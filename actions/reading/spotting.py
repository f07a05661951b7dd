"""Finding titles in a sentence. The catalogue proposes them, and the words around them decide.

The more a name looks like ordinary talk, the more it needs: "Gattaca" counts anywhere, "Heat"
where a title is expected, and "Her" only if it is also written like one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, takewhile

from actions.reading import english
from actions.reading.fitting import Fitting
from actions.reading.lexicon import word_set
from actions.reading.words import (
    CONTENT,
    JUDGEMENTS,
    LINKS,
    LISTING,
    PUNCTUATION,
    VERBS,
    WISHES,
    Kind,
    Phrase,
    Word,
)
from recommender.titles import Fit, Match, Titles, plain_words

LONGEST_TITLE, LONGEST_MISSPELT = 14, 8  # words
MOST_MISSPELT = 60  # such look-ups are the slow ones
MOST_NAMESAKES = 12
# "Shawshank" stands for a title. "Mars" is too short for that, and "New York" is in too many.
LETTERS_IN_PART, MOST_SHARING = 6, 4
WELL_KNOWN, FAMOUS = 3000, 1300  # among this many best-known items
# How many letters longer a worse fit must be to win.
HANDICAP = {Fit.PART: 1, Fit.ONE_SLIP: 3, Fit.TWO_SLIPS: 6, Fit.LOOSE: 4}

INTRODUCERS = VERBS | {Kind.SEEN, Kind.SIMILAR, Kind.ABOUT, Kind.EXAMPLE}
_PRONOUNS, _PAST = word_set(english.PRONOUNS), word_set(english.PAST)
_NEGATED_IS = word_set(english.NEGATED_IS)
_VERB_ENDINGS = (english.PAST_ENDING, english.THIRD_PERSON_ENDING)
_OPENERS = LINKS | {Kind.THINK, Kind.GOOD, Kind.BAD}
_PREAMBLE = {Kind.NOUN, Kind.FILLER, Kind.ALSO, Kind.FINE, Kind.YEARS, Kind.OLD, Kind.NEW, Kind.ARTICLE}
_CONTINUATIONS = CONTENT | {Kind.NOUN, Kind.GENRE, Kind.MOOD}
_PADDING = {Kind.FILLER, Kind.NOT, Kind.ARTICLE, Kind.ALSO, Kind.TOO, Kind.IS}
_EDGE = Phrase(Kind.STOP, (Word(".", 0, 0),))


@dataclass(frozen=True)
class Span:
    """Some words in a row, and what surrounds them."""

    words: Sequence[Word]  # of the whole message
    phrases: Sequence[Phrase]  # the one that each word is part of, if none is a title
    start: int
    end: int

    @property
    def own(self) -> Sequence[Word]:
        return self.words[self.start : self.end]

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.own if word.text not in PUNCTUATION)

    @cached_property
    def kinds(self) -> list[Kind]:
        return [phrase.kind for phrase in self.phrases[self.start : self.end]]

    @property
    def content(self) -> int:
        return sum(kind in CONTENT for kind in self.kinds)

    def at(self, index: int) -> Phrase:
        return self.phrases[index] if 0 <= index < len(self.phrases) else _EDGE

    @property
    def before(self) -> Phrase:
        return self.at(self.start - 1)

    @property
    def after(self) -> Phrase:
        return self.at(self.end)

    @property
    def splits_a_phrase(self) -> bool:
        return self.before is self.at(self.start) or self.after is self.at(self.end - 1)

    @property
    def numbered(self) -> bool:
        return self.after.kind is Kind.PLACE and self.after.text.isdigit()

    @property
    def year(self) -> int | None:
        """As in "King Kong (2005)", "the 2005 King Kong" and "King Kong from 2005"."""
        for phrase in (self.after, self.before):
            if phrase.kind is Kind.YEARS and phrase.value.low == phrase.value.high:
                named = phrase.words[0].text != english.WHEN and not self.splits_a_phrase
                return int(phrase.value.low) if named else None
        return None

    @property
    def marked(self) -> bool:
        """Written as a title: with capitals, in quotes, with a year, or as "the film X"."""
        capitals = self.own[0].capital or self.own[-1].capital
        quoted = self.own[0].quoted and self.own[-1].quoted
        called = self.before.kind is Kind.NOUN and self.at(self.start - 2).text == english.THE
        return capitals or quoted or called or self.year is not None

    @cached_property
    def cue(self) -> Phrase | None:
        """What makes a title likely here: "loved X", "my favourite is X" or "X was great"."""
        if self.after.kind in _CONTINUATIONS and len(self.own) == 1:
            return None
        passed = {Kind.NOUN, Kind.YEARS, Kind.OLD, Kind.NEW, Kind.COLON, Kind.PLACE, Kind.IS}
        earlier = [*reversed(self.phrases[: self.start]), _EDGE]
        lead = next(p for p in earlier if p.kind not in passed and p.text != english.THE)
        if lead.kind in INTRODUCERS | {Kind.LIFT}:
            return lead
        if lead.kind in JUDGEMENTS and self.before.kind in (Kind.IS, Kind.COLON):
            return self.before
        return self.after if self._is_subject() else None

    def _is_subject(self) -> bool:
        earlier = takewhile(lambda p: p.kind not in _OPENERS, reversed(self.phrases[: self.start]))
        if self.before.kind is not Kind.IS and any(p.kind not in _PREAMBLE for p in earlier):
            return False
        if Kind.RARE not in self.kinds and not _may_follow_a_subject(self.after, self.content):
            return False
        later = [*self.phrases[self.end :], _EDGE]
        remark = next(p for p in later if p.kind not in _PADDING and p.text not in "?:")
        if self.after.kind is Kind.IS:
            return remark.kind in JUDGEMENTS | WISHES | {Kind.FINE}
        return remark.kind in JUDGEMENTS | VERBS


def _may_follow_a_subject(phrase: Phrase, content: int) -> bool:
    """So that "Up sucked" and "Heat: great" are about films, and "always good" is not."""
    if phrase.kind in (Kind.GOOD, Kind.BAD):
        return content > 0 or phrase.words[0].text.endswith(_VERB_ENDINGS)
    if phrase.kind is Kind.FILLER:
        return False
    return phrase.kind in (Kind.IS, Kind.STARS) or content > 0 or phrase.text in _NEGATED_IS


@dataclass(frozen=True)
class Candidate:
    span: Span
    matches: list[Match]

    @property
    def fit(self) -> Fit:
        return self.matches[0].fit

    @property
    def score(self) -> int:
        return len(self.span.text.replace(" ", "")) - HANDICAP.get(self.fit, 0)

    def convinces(self, *, listed: bool) -> bool:
        """Whether these words are meant as a title. `listed` is for those next to another."""
        span, rank = self.span, min(match.rank for match in self.matches)
        alone = len(span.own) == sum(word.text not in PUNCTUATION for word in span.words)
        expected = span.cue is not None or listed or (span.numbered and span.content > 0)
        rare, size = Kind.RARE in span.kinds, len(span.text.split())
        if self.fit > Fit.SHORT:
            return self._near_enough(rank, expected or alone)
        if span.content == 0:
            return self._despite_no_content(rank, expected, listed)
        if span.splits_a_phrase and size < 3:
            return False
        if size > 1 and (rare or span.content > 1 or size > 2):
            return rank < WELL_KNOWN or expected or span.marked or (rare and alone)
        if size > 1 and rank < FAMOUS and set(span.kinds) <= _CONTINUATIONS:
            return True  # "Star Wars", "Toy Story"
        if len(span.text) == 1 and not span.marked:
            return False
        in_a_row = span.after.kind in _CONTINUATIONS or span.before.kind is Kind.COMMON
        if not rare and (in_a_row or not self._same_article()):
            return False
        if rank < WELL_KNOWN:
            return expected or alone or span.marked or (rare and span.after.kind is not Kind.NOUN)
        past = span.cue and (span.cue.text in _PAST or span.cue.text.endswith(english.PAST_ENDING))
        return (expected and span.marked) or (rare and bool(past or listed or alone))

    def _despite_no_content(self, rank: int, expected: bool, listed: bool) -> bool:
        """For names such as "Up", "Yes Man", "Scary Movie" and "As Good as It Gets"."""
        span = self.span
        if span.splits_a_phrase or not self._same_article():
            return False
        if len(span.own) > 3 and rank < WELL_KNOWN:
            return True
        if not expected or span.after.kind in {Kind.ARTICLE, Kind.IT, Kind.THEM, Kind.OTHERS}:
            return False
        if span.text in _PRONOUNS:
            if span.kinds[0] is not Kind.FILLER:  # "It" is too often just a slip of the shift key
                return span.year is not None or span.own[0].quoted
            return span.marked or span.after.kind is Kind.IS or listed
        named = span.kinds[-1] is not Kind.YEARS and WISHES | {Kind.PLACE} >= set(span.kinds)
        named &= not (span.marked and len(span.own) > 1)  # "Love Story"
        if named or span.after.kind in WISHES - {Kind.YEARS}:
            return False
        if span.cue is None:  # in a list, where "yes" and "more" are mostly not titles
            return span.marked or (rank < FAMOUS and span.after.kind in LINKS | {Kind.IS})
        return rank < WELL_KNOWN or (span.marked and len(span.own) > 1)

    def _near_enough(self, rank: int, expected: bool) -> bool:
        span = self.span
        rare, size = Kind.RARE in span.kinds, len(span.text.split())
        if span.splits_a_phrase or not (rare or span.content > 1 or (span.content and size > 3)):
            return False
        if self.fit is Fit.INITIALS:
            return rank < FAMOUS and expected and size == 1
        if self.fit in (Fit.PART, Fit.LOOSE):
            edges = span.kinds[span.own[0].text == english.THE], span.kinds[-1]
            full_words = span.content > 1 and len(span.own[-1].text) > 2
            telling = set(edges) <= CONTENT | WISHES and (self.fit is Fit.PART or full_words)
            telling &= len(self.matches) <= MOST_SHARING and len(span.text) >= LETTERS_IN_PART
            return rank < FAMOUS and telling and (expected or (rare and span.content > 1))
        if span.content == 1 and size < 3:  # nobody gets the first letter wrong
            initials = {word[0] for m in self.matches for word in plain_words(m.item.title)}
            return rank < WELL_KNOWN and expected and span.own[-1].text[0] in initials
        if rank < WELL_KNOWN:
            return expected or rare
        return expected and rare and self.fit is Fit.ONE_SLIP

    def _same_article(self) -> bool:
        """Whether a typed article is the title's own: "the heat" is mostly about the weather."""
        first = self.span.own[0].text
        return self.span.kinds[0] is not Kind.ARTICLE or any(
            match.item.title.lower().startswith(f"{first} ") for match in self.matches
        )


def spot_titles(words: Sequence[Word], phrases: Sequence[Phrase], titles: Titles) -> list[Phrase]:
    """The titles among `words`, in order. `phrases` is how the words read without any."""
    by_word = [phrase for phrase in phrases for _ in phrase.words]
    spans = list(_spans(words, by_word))
    candidates = [found for span in spans if (found := _look_up(span, titles, Fit.INITIALS))]
    named = {
        index
        for each in _choose(candidates)
        if each.fit <= Fit.SHORT
        for index in range(each.span.start, each.span.end)
    }
    spelt = {(each.span.start, each.span.end) for each in candidates if each.fit <= Fit.SHORT}
    doubtful = (s for s in spans if (s.start, s.end) not in spelt and _may_be_misspelt(s, named))
    for span in islice(doubtful, MOST_MISSPELT):
        if found := _look_up(span, titles, Fit.LOOSE, unless=(Fit.PART, Fit.INITIALS)):
            candidates.append(found)
    return [_as_phrase(each) for each in _joined(_choose(candidates))]


def _spans(words: Sequence[Word], phrases: Sequence[Phrase]) -> Iterator[Span]:
    edges = [index for index, word in enumerate(words) if word.text.isalnum()]
    for at, start in enumerate(edges):
        for last in edges[at : at + LONGEST_TITLE]:
            yield Span(words, phrases, start, last + 1)


def _may_be_misspelt(span: Span, named: set[int]) -> bool:
    if len(span.own) > LONGEST_MISSPELT or {span.before.kind, span.after.kind} & {Kind.RARE}:
        return False
    inside = set(span.kinds)
    free = any(span.at(i).kind in CONTENT for i in range(span.start, span.end) if i not in named)
    plausible = Kind.RARE in inside or span.cue is not None or span.before.kind in LINKS
    clause = span.kinds[0] in INTRODUCERS | LINKS | {Kind.IS} or span.kinds[-1] in LINKS | {Kind.IS}
    return free and plausible and not (clause or inside & {Kind.STOP, Kind.BUT, Kind.COMMA})


def _look_up(
    span: Span, titles: Titles, worst: Fit, unless: Sequence[Fit] = ()
) -> Candidate | None:
    if span.content == 0:
        worst = Fit.SHORT if len(span.own) > 2 else Fit.WHOLE
    elif LISTING & set(span.kinds):  # "Alien and Aliens" is not one title, loosely
        worst = min(worst, Fit.TWO_SLIPS)
    matches = [m for m in titles.matches(span.text, MOST_NAMESAKES, worst) if m.fit not in unless]
    if any(
        word.text in PUNCTUATION for word in span.own
    ):  # "Monsters, Inc.", "Alien: Resurrection"
        matches = [m for m in matches if not m.item.title.replace(" ", "").isalnum()]
    matches = [m for m in matches if m.fit <= max(matches[0].fit, Fit.SHORT)]
    return Candidate(span, matches) if matches else None


def _choose(candidates: list[Candidate]) -> list[Candidate]:
    """Those that convince, the longer where two overlap. Each may vouch for its neighbours."""
    ranked = sorted(candidates, key=lambda each: (-each.score, each.fit))
    chosen: list[Candidate] = []
    for _ in ranked:
        vouching, chosen, taken = [each.span for each in chosen], [], set[int]()
        for each in ranked:
            covers = range(each.span.start, each.span.end)
            if taken.isdisjoint(covers) and each.convinces(listed=_is_listed(each.span, vouching)):
                chosen.append(each)
                taken.update(covers)
        if [each.span for each in chosen] == vouching:
            break
    whole = [each for each in chosen if not _is_part_of_a_name(each.span, taken)]
    return sorted(whole, key=lambda each: each.span.start)


def _joined(chosen: list[Candidate]) -> list[Candidate]:
    """A series and one of its parts are one title, as in "LOTR: Two Towers"."""
    joined: list[Candidate] = []
    for each in chosen:
        if joined and _are_adjacent(first := joined[-1], each):
            items = {match.item for match in first.matches}
            if both := [match for match in each.matches if match.item in items]:
                joined[-1] = Candidate(replace(first.span, end=each.span.end), both)
                continue
        joined.append(each)
    return joined


def _are_adjacent(first: Candidate, second: Candidate) -> bool:
    between = first.span.phrases[first.span.end : second.span.start]
    return all(phrase.kind in (Kind.COLON, Kind.PLACE, Kind.ARTICLE) for phrase in between)


def _is_listed(span: Span, others: list[Span]) -> bool:
    joining = LISTING | {Kind.BUT, Kind.NOT, Kind.THAN, Kind.ALSO, Kind.YEARS}
    if span.after.kind in _CONTINUATIONS and len(span.own) == 1:
        return False
    for other in others:
        between = span.phrases[min(span.end, other.end) : max(span.start, other.start)]
        if between and all(phrase.kind in joining for phrase in between):
            return True
    return False


def _is_part_of_a_name(span: Span, taken: set[int]) -> bool:
    """As "Jack" is of "Jack Nicholson"."""
    for index in {span.start - 1, span.end} - taken:
        neighbour = span.at(index)
        capital = neighbour.kind is Kind.COMMON and neighbour.words[0].capital
        if (capital or neighbour.kind is Kind.RARE) and (index == span.end or len(span.own) == 1):
            return True
    return False


def _as_phrase(candidate: Candidate) -> Phrase:
    span, matches = candidate.span, candidate.matches
    if span.numbered:  # a sequel that is not here
        return Phrase(Kind.UNKNOWN, (*span.own, *span.after.words))
    if span.year is not None:
        dated = [m for m in matches if m.item.year in (None, span.year)]
        matches = dated or [m for m in matches if abs((m.item.year or 0) - span.year) == 1]
        if not matches:
            return Phrase(Kind.UNKNOWN, tuple(span.own))
    if span.own[0].text == english.THE:
        with_article = [m for m in matches if m.item.title.lower() == span.text]
        matches = with_article if len({m.fit for m in matches}) == 1 and with_article else matches
    fitting = Fitting.of(matches)
    if span.before.kind in (Kind.OLD, Kind.NEW):
        fitting = replace(fitting, likely=fitting.by_age(oldest=span.before.kind is Kind.OLD))
    return Phrase(Kind.TITLE, tuple(span.own), fitting)
