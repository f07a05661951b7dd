"""Rooms, in which several people choose together."""

from dataclasses import asdict, dataclass, field, fields
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from storage.database import save_unless_changed
from storage.keys import new_id
from storage.records import Address
from storage.tables import chats, identities, members, now, nudges, rooms

LIFETIME = timedelta(hours=24)
ROOM_CHANGED = "/room_changed"


@dataclass
class Member:
    chat: str
    name: str
    taste: dict[str, Any] | None = None  # their answers and opinions, once they hand them in
    suited_by: list[str] = field(default_factory=list)  # items of the shortlist
    awaited: bool = True  # false once the host has gone on without them
    vote: str | None = None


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

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        connection.execute(rooms.delete().where(rooms.c.expires <= now()))
        row = asdict(self)
        seated = row.pop("members")
        save_unless_changed(connection, rooms, row.pop("id"), row.pop("version"), **row)
        connection.execute(members.delete().filter_by(room=self.id))
        for seat, member in enumerate(seated):
            connection.execute(members.insert(), member | {"room": self.id, "seat": seat})


def find(connection: sa.Connection, /, catalogue: str, **key: str) -> Room | None:
    """The room with this `id` or `place`, unless it has expired."""
    query = sa.select(rooms).filter_by(catalogue=catalogue, **key).where(rooms.c.expires > now())
    row = connection.execute(query).mappings().one_or_none()
    if row is None:
        return None
    columns = [members.c[each.name] for each in fields(Member)]
    seated = sa.select(*columns).filter_by(room=row["id"]).order_by(members.c.seat)
    return Room(**row, members=[Member(*member) for member in connection.execute(seated)])


def announce_leaving(connection: sa.Connection, person: str) -> None:
    """Before a person is deleted, see to it that their rooms stop waiting for them."""
    joined = members.join(chats).join(identities)
    theirs = sa.select(members.c.room).select_from(joined).where(identities.c.person == person)
    connection.execute(
        rooms.update().where(rooms.c.id.in_(theirs)).values(version=rooms.c.version + 1)
    )
    everyone = sa.select(members.c.chat, sa.literal(ROOM_CHANGED))
    everyone = everyone.where(members.c.room.in_(theirs.correlate(None)))
    connection.execute(nudges.insert().from_select(["chat", "payload"], everyone))
