"""Bulky values that Rasa would only carry back: it is given a number in their place."""

from collections.abc import Collection
from typing import Any

from bot.rasa.worker import Frame

NUMBER = "claim_check"


class ClaimChecks:
    """For one turn: the values of these `slots`, and the cards and buttons of actions' replies."""

    def __init__(self, slots: Collection[str]) -> None:
        self._slots = slots
        self._held: list[Any] = []

    def events_to_rasa(self, events: list[Frame]) -> list[Frame]:
        return [e | {"value": self._hold(e["value"])} if self._is_bulky(e) else e for e in events]

    def result_to_rasa(self, result: Frame) -> Frame:
        responses = [
            {"custom": self._hold(each)} if each["custom"] and not each["response"] else each
            for each in result["responses"]
        ]
        return {"events": self.events_to_rasa(result["events"]), "responses": responses}

    def call_from_rasa(self, call: Frame) -> Frame:
        slots = {name: self._claim(value) for name, value in call["tracker"]["slots"].items()}
        return call | {"tracker": call["tracker"] | {"slots": slots}}

    def end_from_rasa(self, end: Frame) -> Frame:
        events, said = end["tracker"], end["utterances"]
        return end | {
            "tracker": [
                e | {"value": self._claim(e["value"])} if self._is_bulky(e) else e for e in events
            ],
            "utterances": [
                self._claim(u["custom"]) if _is_check(u.get("custom")) else u for u in said
            ],
        }

    def _is_bulky(self, event: Frame) -> bool:
        return event["event"] == "slot" and event["name"] in self._slots and bool(event["value"])

    def _hold(self, value: Any) -> Frame:
        self._held.append(value)
        return {NUMBER: len(self._held) - 1}

    def _claim(self, value: Any) -> Any:
        return self._held[value[NUMBER]] if _is_check(value) else value


def _is_check(value: Any) -> bool:
    return isinstance(value, dict) and NUMBER in value
