"""Stored messages: replies with a number, and buttons with ids."""

import secrets
from typing import Any

from actions.replies import Reply
from storage import Message


def from_bot(number: int, reply: Reply) -> Message:
    # The random part makes an id from another chat mean nothing here.
    prefix = f"{number}.{secrets.token_hex(4)}"
    buttons = [b.model_copy(update={"id": f"{prefix}.{i}"}) for i, b in enumerate(reply.buttons)]
    body = reply.model_copy(update={"buttons": buttons})
    return Message(number, "bot", body.model_dump(mode="json", exclude_defaults=True))


def from_person(number: int, text: str, role: str | None) -> Message:
    return Message(number, "person", {"text": text, "role": role})


def parse_number(message_id: str) -> int | None:
    return int(message_id) if message_id.isdecimal() and len(message_id) < 10 else None


def number_of(button_id: str) -> int | None:
    """The number of the message that a button claims to be on."""
    return parse_number(button_id.partition(".")[0])


def reply_in(message: Message) -> Reply:
    return Reply.model_validate(message.body)


def as_json(message: Message) -> dict[str, Any]:
    """The message as clients see it."""
    return {
        "id": str(message.number),
        "from": message.sender,
        "at": f"{message.at.isoformat(timespec='seconds')}Z",
        "role": message.body.get("role"),
        **reply_in(message).model_dump(mode="json", exclude={"buttons": {"__all__": {"payload"}}}),
    }
