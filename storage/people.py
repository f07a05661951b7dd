"""Who a person is, and what is known of their taste."""

import hashlib
import uuid
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from storage import tables
from storage.tables import identities, opinions, people, quizzes

LIKED_STARS = 4
DISLIKED_STARS = 2
REMEMBERED_QUIZZES = 5


@dataclass(frozen=True)
class Opinion:
    """What a person said of one item: stars of five, or a plain like or dislike, or neither."""

    stars: float | None = None
    likes: bool | None = None
    seen: bool = False

    @property
    def liked(self) -> bool:
        return self.likes is True if self.stars is None else self.stars >= LIKED_STARS

    @property
    def disliked(self) -> bool:
        return self.likes is False if self.stars is None else self.stars <= DISLIKED_STARS


@dataclass
class Profile:
    """What lasts from one conversation to the next, for one catalogue."""

    opinions: dict[str, Opinion] = field(default_factory=dict)
    last_context: dict[str, str] = field(default_factory=dict)
    # The answers of the latest conversations, oldest first.
    quizzes: dict[str, list[dict[str, Any]]] = field(default_factory=dict)


def find(connection: sa.Connection, channel: str, key: str) -> str | None:
    """The person whom `channel` knows by `key`, such as a web token."""
    query = sa.select(identities.c.person_id).filter_by(channel=channel, key_hash=_hash(key))
    person: str | None = connection.scalar(query)
    return person


def find_or_create(connection: sa.Connection, channel: str, key: str) -> str:
    if person := find(connection, channel, key):
        return person
    person = uuid.uuid4().hex
    connection.execute(people.insert().values(id=person))
    connection.execute(
        identities.insert().values(channel=channel, key_hash=_hash(key), person_id=person)
    )
    return person


def profile(connection: sa.Connection, person: str, catalogue: str) -> Profile:
    mine = {"person_id": person, "catalogue": catalogue}
    said = connection.execute(sa.select(opinions).filter_by(**mine).order_by(opinions.c.at))
    latest = sa.select(quizzes).filter_by(**mine).order_by(quizzes.c.at.desc())
    answered = connection.execute(latest.limit(REMEMBERED_QUIZZES)).all()
    return Profile(
        opinions={row.item: Opinion(row.stars, row.likes, row.seen) for row in said},
        last_context=connection.scalar(sa.select(people.c.last_context).filter_by(id=person)) or {},
        quizzes={row.conversation: row.answers for row in reversed(answered)},
    )


def export(connection: sa.Connection, person: str) -> dict[str, list[dict[str, Any]]]:
    """The person's opinions, quizzes and events, in every catalogue."""
    exported = {}
    for table in (opinions, quizzes, tables.events):
        columns = [column for column in table.c if column.name not in ("id", "person_id")]
        query = sa.select(*columns).where(table.c.person_id == person).order_by(table.c.at)
        exported[table.name] = [dict(row) for row in connection.execute(query).mappings()]
    return exported


def forget(connection: sa.Connection, person: str) -> None:
    connection.execute(people.delete().filter_by(id=person))


def _hash(key: str) -> str:
    # Tokens are long and random, so they need neither salt nor stretching.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
