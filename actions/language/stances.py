"""Whether a phrase is meant as a wish, and whether it is wanted or to be avoided."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from actions.language import english
from actions.language.clauses import Clause, asking, faults_the_list
from actions.language.lexicon import is_daily, word_set
from actions.language.scope import continues_a_list, denied
from actions.language.titles.candidates import PROPER
from actions.language.words import (
    CONTENT,
    JUDGEMENTS,
    NAMES,
    NEGATIONS,
    REQUESTS,
    TARGETS,
    VAGUE,
    VERBS,
    WISHES,
    Kind,
    Phrase,
    plain_text,
)

Stance = Literal["want", "avoid", "allow", "lift"]

_REQUESTS = VERBS | REQUESTS | {Kind.LIFT}
_YOU, _OBJECTS = word_set(english.YOU), word_set(english.OBJECTS)
_EXCLAIMS, _AT = word_set(english.EXCLAIMS), word_set(english.AT)
_HABITS = word_set(english.HABITS)
_HEARSAY, _OPPOSITE = word_set(english.HEARSAY), word_set(english.OPPOSITE)
_STARRING = word_set(english.STARRING)
_MATTER = {Kind.GENRE, Kind.MOOD, Kind.THEME, Kind.PERSON}
_CIRCUMSTANCES = {Kind.MINUTES, Kind.YEARS, Kind.PRICE, Kind.LANGUAGE}


class Wish(NamedTuple):
    phrase: Phrase
    stance: Stance
    clause: Clause


def wishes_in(clauses: Sequence[Clause], *, asks: bool) -> Iterator[Wish]:
    """`asks` tells that the message asks for suggestions in so many words."""
    previous: Stance | None = None
    refused, asked = denied(clauses), asking(clauses)
    for at, clause in enumerate(clauses):
        inherited = previous if continues_a_list(clauses, at) else None
        previous = "avoid" if clause.phrases[-1] in refused else inherited  # "no rain or horror"
        for phrase in clause.all(WISHES):
            given = phrase.kind is Kind.CLEAR or inherited or _is_given(clauses, phrase, asks)
            if given or _is_wish(clauses, at, phrase, asked[at]):
                previous = inherited or _stance(clauses, at, phrase, phrase in refused)
                flipped = phrase.text in _OPPOSITE and previous in ("want", "avoid")
                opposite: Stance = "avoid" if previous == "want" else "want"
                yield Wish(phrase, opposite if flipped else previous, clause)


def _is_given(clauses: Sequence[Clause], phrase: Phrase, asks: bool) -> bool:
    """An age, a price or a service counts anywhere in a request: "we have Hulu, any ideas?"."""
    if phrase.kind not in (Kind.AGE, Kind.PRICE, Kind.SERVICE):
        return False
    if not any(each.has(TARGETS) for each in clauses):
        told = any(each.has({Kind.ME, Kind.OTHERS}) for each in clauses)  # "I got it for $5"
        bare_price = phrase.kind is Kind.PRICE and not told
        return asks or phrase.kind is Kind.AGE or bare_price or any(asking(clauses))
    questioned = any(each.has(NAMES) and each.phrases[0].kind is Kind.IS for each in clauses)
    return not questioned and (asks or any(asking(clauses)))


def _is_bare(clause: Clause) -> bool:
    return not clause.has(_REQUESTS | NEGATIONS | TARGETS | CONTENT | {Kind.IS, Kind.ME, Kind.FINE})


def _is_wish(clauses: Sequence[Clause], at: int, phrase: Phrase, in_request: bool) -> bool:
    """As "something funny" is, and "Airplane was funny" and "you're funny" are not."""
    clause, lead = clauses[at], clauses[at].before(phrase)
    asked = clause.has(_REQUESTS - VERBS)
    if lead.has({Kind.SEEN}) and not lead.has({Kind.WANT, Kind.SOME, Kind.NOTHING, Kind.MAYBE}):
        return (
            phrase.kind is Kind.GENRE and lead.says(_HABITS) and (lead.has(NEGATIONS) or in_request)
        )
    if lead.has({Kind.LIFT}) and lead.has(CONTENT):
        return False  # "delete my chat history"
    if phrase.text in PROPER and lead.has(VERBS) and not (asked or clause.has({Kind.NOUN})):
        return False  # "I love New York"
    if phrase.kind is Kind.MINUTES and phrase.value.low is not None and phrase.value.low <= 0:
        return False  # "give me five minutes"
    if phrase.kind is Kind.SERVICE or (phrase.kind is Kind.STEER and lead.has({Kind.IS})):
        return len(clause.all(WISHES)) > 1
    if _names_the_audience(clauses, clause, phrase) or faults_the_list(clause):
        return True
    if not asked and _is_only_talk(clause, phrase):
        return False
    if clause.has(TARGETS - {Kind.IT} if lead.has(VERBS) and not lead.has(TARGETS) else TARGETS):
        compared = clause.has({Kind.SIMILAR, Kind.BLEND})
        if not (compared or lead.has(_REQUESTS - VERBS)) or _dates_a_title(clause, phrase):
            return False
    if lead.has({Kind.THAN}):
        return False
    if phrase.kind in VAGUE:
        after = clause.after(phrase).phrases[:1]
        describes = any(p.kind in WISHES | {Kind.NOUN} for p in after)
        refused = lead.has(NEGATIONS | {Kind.TOO, Kind.LIFT})
        if any(p.kind in CONTENT for p in after) or not (describes or in_request or refused):
            return len(clause.all({Kind.FILLER})) == len(clause.phrases) - 1 and not at
    if asked or lead.has(VERBS) or (in_request and not lead.has({Kind.IS})):
        return True
    remarks = any(each.has(NAMES) for each in clauses[:at])
    if remarks and (
        phrase.kind in (Kind.MOOD, Kind.THEME, Kind.STEER, Kind.PERSON)
        or clause.has({Kind.GOOD, Kind.BAD})
    ):
        wishing = clauses[at - 1].has(_REQUESTS - VERBS) or lead.has(NEGATIONS)
        return wishing and not clause.has({Kind.IS, Kind.GOOD, Kind.BAD})
    if clause.has({Kind.NOUN}) or len(clause.all(WISHES)) > 1:
        return True
    if phrase.kind is not Kind.GENRE and lead.has({Kind.IS, Kind.OTHERS, Kind.MAYBE}):
        return False
    return not clause.has(CONTENT) or (phrase.kind is Kind.GENRE and not clause.has({Kind.IS}))


def _names_the_audience(clauses: Sequence[Clause], clause: Clause, phrase: Phrase) -> bool:
    """In "it is for my 6 year old", "it" is what is being looked for."""
    lead = clause.before(phrase)
    if phrase.kind is not Kind.AGE or not lead.says({english.FOR}) or clause.asks:
        return False
    kinds = [each.kind for each in lead.phrases if each.kind not in (Kind.IS, Kind.FILLER)]
    return kinds == [Kind.IT] and not any(each.has(NAMES) for each in clauses)


def _is_only_talk(clause: Clause, phrase: Phrase) -> bool:
    """Whether a clause that asks for nothing has the word for some other reason than taste."""
    lead, rest = clause.before(phrase), clause.after(phrase)
    if lead.says(_HEARSAY) or (lead.has({Kind.OTHERS}) and lead.has({Kind.THINK})):
        return rest.has(JUDGEMENTS)  # "people say westerns are dull"
    if lead.has(VERBS) or rest.has(JUDGEMENTS | VERBS):
        return lead.says(_YOU) and not lead.has({Kind.ME})  # "do you like horror?"
    if any(a.text in _EXCLAIMS and b.kind is Kind.ARTICLE for a, b in pairwise(lead.phrases[-2:])):
        return True  # "what a horror"
    if lead.has({Kind.OTHERS}) and lead.has({Kind.IS}) and not lead.says(_YOU):
        return lead.phrases[-1].kind is Kind.ARTICLE  # "my boss is a horror"
    beside = next((p for p in rest.phrases if p.text not in _AT | {english.THE}), phrase)
    acts = any(  # "westerns baffle me" may mean anything
        (b.text in _OBJECTS or b.kind is Kind.OTHERS) and a.kind in CONTENT
        for a, b in pairwise([p for p in rest.phrases if p.kind is not Kind.NOUN][:2])
    )
    daily = beside.kind is Kind.COMMON and is_daily(beside.text) and beside.text != english.NIGHT
    return acts or (daily and lead.has({Kind.FILLER, Kind.ME}))  # "so much drama at work"


def _dates_a_title(clause: Clause, phrase: Phrase) -> bool:
    at = clause.phrases.index(phrase)
    beside = any(each.kind in NAMES for each in clause.phrases[max(at - 1, 0) : at + 2])
    one_year = phrase.kind is Kind.YEARS and phrase.value.low == phrase.value.high
    return beside and (one_year or phrase.kind in VAGUE)


def _stance(clauses: Sequence[Clause], at: int, phrase: Phrase, refused: bool) -> Stance:
    clause = clauses[at]
    while _is_bare(clause) and at + 1 < len(clauses) and _shares_its_remark(clauses[at + 1]):
        at += 1
        clause, phrase = clauses[at], clauses[at].all(WISHES)[0]
    if _is_bare(clause) and at + 1 < len(clauses) and _is_a_groan(clauses[at + 1]):
        return "avoid"
    lead = clause.before(phrase)
    if _follows_an_exception(clauses, lead, phrase):
        return "want"
    # What follows counts where it is said of the wish: "horror is not my thing".
    rest = clause.after(phrase)
    refusals = rest.all(NEGATIONS)  # unless it is said of something else: "a comedy with no X"
    of_another = any(rest.after(each).has(WISHES | CONTENT | NAMES) for each in refusals)
    scope = lead if lead.has(_REQUESTS | NEGATIONS) or of_another else clause
    negated = scope.has(NEGATIONS)
    if scope.has({Kind.LIFT}):
        return "lift"
    if scope.has({Kind.DISLIKE}) or (scope.has({Kind.BAD}) and not lead.has({Kind.BAD})):
        return "allow" if negated else "avoid"
    if refused or negated or (lead.has({Kind.TOO}) and not lead.has(_REQUESTS)):
        return "avoid"
    fine = [p for p in scope.all({Kind.FINE}) if p is not clause.phrases[0] or len(p.text) > 4]
    return "allow" if any(p.text != english.MIDDLING for p in fine) else "want"


def _follows_an_exception(clauses: Sequence[Clause], lead: Clause, phrase: Phrase) -> bool:
    """In "a comedy without X under two hours", the length is the comedy's, and is wanted."""
    refusals = lead.all(NEGATIONS | {Kind.DISLIKE, Kind.BAD, Kind.LIFT})
    if len(refusals) != 1 or not (rest := lead.after(refusals[0])).has(_MATTER):
        return False
    said = [each for clause in clauses for each in clause.phrases]
    if not re.search(english.LACKING, plain_text(said[: said.index(refusals[0]) + 1])):
        return False
    joins = bool({rest.phrases[-1].text, phrase.words[0].text} & _STARRING)
    return phrase.kind in _CIRCUMSTANCES or (phrase.kind is Kind.PERSON and joins)


def _is_a_groan(clause: Clause) -> bool:
    """As in "romance, yuck" and "horror? hate it"."""
    kinds = {p.kind for p in clause.phrases} - {Kind.ME, Kind.IT, Kind.THEM, Kind.IS, Kind.FILLER}
    return kinds in ({Kind.BAD}, {Kind.DISLIKE})


def _shares_its_remark(clause: Clause) -> bool:
    """As in "war and horror are not my thing"."""
    wishes = clause.all(WISHES)
    subject = wishes and not clause.before(wishes[0]).has(_REQUESTS | NEGATIONS | {Kind.ME})
    return clause.link in (Kind.AND, Kind.OR) and bool(subject)
