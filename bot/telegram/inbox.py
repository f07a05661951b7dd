"""Handling each update once: it is stored, then acknowledged, then taken in its sender's order."""

import asyncio
import logging
import time

import telegram
from telegram.error import TelegramError

from bot.telegram import updates
from bot.telegram.client import Client
from bot.telegram.courier import Courier
from bot.telegram.handling import Handler
from bot.telegram.lanes import Lanes
from bot.turns import Bot
from storage import StorageError
from storage import telegram as stored

logger = logging.getLogger(__name__)


class Inbox:
    def __init__(self, bot: Bot, client: Client, courier: Courier, me: telegram.User) -> None:
        self._bot, self._client, self._courier, self._me = bot, client, courier, me
        self._database, self._handler = bot.database, Handler(bot, client, courier)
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
            key = updates.change_key(update.update_id, change)
            await self._database.write(stored.set_welcome, key, str(change.chat.id), not gone)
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
            shown = await self._handler.handle(arrival)
        except (StorageError, TelegramError):
            raise
        except Exception:
            logger.exception("An update from Telegram cannot be handled, and is dropped.")
            shown = []
        await self._database.write(stored.finish, arrival.key, [each.id for each in shown])
        self._courier.lanes.wake(arrival.place)
        return True
