"""Bulky values that Rasa would only carry back: it is given a number in their place."""

from collections.abc import Callable, Collection
from typing import Any

from bot.rasa.worker import Frame

NUMBER = "claim_check"


class ClaimChecks:
    """For one turn: the values of these `slots`, and the cards and buttons of actions' replies."""

    def __init__(self, slots: Collection[str]) -> None:
        self._slots = slots
        self._held: list[Any] = []

    def events_to_rasa(self, events: list[Frame]) -> list[Frame]:
        return self._with_values(self._hold, events)

    def result_to_rasa(self, result: Frame) -> Frame:
        responses = [
            {"custom": self._hold(each)} if each["custom"] and not each["response"] else each
            for each in result["responses"]
        ]
        return {"events": self.events_to_rasa(result["events"]), "responses": responses}

    def call_from_rasa(self, call: Frame) -> Frame:
        slots = {name: self._claim(v, v) for name, v in call["tracker"]["slots"].items()}
        return call | {"tracker": call["tracker"] | {"slots": slots}}

    def end_from_rasa(self, end: Frame) -> Frame:
        said = [self._claim(each.get("custom"), each) for each in end["utterances"]]
        tracker = self._with_values(lambda value: self._claim(value, value), end["tracker"])
        return end | {"tracker": tracker, "utterances": said}

    def _with_values(self, change: Callable[[Any], Any], events: list[Frame]) -> list[Frame]:
        return [
            event | {"value": change(event["value"])}
            if event["event"] == "slot" and event["name"] in self._slots and event["value"]
            else event
            for event in events
        ]

    def _hold(self, value: Any) -> Frame:
        self._held.append(value)
        return {NUMBER: len(self._held) - 1}

    def _claim(self, check: Any, otherwise: Any) -> Any:
        is_check = isinstance(check, dict) and NUMBER in check
        return self._held[check[NUMBER]] if is_check else otherwise
