"""A chat's tracker and messages, and the one commit that ends a turn."""

import uuid
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from storage.changes import Address, Change, apply_all
from storage.database import StorageError
from storage.tables import chats, messages, now

TRANSCRIPT_LENGTH = 60


@dataclass(frozen=True)
class Message:
    number: int  # counts up from 1 within its chat
    sender: Literal["bot", "person"]
    body: dict[str, Any]
    at: datetime = field(default_factory=now)


@dataclass(frozen=True)
class Chat:
    address: Address
    id: str
    tracker: list[dict[str, Any]] = field(default_factory=list)
    last_message: int = 0
    open_message: int | None = None  # the one whose buttons await an answer


def load(connection: sa.Connection, address: Address) -> Chat:
    """The chat at this address. A new one is stored by its first turn."""
    query = sa.select(chats).filter_by(channel=address.channel, **address.owner)
    row = connection.execute(query).one_or_none()
    if row is None:
        return Chat(address, uuid.uuid4().hex)
    return Chat(address, row.id, row.tracker, row.last_message, row.open_message)


def message(connection: sa.Connection, chat: Chat, number: int | None) -> Message | None:
    return next(iter(_read(connection, _of(chat).filter_by(number=number))), None)


def replies_to(connection: sa.Connection, chat: Chat, request_id: str) -> list[Message]:
    query = _of(chat).filter_by(request_id=request_id, sender="bot")
    return _read(connection, query.order_by(messages.c.number))


def transcript(connection: sa.Connection, address: Address, after: int = 0) -> list[Message]:
    """The latest messages that are newer than `after`, oldest first."""
    newer = _of(load(connection, address)).where(messages.c.number > after)
    latest = newer.order_by(messages.c.number.desc()).limit(TRANSCRIPT_LENGTH)
    return _read(connection, latest)[::-1]


def commit_turn(
    connection: sa.Connection,
    chat: Chat,
    new_messages: list[Message],
    changes: list[Change],
    request_id: str | None,
) -> None:
    """Store `chat` with its turn's messages and changes, unless another turn came between."""
    state = {
        "tracker": chat.tracker,
        "last_message": new_messages[-1].number,
        "open_message": chat.open_message,
    }
    if chat.last_message:
        unchanged = chats.update().filter_by(id=chat.id, last_message=chat.last_message)
        if not connection.execute(unchanged.values(state)).rowcount:
            raise StorageError("the chat changed during this turn")
    else:
        place = chat.address.owner | {"id": chat.id, "channel": chat.address.channel}
        connection.execute(chats.insert(), place | state)
    rows = [vars(each) | {"chat_id": chat.id, "request_id": request_id} for each in new_messages]
    connection.execute(messages.insert(), rows)
    apply_all(connection, chat.address, changes)


def _of(chat: Chat) -> sa.Select[Any]:
    return sa.select(messages).filter_by(chat_id=chat.id)


def _read(connection: sa.Connection, query: sa.Select[Any]) -> list[Message]:
    return [Message(row.number, row.sender, row.body, row.at) for row in connection.execute(query)]
