"""Taking a message's wishes into the request that stands, and saying what cannot be done."""

from collections import defaultdict
from dataclasses import replace
from statistics import median
from typing import Any

import numpy as np

from actions.core.state import Note
from actions.core.turn import Turn
from actions.language import Kind
from actions.language.wishes import SUBJECT, Wishes
from actions.taste import undo
from recommender import Filters

NEWER_BY = 10  # years after an item, or half the time since if that is less
SHORTER_BY = 15  # minutes
MOST_PARTS = 12  # of each kind in a request, the latest


def take_up(turn: Turn, note: Note, wishes: Wishes, like: list[str], unlike: list[str]) -> None:
    before, quiz = turn.conversation.filters, turn.conversation.quiz
    wishes = replace(wishes, wanted=wishes.wanted.merged(Filters(like=like, unlike=unlike)))
    for shift in wishes.shifts:
        before = _shifted(turn, wishes, before, shift)
    after = _with_room(turn, wishes.applied_to(before), wishes.wanted)
    lists: dict[str, Any] = {
        k: v[-MOST_PARTS:] for k, v in vars(after).items() if isinstance(v, tuple)
    }
    if wishes.wanted or wishes.lifted or wishes.cleared:
        undo.change_filters(turn, note, replace(after, **lists))
    new_subject = not wishes.refines and any(getattr(wishes.wanted, name) for name in SUBJECT)
    if new_subject or () in wishes.cleared:  # steering stands among the filters of a list
        quiz.steer = []
    quiz.steer = [*quiz.steer, *wishes.steers][-MOST_PARTS:]
    if wishes.asks:
        quiz.length = wishes.count


def own_up(turn: Turn, wishes: Wishes) -> None:
    """Name each part of the message that cannot be honoured."""
    by_lack = defaultdict(list)
    for lack, words in wishes.unmet:
        by_lack[lack].append(words)
    for lack, said in by_lack.items():
        turn.say(f"lacks_{lack}", name=turn.words.text("comma").join(dict.fromkeys(said)))


def _shifted(turn: Turn, wishes: Wishes, before: Filters, shift: Kind) -> Filters:
    """Make "newer" count from the item that is named, and from the list that is open."""
    name = "year" if shift in (Kind.NEW, Kind.OLD) else "minutes"
    way = 1 if shift in (Kind.NEW, Kind.LONG) else -1
    bound, other = (f"{name}_min", f"{name}_max")[::way]
    items, request = turn.catalogue.items, wishes.applied_to(before)
    values = getattr(items.facets, name)

    def known(ids: list[str]) -> list[float]:
        return [value for value in values[items.ids.positions(ids)].tolist() if not np.isnan(value)]

    marks = []
    for value in known(list(request.like)):
        furthest = np.nanmax(values * way) - value * way
        gap = min(NEWER_BY, furthest / 2) if name == "year" else SHORTER_BY
        marks.append(value + way * max(gap, 1))
    goes_on = wishes.refines or not any(getattr(wishes.wanted, each) for each in SUBJECT)
    if goes_on and turn.screen and turn.screen.kind == "recommendations":
        marks += [median(listed) + way] if (listed := known(turn.screen.listed)) else []
        marks += [limit + way] if (limit := getattr(before, other)) else []
    if not marks:
        return before
    bounds: dict[str, Any] = {bound: round(max(mark * way for mark in marks)) * way}
    wishes.wanted = replace(wishes.wanted, **bounds)
    return before.without(Filters(**{other: getattr(before, other)}))


def _with_room(turn: Turn, request: Filters, wanted: Filters) -> Filters:
    """Earlier wishes give way where nothing would fit. What is to be avoided never does."""
    catalogue = turn.catalogue
    if catalogue.count(request) or not catalogue.count(wanted):
        return request
    earlier = [part for part in request.without(wanted).parts() if not part.only_excludes]
    for part in sorted(earlier, key=catalogue.count):
        request = request if catalogue.count(request) else request.without(part)
    return request
