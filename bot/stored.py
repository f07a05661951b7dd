"""What a turn reads from the database, in one transaction."""

from dataclasses import dataclass

import sqlalchemy as sa

from actions.replies import Reply
from bot import messages
from bot.errors import ForeignButtonError
from storage import Address, Chat, Message, Profile, chats, people, rooms


@dataclass(frozen=True)
class Stored:
    chat: Chat
    profile: Profile
    rooms: dict[str, rooms.Room]
    # The messages whose buttons are live: the last, and that of the open question or list.
    live: list[Reply]
    pressed_on: Reply | None
    replies_already_given: list[Message]


def load(
    connection: sa.Connection, address: Address, button: str | None, request_id: str | None
) -> Stored:
    chat = chats.load(connection, address)
    shown = chats.latest(connection, chat), chats.message(connection, chat.open_message)
    return Stored(
        chat=chat,
        profile=people.profile(connection, address.identity, address.catalogue),
        rooms=rooms.joined_by(connection, chat),
        live=[messages.reply_in(each) for each in shown if each and "buttons" in each.body],
        pressed_on=_pressed_on(connection, chat, button) if button else None,
        replies_already_given=chats.replies_to(connection, chat, request_id) if request_id else [],
    )


def _pressed_on(connection: sa.Connection, chat: Chat, button: str) -> Reply | None:
    """The message that a button is on, if it is this chat's own or its group's board."""
    message = chats.message(connection, messages.origin_of(button))
    if message is None:
        return None
    reply = messages.reply_in(message)
    if message.chat == chat.id:
        return reply
    here, there = chat.address, chats.address_of(connection, message.chat)
    if not here.public or (here.channel, here.place) != (there.channel, there.place):
        return None
    if not reply.shared:
        raise ForeignButtonError
    return reply
