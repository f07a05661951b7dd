"""What actions may know and change outside Rasa's tracker."""

from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from rasa_sdk.executor import ActionExecutor

from recommender import Catalogue, EarlierRule
from storage import Change, Profile


@dataclass(frozen=True)
class Options:
    """The operator's choices."""

    ask_context_first: bool = False
    answer_rule: EarlierRule | None = "4/2"  # how earlier conversations' answers count, if at all


@dataclass
class Visit:
    """One person's data for one turn. The caller loads it, and commits `changes` afterwards.

    Actions are never told who the person is, so no slot or text can point them at another.
    """

    catalogue: Catalogue
    profile: Profile
    options: Options = Options()
    changes: list[Change] = field(default_factory=list)


current_visit: ContextVar[Visit] = ContextVar("current_visit")


class ActionRunner:
    """Answers Rasa's calls to custom actions."""

    def __init__(self) -> None:
        self._executor = ActionExecutor()
        self._executor.register_package("actions")

    @property
    def names(self) -> set[str]:
        return set(self._executor.actions)

    async def run(self, call: dict[str, Any], visit: Visit) -> dict[str, Any]:
        token = current_visit.set(visit)
        try:
            result = await self._executor.run(call)
        finally:
            current_visit.reset(token)
        return result.model_dump() if result else {}
