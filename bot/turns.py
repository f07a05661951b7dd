"""A turn, from any channel: read the chat, let Rasa and the actions work, commit, then answer."""

import asyncio
import logging
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakValueDictionary

import sqlalchemy as sa

from actions.replies import Reply
from actions.visit import ActionRunner, Options, Visit
from actions.wording import Wording
from bot import messages
from bot.errors import TurnError
from bot.inputs import Heard, Incoming, hear_button, hear_text
from bot.rasa.supervisor import Supervisor
from recommender import Catalogue
from storage import Address, Change, Chat, Database, Message, Profile, chats, people

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stored:
    """All that a turn reads, from one transaction."""

    chat: Chat
    profile: Profile
    open_reply: Reply | None
    pressed_on: Reply | None
    replies_already_given: list[Message]


@dataclass(frozen=True)
class Outcome:
    tracker: list[dict[str, Any]]
    replies: list[Reply]
    changes: list[Change]


class Bot:
    def __init__(
        self,
        database: Database,
        dialogue: Supervisor,
        catalogue: Catalogue,
        catalogue_name: str,
        options: Options,
    ) -> None:
        self.database, self.dialogue = database, dialogue
        self.catalogue, self.catalogue_name = catalogue, catalogue_name
        self._options = options
        self._actions = ActionRunner()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def address(self, person: str, channel: str) -> Address:
        return Address(person, channel, self.catalogue_name)

    async def take_turn(self, address: Address, incoming: Incoming) -> list[Message]:
        """The bot's replies, once they are stored. One person's turns run one at a time."""
        async with self._locks.setdefault(address.person, asyncio.Lock()):
            stored = await self.database.read(_load, address, incoming)
            if stored.replies_already_given:
                return stored.replies_already_given
            words = Wording(self.dialogue.worker.domain, self.catalogue.noun)
            if incoming.button:
                heard = hear_button(incoming.button, stored.pressed_on, stored.open_reply)
            else:
                heard = hear_text(incoming.text or "", stored.open_reply, words.buttons("commands"))
            try:
                outcome = await self._converse(stored, heard)
            except Exception:
                logger.exception("A turn failed, and the person got an apology.")
                again = [stored.open_reply] if stored.open_reply else []
                outcome = Outcome(
                    stored.chat.tracker, [Reply(text=words.text("apology")), *again], []
                )
            return await self._commit(stored.chat, heard, outcome, incoming.request_id)

    async def _converse(self, stored: Stored, heard: Heard) -> Outcome:
        visit = Visit(self.catalogue, stored.profile, self._options)
        message = {
            "tracker": stored.chat.tracker,
            "text": heard.text,
            "payload": heard.payload,
            "channel": stored.chat.address.channel,
        }
        result = await self.dialogue.worker.take_turn(
            message, lambda call: self._actions.run(call, visit)
        )
        if not result["utterances"]:
            raise TurnError("the dialogue had nothing to say")
        replies = [Reply.from_utterance(utterance) for utterance in result["utterances"]]
        return Outcome(result["tracker"], replies, visit.changes)

    async def _commit(
        self, chat: Chat, heard: Heard, outcome: Outcome, request_id: str | None
    ) -> list[Message]:
        first = chat.last_message + 1
        said = [messages.from_person(first, heard.text, heard.role)] if heard.text else []
        replies = [
            messages.from_bot(number, reply)
            for number, reply in enumerate(outcome.replies, start=first + len(said))
        ]
        asking = [reply.number for reply in replies if "buttons" in reply.body]
        open_message = asking[-1] if asking else chat.open_message
        chat = replace(chat, tracker=outcome.tracker, open_message=open_message)
        await self.database.write(
            chats.commit_turn, chat, said + replies, outcome.changes, request_id
        )
        return replies


def _load(connection: sa.Connection, address: Address, incoming: Incoming) -> Stored:
    chat = chats.load(connection, address)

    def reply(number: int | None) -> Reply | None:
        message = chats.message(connection, chat, number) if number else None
        return messages.reply_in(message) if message else None

    request_id = incoming.request_id
    return Stored(
        chat=chat,
        profile=people.profile(connection, address.person, address.catalogue),
        open_reply=reply(chat.open_message),
        pressed_on=reply(messages.number_of(incoming.button or "")),
        replies_already_given=chats.replies_to(connection, chat, request_id) if request_id else [],
    )
