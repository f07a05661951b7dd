"""Messages that wait for a channel to push them."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from storage import rows
from storage.chat.chats import ADDRESS_COLUMNS, MESSAGE_COLUMNS
from storage.records import Address, StoredMessage
from storage.tables import chats, messages, outbox


@dataclass(frozen=True)
class Enqueue:
    messages: list[StoredMessage]

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        rows.insert(connection, outbox, [{"message": each.id} for each in self.messages])


@dataclass(frozen=True)
class Delivery:
    address: Address
    message: StoredMessage


def waiting_places(connection: sa.Connection, channel: str) -> list[str]:
    return list(connection.scalars(_waiting(channel, chats.c.place).distinct()))


def pending(connection: sa.Connection, channel: str, place: str) -> list[Delivery]:
    """What is to be sent to one place, in the order in which it was said."""
    query = _waiting(channel, *ADDRESS_COLUMNS, *MESSAGE_COLUMNS).where(chats.c.place == place)
    split = len(ADDRESS_COLUMNS)
    rows = connection.execute(query.order_by(outbox.c.id))
    return [Delivery(Address(*row[:split]), StoredMessage(*row[split:])) for row in rows]


def remove(connection: sa.Connection, message_ids: list[str]) -> None:
    """These are delivered, or never can be."""
    connection.execute(outbox.delete().where(outbox.c.message.in_(message_ids)))


def _waiting(channel: str, *what: Any) -> sa.Select[Any]:
    joined = outbox.join(messages).join(chats)
    return sa.select(*what).select_from(joined).where(chats.c.channel == channel)
