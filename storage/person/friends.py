"""Invitations and friendships. Each side keeps a row of its own, and it takes both."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

import sqlalchemy as sa

from storage.errors import ConflictError
from storage.records import Address
from storage.statements import Statement
from storage.tables import friend_invitations, friends, identities, now, people, quizzes

INVITATION_LIFETIME = timedelta(days=7)

Influence = Literal["off", "usual", "more"]

_MINE, _THEIRS = (column == sa.bindparam("me") for column in (friends.c.person, friends.c.friend))
_QUIZZES, _ANSWERED = (
    sa.select(figure).where(quizzes.c.person == people.c.id).scalar_subquery()
    for figure in (sa.func.count(), sa.func.max(quizzes.c.at))
)
_BOTH_SIDES = Statement(
    sa.select(friends, people.c.id, people.c.revision)
    .add_columns(_QUIZZES.label("quizzes"), _ANSWERED.label("answered"))
    .join(people, people.c.id == sa.case((_MINE, friends.c.friend), else_=friends.c.person))
    .where(_MINE | _THEIRS)
    .order_by(friends.c.at)
)


@dataclass(frozen=True)
class Side:
    """What one person has agreed to with another."""

    chat: str
    name: str
    shares: bool = False
    influence: Influence = "usual"


@dataclass
class Friendship:
    friend: str
    revision: Hashable  # changes with the friend's opinions and answers
    mine: Side | None  # missing while they wait for my answer
    theirs: Side | None  # missing while I wait for theirs


@dataclass(frozen=True)
class Invitation:
    """Several people may answer one, since its author confirms each of them."""

    id: str  # the hash of its code
    chat: str
    name: str
    person: str = ""  # filled in when it is stored
    expires: datetime = field(default_factory=lambda: now() + INVITATION_LIFETIME)

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        connection.execute(friend_invitations.delete().where(friend_invitations.c.expires <= now()))
        connection.execute(friend_invitations.insert(), vars(self) | {"person": person})


@dataclass(frozen=True)
class CancelInvitations:
    """All of the person's. Whoever has accepted one already still waits for their answer."""

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        connection.execute(friend_invitations.delete().filter_by(person=person))


@dataclass(frozen=True)
class SaveSide:
    friend: str
    side: Side
    opening: bool = False  # only then may the friend have no side yet

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        theirs = sa.select(friends.c.name).filter_by(person=self.friend, friend=person)
        key = {"person": person, "friend": self.friend}
        if connection.execute(friends.update().filter_by(**key), vars(self.side)).rowcount:
            return
        if not self.opening and connection.scalar(theirs) is None:
            raise ConflictError("the friendship has ended during this turn")
        connection.execute(friends.insert(), key | vars(self.side))


@dataclass(frozen=True)
class Rename:
    """Gives the person this name with all their friends, and on their invitations."""

    name: str

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        for table in (friends, friend_invitations):
            connection.execute(table.update().filter_by(person=person).values(name=self.name))


def find_invitation(connection: sa.Connection, id_: str) -> Invitation | None:
    query = sa.select(friend_invitations).filter_by(id=id_)
    row = connection.execute(query.where(friend_invitations.c.expires > now())).mappings().first()
    return Invitation(**row) if row else None


def name_of(connection: sa.Connection, identity: str) -> str:
    """The name that the person last gave a friend, or else an empty one."""
    me = sa.select(identities.c.person).filter_by(id=identity).scalar_subquery()
    for table, age in ((friend_invitations, "expires"), (friends, "at")):
        latest = sa.select(table.c.name).filter_by(person=me).order_by(table.c[age].desc())
        if name := connection.scalar(latest):
            return str(name)
    return ""


def friendships_of(connection: sa.Connection, me: str) -> dict[str, Friendship]:
    """By the other person, oldest first, with those that only one side has agreed to."""
    rows = _BOTH_SIDES.all(connection, me=me)
    sides = {
        (row.id, row.person == me): Side(row.chat, row.name, row.shares, row.influence)
        for row in rows
    }
    return {
        row.id: Friendship(
            row.id,
            (row.revision, row.quizzes, row.answered),
            sides.get((row.id, True)),
            sides.get((row.id, False)),
        )
        for row in rows
    }
