"""Changes to a person's own data."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from storage import rows
from storage.people import forget, note_change
from storage.records import Address
from storage.tables import contextuality, events, now, opinions, people, quizzes
from storage.taste import Contextuality, Opinion, PastQuiz


@dataclass(frozen=True)
class LogEvent:
    kind: str
    conversation: str | None
    data: dict[str, Any]

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        where = {"person": person, "catalogue": address.catalogue, "channel": address.channel}
        rows.insert(connection, events, where | vars(self))


@dataclass(frozen=True)
class SaveOpinions:
    """By item. An empty opinion deletes the one before."""

    by_item: dict[str, Opinion]

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        mine = {"person": person, "catalogue": address.catalogue}
        replaced = opinions.delete().filter_by(**mine, item=sa.bindparam("replaced"))
        connection.execute(replaced, [{"replaced": item} for item in self.by_item])
        kept = [
            mine | opinion.as_row() | {"item": item, "judged_at": opinion.judged_at or now()}
            for item, opinion in self.by_item.items()
            if opinion
        ]
        rows.insert(connection, opinions, kept)
        note_change(connection, person)


@dataclass(frozen=True)
class SaveAnswers:
    conversation: str
    quiz: PastQuiz

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        key = {"person": person, "catalogue": address.catalogue, "conversation": self.conversation}
        if self.quiz.answers:
            rows.put(connection, quizzes, vars(self.quiz) | {"at": now()}, **key)
        else:
            connection.execute(quizzes.delete().filter_by(**key))
        note_change(connection, person)


@dataclass(frozen=True)
class SaveContextuality:
    found: Contextuality

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        key = {"person": person, "catalogue": address.catalogue}
        rows.put(connection, contextuality, vars(self.found), **key)


@dataclass(frozen=True)
class SaveContext:
    context: dict[str, str]

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        connection.execute(people.update().filter_by(id=person).values(last_context=self.context))


@dataclass(frozen=True)
class Forget:
    """Deletes the person, with the turn that asked for it. No change may follow."""

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        forget(connection, address.identity)
