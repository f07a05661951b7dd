"""Rooms, in which several people choose together."""

from dataclasses import asdict, dataclass, field, fields
from datetime import datetime, timedelta
from itertools import starmap
from typing import Any

import sqlalchemy as sa

from storage.keys import new_id
from storage.records import Address, Chat
from storage.rows import save_unless_changed
from storage.statements import Statement
from storage.tables import chats, identities, members, now, nudges, rooms

LIFETIME = timedelta(hours=24)


@dataclass
class Member:
    chat: str
    name: str
    answers: dict[str, Any] | None = None  # their conversation, as it was when they handed it in
    suited_by: list[str] = field(default_factory=list)  # items of the shortlist
    awaited: bool = True  # false once the host has gone on without them
    vote: str | None = None
    person: str = ""  # whose chat it is; read with the room, since linking changes it


@dataclass
class Room:
    """Saving it fails if anyone else has since, so each change follows from the one before."""

    catalogue: str
    place: str | None = None  # the group that it belongs to, until there is a winner
    id: str = field(default_factory=new_id)  # also the code by which people join
    version: int = 0
    shortlist: list[str] = field(default_factory=list)
    winner: str | None = None
    expires: datetime = field(default_factory=lambda: now() + LIFETIME)
    members: list[Member] = field(default_factory=list)  # in order of arrival; the first is host

    def member(self, chat: str) -> Member | None:
        return next((member for member in self.members if member.chat == chat), None)

    def seat_of(self, person: str) -> Member | None:
        return next((member for member in self.members if member.person == person), None)

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        connection.execute(rooms.delete().where(rooms.c.expires <= now()))
        row = asdict(self)
        seated = row.pop("members")
        save_unless_changed(connection, rooms, row.pop("id"), row.pop("version"), **row)
        connection.execute(members.delete().filter_by(room=self.id))
        for seat, member in enumerate(seated):
            del member["person"]
            connection.execute(members.insert(), member | {"room": self.id, "seat": seat})


def find(connection: sa.Connection, /, catalogue: str, **key: str) -> Room | None:
    """The room with this `id` or `place`, unless it has expired."""
    query = sa.select(rooms).filter_by(catalogue=catalogue, **key).where(rooms.c.expires > now())
    row = connection.execute(query).mappings().one_or_none()
    if row is None:
        return None
    room = Room(**row)
    for member in starmap(Member, connection.execute(_SEATED, {"room": room.id})):
        if not room.seat_of(member.person):  # two members have since linked their chats
            room.members.append(member)
    return room


def joined_by(connection: sa.Connection, chat: Chat) -> dict[str, Room]:
    """By id, the undecided rooms that the person is in, from this chat or another."""
    codes = _UNDECIDED_OF_PERSON.all(connection, identity=chat.address.identity)
    found = (find(connection, chat.address.catalogue, id=code) for (code,) in codes)
    return {room.id: room for room in found if room}


def change_payload(room: str) -> str:
    """The nudge that has a member's chat look at the room again."""
    return f'/room_changed{{"room": "{room}"}}'


def announce_leaving(connection: sa.Connection, leaving: sa.Select[Any]) -> None:
    """Before these chats are deleted, see to it that their rooms stop waiting for them."""
    for room in connection.scalars(_undecided(members.c.chat.in_(leaving))).all():
        connection.execute(rooms.update().filter_by(id=room).values(version=rooms.c.version + 1))
        everyone = sa.select(members.c.chat, sa.literal(change_payload(room))).filter_by(room=room)
        connection.execute(nudges.insert().from_select(["chat", "payload"], everyone))


def _undecided(of_members: sa.ColumnElement[bool]) -> sa.Select[Any]:
    return sa.select(rooms.c.id).join(members).where(of_members, rooms.c.winner.is_(None))


_ME = sa.select(identities.c.person).filter_by(id=sa.bindparam("identity")).correlate(None)
_MY_CHATS = sa.select(chats.c.id).join(identities).where(identities.c.person.in_(_ME))
_UNDECIDED_OF_PERSON = Statement(_undecided(members.c.chat.in_(_MY_CHATS)))
_SEATED = (
    sa.select(*(members.c.get(each.name, identities.c.person) for each in fields(Member)))
    .select_from(members.join(chats).join(identities))
    .where(members.c.room == sa.bindparam("room"))
    .order_by(members.c.seat)
)
