"""The list of six."""

from collections.abc import Callable
from itertools import product
from typing import cast

from actions.core import filters, picks
from actions.core.occasion import is_family
from actions.core.screens import open_screen, steers
from actions.core.state import Entry, Screen
from actions.core.turn import Turn, TurnAction
from recommender import Item, Steer
from recommender.context.company import FAMILY_AGE

LIST_LENGTH = 6
STEERS_KEPT = 12  # each is replayed for every list, and the bounds stop moving long before
OPPOSITES = {"better_known", "hidden_gems"}
MEASURES: dict[Steer, Callable[[Item], float]] = {
    "better_known": lambda item: item.fame,
    "hidden_gems": lambda item: -item.fame,
    "better_rated": lambda item: item.mean_rating,
}


class ActionRecommend(TurnAction):
    """The best there are now, even if some were shown before."""

    is_brief = True

    def act(self, turn: Turn) -> None:
        if not _is_left_to_a_feature(turn):
            _show_list(turn, "recommendations", _best(turn, without=[]))


class ActionRecommendMore(TurnAction):
    is_brief = True

    def act(self, turn: Turn) -> None:
        if not _is_left_to_a_feature(turn):
            shown = turn.conversation.shown
            heading = "more_recommendations" if shown else "recommendations"
            _show_list(turn, heading, _best(turn, without=shown))


class ActionSteer(TurnAction):
    def act(self, turn: Turn) -> None:
        if _is_left_to_a_feature(turn):
            return
        if turn.intent not in steers(turn):
            turn.say("lacks_ratings")
            _show_list(turn, "recommendations", _best(turn, without=[]))
            return
        state, steer = turn.conversation.quiz, cast(Steer, turn.intent)
        before, screen = state.steer, turn.screen
        current = screen.entries if screen and screen.kind == "recommendations" else []
        kept = [each for each in before if {each, steer} != OPPOSITES]
        turn.log("steer", towards=steer)
        # Cards are repeated only if nothing new lies that way, even a step further.
        for without, steps in product((turn.conversation.shown, []), (1, 2)):
            state.steer = [*kept, *[steer] * steps][-STEERS_KEPT:]
            entries = _best(turn, without)
            if entries and (not current or _reach(turn, entries) > _reach(turn, current)):
                _show_list(turn, steer, entries)
                return
        state.steer = before
        _show_list(turn, "no_further", current)


def _is_left_to_a_feature(turn: Turn) -> bool:
    return any(feature.recommend(turn) for feature in turn.features)


def _length(turn: Turn) -> int:
    return turn.conversation.quiz.length or (1 if turn.in_a_hurry else LIST_LENGTH)


def _best(turn: Turn, without: list[str]) -> list[Entry]:
    turn.conversation.quiz.listed = list(without)
    return picks.shortlist(turn, picks.current_quiz(turn), _length(turn), exclude=without)


def _reach(turn: Turn, entries: list[Entry]) -> float:
    """How far a list lies in the direction that the person asks for."""
    items = [turn.catalogue.item(entry.id) for entry in entries if entry.id in turn.catalogue]
    measure = MEASURES[cast(Steer, turn.intent)]
    return sum(map(measure, items)) / max(len(items), 1)


def _show_list(turn: Turn, heading: str, entries: list[Entry]) -> None:
    conversation = turn.conversation
    repeats = [entry for entry in entries if entry.id in conversation.shown]
    lines = _introduction(turn, heading) if entries else [_why_empty(turn)]
    before = turn.screen
    renewed = before is not None and before.kind == "recommendations" and before.outdated
    staying = [entry for entry in repeats if before and renewed and entry.id in before.listed]
    repeats = [entry for entry in repeats if entry not in staying]
    if staying and heading != "no_further":
        response = "all_stay" if staying == entries else "some_stay"
        lines.append(turn.words.text(response, count=len(staying)))
    if repeats and heading != "no_further":
        title = turn.catalogue.item(repeats[0].id).title
        response = "repeats" if len(repeats) > 1 else "one_repeat"
        lines.append(turn.words.text(response, title=title, count=len(repeats)))
        for entry in repeats:
            entry.badge = turn.words.text("badge_repeat")
    screen = Screen(kind="recommendations", text="\n".join(lines), entries=entries)
    conversation.quiz.listed += screen.listed
    conversation.shown += [item for item in screen.listed if item not in conversation.shown]
    open_screen(turn, screen)


def _introduction(turn: Turn, heading: str) -> list[str]:
    for_company, is_guess = f"{heading}_{turn.survey.get('company')}", _is_a_guess(turn)
    if heading != "no_further" and _length(turn) == 1:
        heading = "one_pick"
    elif heading == "recommendations" and _is_for_a_wish(turn):
        return [turn.words.text("wished")]
    elif heading == "recommendations" and is_guess and turn.conversation.quiz.answers:
        return [turn.words.text("learnt_little")]
    elif for_company in turn.words and _can_promise(turn):
        heading = for_company
    elif heading == "recommendations" and is_guess:
        return [turn.words.text("first_guess")]
    return [turn.words.text(each) for each in (heading, *["still_guessing"] * is_guess)]


def _can_promise(turn: Turn) -> bool:
    """A list is said to suit a family only while their age limit holds."""
    age = turn.conversation.filters.min_age
    return not is_family(turn.survey) or (age is not None and age <= FAMILY_AGE)


def _is_for_a_wish(turn: Turn) -> bool:
    """Whether something is asked for, and no question has had a say in it yet."""
    return not (turn.conversation.filters.only_excludes or turn.conversation.quiz.answers)


def _is_a_guess(turn: Turn) -> bool:
    """Whether nothing has been picked or asked for, and nothing is known to be liked."""
    answers = turn.conversation.quiz.answers
    if turn.visit.isolated or _is_for_a_wish(turn) or any(answer.picked for answer in answers):
        return False
    liked, _ = picks.liked_and_disliked(turn)
    return not liked


def _why_empty(turn: Turn) -> str:
    chosen = turn.conversation.filters
    response = "nothing_left_filtered" if chosen else "nothing_left"
    return filters.advice(turn, chosen) or turn.words.text(
        response, filters=filters.describe(turn, chosen)
    )
