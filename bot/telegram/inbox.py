"""Handling each update once: it is stored, then acknowledged, then taken in its sender's order."""

import asyncio
import logging
import time

import sqlalchemy as sa
import telegram
from telegram.constants import CallbackQueryLimit
from telegram.error import TelegramError

from bot.errors import ForeignButtonError
from bot.importing import Upload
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
from recommender.exports import MOST_UPLOAD_BYTES
from storage import Address, Chat, Message, StorageError, chats, people, rooms
from storage import telegram as stored
from storage.telegram import CHANNEL, EVERYONE, Arrival, Panel

logger = logging.getLogger(__name__)

LONGEST_NOTICE = CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH
WORKER_CHECK_SECONDS = 0.2
NOTICEABLE_SECONDS = 4
LEAVE_ROOM = "/leave_room"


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
        """Gives the replies that need no message, such as those shown as a notice."""
        if event.left and not await self._database.read(
            people.find_identity, CHANNEL, arrival.sender
        ):
            return []  # a stranger, of whom nothing is to be stored
        identity = await self._database.write(people.identify, CHANNEL, arrival.sender)
        catalogue = self._bot.catalogue_name
        address = Address(identity, CHANNEL, catalogue, arrival.place, event.public, event.name)
        if event.query and (fold := Fold.parse(event.data)):
            self._courier.fold(address, event.on, fold)
            await self._client.answer(event.query)
            return []
        chat = await self._database.read(chats.load, address)
        panels = await self._database.read(stored.panels_in, address.place)
        panel = placement.open_panel(panels, chat.id)
        if event.query:
            return await self._press(chat, panel, arrival.key, event.query, event)
        if event.left:
            return await self._leave_room(chat, panels, arrival.key)
        if panels:
            await self._database.write(stored.bury, address.place, [chat.id, EVERYONE])
        if event.note:
            await self._tell(address, event.note, arrival.key)
        elif event.file:
            await self._upload(address, panel, arrival.key, event.file, event.file_name)
        else:
            await self._take_turn(address, panel, Incoming(text=event.text, request_id=arrival.key))
        return []

    async def _tell(self, address: Address, note: str, key: str) -> None:
        limits = {"most": f"{LONGEST_TEXT:,}", "megabytes": MOST_UPLOAD_BYTES // 1_000_000}
        await self._bot.tell(address, self._bot.words.text(note, **limits), key)

    async def _upload(
        self, address: Address, panel: Panel | None, key: str, file: str, name: str
    ) -> None:
        async with self._client.typing(address.place):
            data = await self._client.download(file)
        if data is None:
            await self._tell(address, "import", key)  # which says what a file must be
        else:
            await self._take_turn(address, panel, Upload(name, data, key))

    async def _press(
        self, chat: Chat, panel: Panel | None, key: str, query: str, event: Event
    ) -> list[Message]:
        address, live = chat.address, await self._database.read(_live_prompts, chat)
        button = event.data[:LONGEST_ID] or "?"  # whatever a client makes up is a stale button
        try:
            replies = await self._take_turn(address, panel, Incoming(button=button, request_id=key))
        except ForeignButtonError:
            notice = self._bot.words.text("telegram_foreign_button")
            await self._client.answer(query, clip(notice, LONGEST_NOTICE))
            return []
        asked = [reply_in(m) for m in replies if m.body.get("buttons") and not m.body.get("shared")]
        if panel and not asked and await self._is_spent(panel, event, chat):
            await self._database.write(stored.set_state, panel, "spent")
        unmoved = asked and asked[-1].prompt in live
        return await self._answer(query, address, replies if unmoved or address.public else [])

    async def _is_spent(self, panel: Panel, event: Event, chat: Chat) -> bool:
        """Whether a press that led to no new question has ended this one."""
        if panel.number == event.on:
            return True
        return event.public and not await self._database.read(rooms.joined_by, chat)

    async def _leave_room(self, chat: Chat, panels: list[Panel], key: str) -> list[Message]:
        """Whoever leaves the group presses its board's button for leaving, and is sent nothing."""
        board, own = (placement.open_panel(panels, owner) for owner in (EVERYONE, chat.id))
        buttons = reply_in(board.message).buttons if board else []
        leave = next((each.id for each in buttons if each.payload.startswith(LEAVE_ROOM)), None)
        if not (leave and await self._database.read(rooms.joined_by, chat)):
            return []
        replies = await self._take_turn(chat.address, own, Incoming(button=leave, request_id=key))
        if own:
            await self._database.write(stored.set_state, own, "spent")
        return [each for each in replies if not each.body.get("shared")]

    async def _answer(self, query: str, address: Address, replies: list[Message]) -> list[Message]:
        """Stop the spinner, and show the replies that are only a few words as its notice."""
        remarks = [each for each in replies if each.body.keys() == {"text"}]
        notice = " ".join(each.body["text"] for each in remarks)
        if length(notice) > LONGEST_NOTICE:
            remarks, notice = [], ""
        if not notice and (delay := self._client.pacer.delay(address.place)) > NOTICEABLE_SECONDS:
            notice = f"⏳ {delay:.0f} s"  # the tap has counted, but the message cannot change yet
        return remarks if await self._client.answer(query, notice or None) else []

    async def _take_turn(
        self, address: Address, panel: Panel | None, incoming: Incoming | Upload
    ) -> list[Message]:
        async with self._client.typing(address.place):
            while not self._bot.dialogue.ready:  # a wait beats an apology
                await asyncio.sleep(WORKER_CHECK_SECONDS)
            replies = await self._bot.take_turn(address, incoming)
        for message in replies:
            if message.body.get("farewell"):
                self._courier.bid_farewell(address.place, reply_in(message), panel)
        return replies


def _live_prompts(connection: sa.Connection, chat: Chat) -> set[str | None]:
    """Those of the last message, and of the question or list that stays open beneath it."""
    shown = chats.latest(connection, chat), chats.message(connection, chat.open_message)
    return {reply_in(each).prompt for each in shown if each}
