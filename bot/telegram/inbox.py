"""Handling each update once: it is stored, then acknowledged, then taken in its sender's order."""

import asyncio
import logging
import time

import telegram
from telegram.constants import CallbackQueryLimit
from telegram.error import TelegramError

from bot.errors import ForeignButtonError
from bot.inputs import LONGEST_ID, LONGEST_TEXT, Incoming
from bot.messages import reply_in
from bot.telegram import placement, updates
from bot.telegram.client import Client
from bot.telegram.courier import Courier
from bot.telegram.keyboards import Fold
from bot.telegram.lanes import Lanes
from bot.telegram.markup import clip, length
from bot.telegram.updates import Event
from bot.turns import Bot
from storage import Address, Message, StorageError, chats, people
from storage import telegram as stored
from storage.telegram import CHANNEL, EVERYONE, Arrival

logger = logging.getLogger(__name__)

LONGEST_NOTICE = CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH
WORKER_CHECK_SECONDS = 0.2


class Inbox:
    def __init__(self, bot: Bot, client: Client, courier: Courier, me: telegram.User) -> None:
        self._bot, self._client, self._courier, self._me = bot, client, courier, me
        self._database = bot.database
        self._held_until = 0.0
        self.lanes = Lanes(
            "handle an update", self._step, lambda: bot.database.read(stored.waiting_senders)
        )

    async def accept(self, update: telegram.Update) -> None:
        """Once this returns, the update may be acknowledged."""
        commands = {each.title.split()[0] for each in self._bot.words.buttons("commands", code="")}
        if moved := updates.migration(update):
            await self._database.write(stored.migrate, *moved)
            self._courier.lanes.wake(moved[1])
        elif arrival := updates.Reader(self._me, commands).arrival(update):
            await self._database.write(stored.store, arrival)
            self.lanes.wake(arrival.sender)
        elif change := update.my_chat_member:
            gone = change.new_chat_member.status in updates.GONE
            await self._database.write(stored.close if gone else stored.reopen, str(change.chat.id))
        elif query := update.callback_query:
            await self._client.answer(query.id)

    def hold(self, seconds: float) -> None:
        """Give an update that has been overtaken the time to arrive."""
        self._held_until = time.monotonic() + seconds

    async def _step(self, sender: str) -> bool:
        await asyncio.sleep(self._held_until - time.monotonic())
        arrival = await self._database.read(stored.next_arrival, sender)
        if arrival is None:
            return False
        try:
            shown = await self._handle(arrival, Event.model_validate(arrival.body))
        except (StorageError, TelegramError):
            raise
        except Exception:
            logger.exception("An update from Telegram cannot be handled, and is dropped.")
            shown = []
        await self._database.write(stored.finish, arrival.key, [each.id for each in shown])
        self._courier.lanes.wake(arrival.place)
        return True

    async def _handle(self, arrival: Arrival, event: Event) -> list[Message]:
        """The replies that have been shown as a notice, and need no message."""
        identity = await self._database.write(people.identify, CHANNEL, arrival.sender)
        catalogue = self._bot.catalogue_name
        address = Address(identity, CHANNEL, catalogue, arrival.place, event.public, event.name)
        chat = await self._database.read(chats.load, address)
        if event.query:
            return await self._press(address, chat.id, arrival.key, event.query, event)
        await self._database.write(stored.bury, address.place, [chat.id, EVERYONE])
        if event.note:
            note = self._bot.words.text(event.note, most=f"{LONGEST_TEXT:,}")
            await self._bot.tell(address, note, arrival.key)
        else:
            await self._take_turn(address, Incoming(text=event.text, request_id=arrival.key))
        return []

    async def _press(
        self, address: Address, chat: str, key: str, query: str, event: Event
    ) -> list[Message]:
        if fold := Fold.parse(event.data):
            await asyncio.gather(
                self._client.answer(query), self._courier.fold(address, event.on, fold)
            )
            return []
        panel = placement.open_panel(
            await self._database.read(stored.panels_in, address.place), chat
        )
        button = event.data[:LONGEST_ID] or "?"  # whatever a client makes up is a stale button
        try:
            replies = await self._take_turn(address, Incoming(button=button, request_id=key))
        except ForeignButtonError:
            notice = self._bot.words.text("telegram_foreign_button")
            await self._client.answer(query, clip(notice, LONGEST_NOTICE))
            return []
        asked = [reply_in(m) for m in replies if m.body.get("buttons") and not m.body.get("shared")]
        if panel and panel.number == event.on and not asked:
            await self._database.write(stored.set_state, panel, "spent")
        unmoved = panel and asked and asked[-1].prompt == reply_in(panel.message).prompt
        return await self._answer(query, replies if unmoved or address.public else [])

    async def _answer(self, query: str, replies: list[Message]) -> list[Message]:
        """Stop the spinner, and show the replies that are only a few words as its notice."""
        remarks = [each for each in replies if each.body.keys() == {"text"}]
        notice = " ".join(each.body["text"] for each in remarks)
        if length(notice) > LONGEST_NOTICE:
            remarks, notice = [], ""
        return remarks if await self._client.answer(query, notice or None) else []

    async def _take_turn(self, address: Address, incoming: Incoming) -> list[Message]:
        async with self._client.typing(address.place):
            while not self._bot.dialogue.ready:  # a wait beats an apology
                await asyncio.sleep(WORKER_CHECK_SECONDS)
            return await self._bot.take_turn(address, incoming)
