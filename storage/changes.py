"""The writes that actions return, to be committed with the rest of their turn."""

from dataclasses import asdict, dataclass
from typing import Any, Protocol

import sqlalchemy as sa

from storage.people import Opinion
from storage.tables import events, opinions, people, quizzes


@dataclass(frozen=True)
class Address:
    """Who is talking, where, and about which catalogue. It comes from the channel alone."""

    person: str
    channel: str
    catalogue: str

    @property
    def owner(self) -> dict[str, str]:
        return {"person_id": self.person, "catalogue": self.catalogue}


class Change(Protocol):
    def apply(self, connection: sa.Connection, address: Address) -> None: ...


@dataclass(frozen=True)
class LogEvent:
    kind: str
    conversation: str | None
    data: dict[str, Any]

    def apply(self, connection: sa.Connection, address: Address) -> None:
        row = address.owner | {"channel": address.channel} | asdict(self)
        connection.execute(events.insert(), row)


@dataclass(frozen=True)
class SaveOpinion:
    item: str
    opinion: Opinion

    def apply(self, connection: sa.Connection, address: Address) -> None:
        key = address.owner | {"item": self.item}
        connection.execute(opinions.delete().filter_by(**key))
        connection.execute(opinions.insert(), key | asdict(self.opinion))


@dataclass(frozen=True)
class SaveAnswers:
    conversation: str
    answers: list[dict[str, Any]]

    def apply(self, connection: sa.Connection, address: Address) -> None:
        key = address.owner | {"conversation": self.conversation}
        connection.execute(quizzes.delete().filter_by(**key))
        if self.answers:
            connection.execute(quizzes.insert(), key | {"answers": self.answers})


@dataclass(frozen=True)
class SaveContext:
    context: dict[str, str]

    def apply(self, connection: sa.Connection, address: Address) -> None:
        update = people.update().filter_by(id=address.person).values(last_context=self.context)
        connection.execute(update)


def apply_all(connection: sa.Connection, address: Address, changes: list[Change]) -> None:
    for change in changes:
        change.apply(connection, address)
