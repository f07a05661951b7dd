"""Running the actions that Rasa calls for, with the features that are present."""

import inspect
from collections.abc import Iterable, Iterator
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType
from typing import Any

from rasa_sdk import Action
from rasa_sdk.executor import ActionExecutor

from actions.core.hooks import Feature
from actions.core.turn_context import Visit, current_visit
from actions.plugins import plugins

FEATURES: tuple[Feature, ...] = tuple(module.FEATURE for module in plugins("actions", "feature"))


def actions_in(modules: Iterable[ModuleType]) -> Iterator[type[Action]]:
    for module in modules:
        for _, kind in inspect.getmembers(module, inspect.isclass):
            is_action = issubclass(kind, Action) and not inspect.isabstract(kind)
            if is_action and kind.__module__ == module.__name__:
                yield kind


def _stock_actions() -> Iterator[type[Action]]:
    """rasa-sdk's own search would take every subclass in the process, of any project."""
    found = walk_packages(import_module("actions").__path__, "actions.")
    return actions_in(import_module(each.name) for each in found)


class ActionRunner:
    """Answers Rasa's calls to custom actions."""

    def __init__(self, own: Iterable[type[Action]] = ()) -> None:
        """A project's `own` actions replace Rather's of the same name."""
        self._executor = ActionExecutor()
        replacing = [kind() for kind in own]
        self.own = {action.name() for action in replacing}
        for action in (*_stock_actions(), *replacing):
            self._executor.register_action(action)

    def __contains__(self, name: str) -> bool:
        return name in self._executor.actions

    async def run(self, call: dict[str, Any], visit: Visit) -> dict[str, Any]:
        token = current_visit.set(visit)
        try:
            result = await self._executor.run(call)
        finally:
            current_visit.reset(token)
        return dict(result or {})
