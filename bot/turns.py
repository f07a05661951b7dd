"""A turn, from any channel: read the chat, let Rasa and the actions work, commit, then answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import sqlalchemy as sa

from actions.replies import Reply
from actions.visit import ActionRunner, Options, Upload, Visit
from actions.wording import Wording
from bot import messages
from bot.errors import ForeignButtonError, TurnError
from bot.inputs import FILE_RECEIVED, Heard, Incoming, hear_button, hear_text
from bot.rasa.supervisor import Supervisor
from recommender import Catalogue
from storage import (
    Address,
    Change,
    Chat,
    ConflictError,
    Database,
    Message,
    Profile,
    chats,
    people,
)
from storage.nudges import Due
from storage.outbox import Enqueue

logger = logging.getLogger(__name__)
T = TypeVar("T")

# A turn loses only to another that is committed, so this is ample for a full room.
ATTEMPTS = 30


@dataclass(frozen=True)
class Stored:
    """What a turn reads, in one transaction."""

    chat: Chat
    profile: Profile
    open_reply: Reply | None
    on_screen: list[Reply]  # those whose labels can be typed: any aside, and the open one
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
        self.options = options
        # Called after each commit, with where it happened and what it changed.
        self.listeners: list[Callable[[Address, list[Change]], None]] = []
        self._actions = ActionRunner()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def words(self) -> Wording:
        return Wording(self.dialogue.worker.domain, self.catalogue.noun)

    async def take_turn(self, address: Address, incoming: Incoming | Upload) -> list[Message]:
        """The bot's replies, once they are stored. A failed dialogue gives an apology."""

        upload = incoming if isinstance(incoming, Upload) else None
        button = incoming.button if isinstance(incoming, Incoming) else None

        async def attempt() -> list[Message]:
            stored = await self.database.read(_load, address, button, incoming.request_id)
            if stored.replies_already_given:
                return stored.replies_already_given
            if isinstance(incoming, Upload):
                heard = Heard(incoming.name, FILE_RECEIVED)
            elif button:
                heard = hear_button(button, stored.pressed_on, stored.open_reply)
            else:
                heard = hear_text(incoming.text or "", stored.on_screen, self.words)
            try:
                outcome = await self._converse(stored, heard, upload)
                if not outcome.replies:
                    raise TurnError("the dialogue had nothing to say")
            except TurnError:
                logger.exception("A turn failed, and the person got an apology.")
                replies = [Reply(text=self.words.text("apology")), stored.open_reply]
                outcome = Outcome(stored.chat.tracker, [each for each in replies if each], [])
            return await self._commit(stored.chat, heard, outcome, incoming.request_id)

        return await self._in_order(address, attempt)

    async def tell(self, address: Address, text: str, request_id: str) -> None:
        """A channel's own remark, stored and sent like a reply. The dialogue does not hear it."""

        async def attempt() -> None:
            stored = await self.database.read(_load, address, None, request_id)
            if not stored.replies_already_given:
                outcome = Outcome(stored.chat.tracker, [Reply(text=text)], [])
                await self._commit(stored.chat, Heard(""), outcome, request_id)

        await self._in_order(address, attempt)

    async def answer_nudge(self, nudge: Due) -> None:
        """A turn that nobody typed, and that may well say nothing."""
        address = await self.database.read(chats.address_of, nudge.chat)
        async with self._lock(address):
            stored, heard = await self.database.read(_load, address), Heard("", nudge.payload)
            outcome = await self._converse(stored, heard)
            outcome.changes.append(nudge)
            await self._commit(stored.chat, heard, outcome, None)

    def _lock(self, address: Address) -> asyncio.Lock:
        return self._locks.setdefault(address.identity, asyncio.Lock())

    async def _in_order(self, address: Address, attempt: Callable[[], Awaitable[T]]) -> T:
        """A turn has no effect until it commits, so one that read stale data just runs again."""
        async with self._lock(address):
            for _ in range(ATTEMPTS - 1):
                with suppress(ConflictError):
                    return await attempt()
            return await attempt()

    async def _converse(
        self, stored: Stored, heard: Heard, upload: Upload | None = None
    ) -> Outcome:
        chat = stored.chat
        visit = Visit(self.catalogue, self.database, chat, stored.profile, self.options, upload)
        message = {
            "tracker": chat.tracker,
            "text": heard.payload or heard.text,
            "pressed": heard.payload is not None,
            "channel": chat.address.channel,
        }
        result = await self.dialogue.worker.take_turn(
            message, lambda call: self._actions.run(call, visit)
        )
        try:
            replies = [Reply.from_utterance(utterance) for utterance in result["utterances"]]
        except ValueError as error:
            raise TurnError("a response in domain.yml is not a valid reply") from error
        return Outcome(result["tracker"], replies, visit.changes)

    async def _commit(
        self, chat: Chat, heard: Heard, outcome: Outcome, request_id: str | None
    ) -> list[Message]:
        typed = {"text": heard.text, "role": heard.role} if heard.text else None
        said = messages.of_turn(chat, typed, outcome.replies, request_id)
        replies = [message for message in said if message.sender == "bot"]
        pairs = zip(replies, outcome.replies, strict=True)
        asking = [message.id for message, reply in pairs if reply.opens_prompt]
        open_message = asking[-1] if asking else chat.open_message
        chat = replace(chat, tracker=outcome.tracker, open_message=open_message)
        changes = [Enqueue(replies), *outcome.changes] if chat.address.place else outcome.changes
        await self.database.write(chats.commit_turn, chat, said, changes)
        for listener in self.listeners:
            listener(chat.address, changes)
        return replies


def _load(
    connection: sa.Connection,
    address: Address,
    button: str | None = None,
    request_id: str | None = None,
) -> Stored:
    chat = chats.load(connection, address)
    open_message = chats.message(connection, chat.open_message)
    open_reply = messages.reply_in(open_message) if open_message else None
    aside = [messages.reply_in(m) for m in chats.latest(connection, chat) if m.body.get("aside")]
    return Stored(
        chat=chat,
        profile=people.profile(connection, address.identity, address.catalogue),
        open_reply=open_reply,
        on_screen=[*aside, *([open_reply] if open_reply else [])],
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
