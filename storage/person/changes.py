"""Changes to a person's own data."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from storage import rows
from storage.person.people import follow_change
from storage.person.taste import Contextuality, Opinion, PastQuiz
from storage.records import Address
from storage.tables import contextuality, events, now, opinions, people, quizzes

# The keys of a JSON object are a list that SQLite and PostgreSQL unpack by the same call.
_ITEM = sa.func.json_each(sa.bindparam("items")).table_valued("key").c.key
_VALUES = {c.name: sa.bindparam(c.name, type_=c.type) for c in opinions.c} | {"item": _ITEM}
_INSERT_OPINIONS = opinions.insert().from_select(list(_VALUES), sa.select(*_VALUES.values()))
_DELETE_OPINIONS = (
    opinions.delete()
    .filter_by(person=_VALUES["person"], catalogue=_VALUES["catalogue"])
    .where(opinions.c.item.in_(sa.select(_ITEM)))
)


@dataclass(frozen=True)
class LogEvent:
    kind: str
    conversation: str | None
    data: dict[str, Any]

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        where = {"person": person, "catalogue": address.catalogue, "channel": address.channel}
        rows.insert(connection, events, where | vars(self))


class SaveOpinions:
    """By item. An empty opinion deletes the one before.

    Other people's writes wait for `apply`, and an import has many items but few different
    opinions. So the items are grouped beforehand, and the database makes each group's rows.
    """

    def __init__(self, by_item: dict[str, Opinion]) -> None:
        alike: defaultdict[Hashable, list[str]] = defaultdict(list)
        for item, opinion in by_item.items():
            if opinion:
                alike[opinion, opinion.judged_at, repr(opinion.judgements)].append(item)
        self.items = frozenset(by_item)
        self._replaced = _as_keys(by_item)
        self._groups = [(by_item[items[0]], _as_keys(items)) for items in alike.values()]

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        mine, at = {"person": person, "catalogue": address.catalogue}, now()
        connection.execute(_DELETE_OPINIONS, mine | {"items": self._replaced})
        groups = [
            mine | each.as_row() | {"items": items, "at": at, "judged_at": each.judged_at or at}
            for each, items in self._groups
        ]
        if groups:
            connection.execute(_INSERT_OPINIONS, groups)
        follow_change(connection, person, address.catalogue, self.items)


def _as_keys(items: Iterable[str]) -> str:
    return json.dumps(dict.fromkeys(items, 0))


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
