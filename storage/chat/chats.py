"""A chat's tracker and messages, and the one commit that ends a turn."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import sqlalchemy as sa

from storage import rows
from storage.person import people
from storage.records import Address, Change, Chat, StoredMessage
from storage.rows import save_unless_changed
from storage.statements import Statement
from storage.tables import chats, identities, mentions, messages, rooms

TRANSCRIPT_LENGTH = 60
ADDRESS_COLUMNS = [chats.c[field.name] for field in fields(Address) if field.name in chats.c]
MESSAGE_COLUMNS = [messages.c[field.name] for field in fields(StoredMessage)]

_AT_ADDRESS = [
    column == sa.bindparam(column.name) for column in chats.c["identity", "catalogue", "place"]
]
_CHAT = sa.select(chats.c.id).where(*_AT_ADDRESS).scalar_subquery()
_REVISION = Statement(sa.select(chats.c.revision).where(*_AT_ADDRESS))
_NEWER = Statement(
    sa.select(messages)
    .where(messages.c.chat == _CHAT, messages.c.number > sa.bindparam("after"))
    .order_by(messages.c.number.desc())
    .limit(TRANSCRIPT_LENGTH)
)


def load(connection: sa.Connection, address: Address) -> Chat:
    """The chat at this address. A new one is stored by its first turn."""
    row = rows.find(connection, chats, **_key(address))
    if row is None:
        return Chat(address)
    return Chat(address, row.id, row.version, row.tracker, row.last_message, row.open_message)


def address_of(connection: sa.Connection, chat: str) -> Address:
    row = connection.execute(sa.select(*ADDRESS_COLUMNS).filter_by(id=chat)).one_or_none()
    if row is None:
        raise people.ForgottenError("this chat's person has been deleted")
    return Address(*row)


def of_person(person: str) -> sa.Select[Any]:
    """The ids of all their chats."""
    return sa.select(chats.c.id).join(identities).where(identities.c.person == person)


def message(connection: sa.Connection, id_: str | None) -> StoredMessage | None:
    return next(iter(_as_messages(rows.select(connection, messages, id=id_))), None)


def latest(connection: sa.Connection, chat: Chat) -> StoredMessage | None:
    found = rows.select(connection, messages, chat=chat.id, number=chat.last_message)
    return next(iter(_as_messages(found)), None)


def replies_to(connection: sa.Connection, chat: Chat, request_id: str) -> list[StoredMessage]:
    found = rows.select(connection, messages, chat=chat.id, request_id=request_id, sender="bot")
    return sorted(_as_messages(found), key=lambda reply: reply.number)


def transcript(connection: sa.Connection, address: Address, after: int = 0) -> list[StoredMessage]:
    """The latest messages that are newer than `after`, oldest first."""
    return _as_messages(_NEWER.all(connection, after=after, **_key(address)))[::-1]


def revised_transcript(
    connection: sa.Connection, address: Address, after: int
) -> tuple[int, list[StoredMessage]]:
    """With a number that changes whenever older messages have been deleted or redrawn."""
    chat = _REVISION.first(connection, **_key(address))
    return chat.revision if chat else 0, transcript(connection, address, after)


def export(connection: sa.Connection, identity: str) -> dict[str, list[dict[str, Any]]]:
    """The text of every message in all of the person's chats."""
    person = people.person_of(connection, identity)
    said = messages.c.sender, messages.c.body.label("text"), messages.c.at
    query = sa.select(chats.c.catalogue, chats.c.channel, chats.c.name, *said)
    query = query.select_from(messages.join(chats).join(identities))
    query = query.where(identities.c.person == person).order_by(chats.c.id, messages.c.number)
    found = connection.execute(query).mappings()
    return {"messages": [{**row, "text": row["text"]["text"]} for row in found]}


def commit_turn(
    connection: sa.Connection, chat: Chat, said: Sequence[StoredMessage], changes: Sequence[Change]
) -> None:
    """Store `chat` with its turn's messages and changes, unless another turn came between."""
    person = people.person_of(connection, chat.address.identity)
    # SQLite rewrites the index of any column that is set, so the key is given only at first.
    key = {} if chat.version else _key(chat.address) | {"channel": chat.address.channel}
    save_unless_changed(
        connection,
        chats,
        chat.id,
        chat.version,
        tracker=chat.tracker,
        last_message=chat.last_message + len(said),
        open_message=chat.open_message,
        public=chat.address.public,
        name=chat.address.name,
        **key,
    )
    rows.insert(connection, messages, [vars(each) for each in said])
    named = {(each.id, other) for each in said for other in each.body.get("mentions", [])}
    rows.insert(connection, mentions, [{"message": id_, "chat": other} for id_, other in named])
    for change in changes:
        change.apply(connection, chat.address, person)


def move(connection: sa.Connection, channel: str, old_place: str, new_place: str) -> None:
    """Follow a group to its new id. Whoever has already spoken there keeps the newer chat."""
    arrived = sa.select(chats.c.identity).filter_by(channel=channel, place=new_place)
    moving = chats.update().filter_by(channel=channel, place=old_place)
    moving = moving.where(chats.c.identity.not_in(arrived))
    connection.execute(moving.values(place=new_place, version=chats.c.version + 1))
    if not connection.scalar(sa.select(rooms.c.id).filter_by(place=new_place)):
        room = rooms.update().filter_by(place=old_place)
        connection.execute(room.values(place=new_place, version=rooms.c.version + 1))


def _key(address: Address) -> dict[str, str]:
    return {"identity": address.identity, "catalogue": address.catalogue, "place": address.place}


def _as_messages(found: list[Any]) -> list[StoredMessage]:
    return [StoredMessage(**row._asdict()) for row in found]
