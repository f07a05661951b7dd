"""Filters in words, and the buttons that lift them and whatever else shapes a list."""

import json
from textwrap import shorten

from actions.core.replies import Button, payload
from actions.core.turn import Turn, TurnAction
from recommender import Filters
from recommender.prices import money

AREA = "area"
ALTERNATIVES = "any_genres", "any_people", "languages"
LONGEST_PART = 60  # characters


class ActionLiftFilter(TurnAction):
    def act(self, turn: Turn) -> None:
        conversation = turn.conversation
        if steer := turn.entity("steer"):
            name = _steer_name(turn, steer)
            conversation.quiz.steer = [each for each in conversation.quiz.steer if each != steer]
        elif scene := turn.entity("scene"):
            name = turn.words.text(f"scene_{scene}")
            turn.set_survey({k: answer for k, answer in turn.survey.items() if answer != scene})
            conversation.area = None if scene == AREA else conversation.area
        else:
            part = Filters(**json.loads(turn.entity("filter") or "{}"))
            name = describe(turn, part)
            set_filters(turn, conversation.filters.without(part))
        turn.say("filter_lifted", filter=name)
        turn.renew_screen()


def set_filters(turn: Turn, filters: Filters) -> None:
    turn.conversation.filters = filters
    turn.log("filters", **vars(filters))


def describe(turn: Turn, filters: Filters) -> str:
    named: dict[object, list[str]] = {}
    for part in filters.parts():  # alternatives stand together
        among = next((name for name in ALTERNATIVES if getattr(part, name)), part)
        named.setdefault(among, []).append(_describe_part(turn, part))
    return turn.words.text("comma").join(map(turn.words.text("or").join, named.values()))


def advice(turn: Turn, filters: Filters) -> str | None:
    """Which filter to lift, if nothing fits them all."""
    if filters and (blocking := turn.catalogue.blocking(filters)):
        values = {"filters": describe(turn, filters), "filter": describe(turn, blocking)}
        return turn.words.text("nothing_fits", **values)
    return None


def lift_button(turn: Turn, part: Filters, pressed: str) -> Button:
    return _chip(turn, describe(turn, part), pressed)


def _chip(turn: Turn, label: str, pressed: str) -> Button:
    title = turn.words.text("lift_filter", filter=label)
    return Button(title=title, label=label, role="filter", payload=pressed)


def lift_buttons(turn: Turn) -> list[Button]:
    """One for each of the conversation's filters, with any that blocks all results first."""
    filters = turn.conversation.filters
    parts = filters.parts() if filters else []
    blocking = turn.catalogue.blocking(filters) if len(parts) > 1 else None
    return [
        lift_button(turn, part, payload("lift_filter", filter=json.dumps(part.given)))
        for part in sorted(parts, key=lambda part: part != blocking)
    ]


def influence_buttons(turn: Turn) -> list[Button]:
    """One for everything else that shapes a list: the occasion, and steering."""
    scene = [*turn.survey.values(), *([AREA] if turn.conversation.area else [])]
    return [
        *(
            _chip(turn, turn.words.text(f"scene_{each}"), payload("lift_filter", scene=each))
            for each in scene
            if f"scene_{each}" in turn.words
        ),
        *(
            _chip(turn, _steer_name(turn, steer), payload("lift_filter", steer=steer))
            for steer in dict.fromkeys(turn.conversation.quiz.steer)
        ),
    ]


def _steer_name(turn: Turn, steer: str) -> str:
    return next((button.title for button in turn.words.labels(steer)), steer)


def _describe_prices(turn: Turn, low: float | None, high: float | None) -> str:
    bounds = "max" if low is None else "min" if high is None else "range"
    least, most = (money(amount or 0, turn.catalogue.currency) for amount in (low, high))
    return turn.words.text(f"filter_price_{bounds}", low=least, high=most)


def _describe_part(turn: Turn, part: Filters) -> str:
    wanted = *part.genres, *part.any_genres, *part.people, *part.any_people, *part.tags
    if names := (*wanted, *part.themes):
        return shorten(names[0], LONGEST_PART, placeholder="…")
    if part.languages or part.not_languages:
        response = "filter_language" if part.languages else "filter_not_language"
        return turn.words.text(response, name=(*part.languages, *part.not_languages)[0])
    for id_ in (*part.like, *part.unlike):
        title = turn.catalogue.item(id_).title if id_ in turn.catalogue else id_
        return turn.words.text("filter_like" if part.like else "filter_unlike", title=title)
    if part.min_age is not None:
        return turn.words.text("filter_age", age=part.min_age)
    if names := (*part.not_genres, *part.not_people, *part.not_decades):
        return turn.words.text("filter_not", genre=names[0])
    if part.not_themes:
        name = shorten(part.not_themes[0], LONGEST_PART, placeholder="…")
        return turn.words.text("filter_not_theme", name=name)
    if (part.price_min, part.price_max) != (None, None):
        return _describe_prices(turn, part.price_min, part.price_max)
    low, high, what = part.year_min, part.year_max, "year"
    if low is None and high is None:
        low, high, what = part.minutes_min, part.minutes_max, "minutes"
    elif low == high:
        return turn.words.text("filter_year", low=low)
    elif low and low % 10 == 0 and high == low + 9:
        return turn.words.text("filter_decade", low=low)
    bounds = "max" if low is None else "min" if high is None else "range"
    return turn.words.text(f"filter_{what}_{bounds}", low=low, high=high)
