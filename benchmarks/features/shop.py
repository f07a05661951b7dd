"""The operator's API, with the catalogue's raters as customers."""

import random
import time
from collections.abc import Callable
from typing import Any

from benchmarks.features.chats import serving
from benchmarks.features.inputs import Size, Timings
from tests.support.person import Person
from tests.support.shop import KEY, Operator

BATCH, CARDS = 500, 6


def timed(size: Size, rounds: int) -> Timings:
    chance = random.Random(0)
    raters, items = list(size.catalogue.dataset.ratings.people), list(size.catalogue.items.ids)
    with serving(size, RATHER_OPERATOR_KEY=KEY) as server:
        operator = Operator(server)
        for customer in chance.sample(raters, rounds):
            purchases = [
                (f"{customer}-{number}", who, chance.choice(items), "purchase")
                for number, who in enumerate([customer, *chance.choices(raters, k=BATCH)])
            ]
            for name, call in _calls(operator, customer, purchases).items():
                started = time.perf_counter()
                assert call(), name
                yield name, "Call", time.perf_counter() - started


def _calls(operator: Operator, customer: str, purchases: list[Any]) -> dict[str, Callable[[], Any]]:
    person = Person(operator.server, operator.token_for(customer))
    person.say("/start")
    return {
        "A session": lambda: operator.token_for(customer),
        "An event": lambda: operator.post(purchases[0])["taken"],
        f"{BATCH} events": lambda: len(operator.post(*purchases[1:])["taken"]) == BATCH,
        "A customer's list": lambda: len(operator.recommended(customer)) == CARDS,
        "A customer's answer in chat": lambda: person.press("Left")["progress"]["step"] == 2,
        "Erasing, with learning again": lambda: operator.erase(customer) is None,
    }
