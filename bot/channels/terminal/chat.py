"""The terminal channel: the same conversation, answered with short keys or typed text."""

import asyncio
import itertools
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, suppress
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError
from rich.console import Console

from actions.core.cards import INTENTS
from actions.core.replies import Button, Download, Reply, as_typed
from bot.channels.downloads import file_of
from bot.channels.terminal.render import IMPORT, KEY, LASTING_KEYS, Drawing, cards_of, keys_of
from bot.runtime.jobs import in_background, restarted
from bot.turn import messages
from bot.turn.engine import Bot
from bot.turn.input import Incoming, describe
from bot.turn.uploads import Upload
from recommender.exports import MOST_UPLOAD_BYTES
from storage import Address
from storage.chat import chats
from storage.person import people

CHANNEL = "terminal"
QUIT = {"quit", "exit", "/quit", "/exit"}
POLL_SECONDS = 0.5


async def chat(starting: AbstractAsyncContextManager[Bot]) -> None:
    async with starting as bot:
        # Whoever can read the home is its one terminal user.
        identity = await bot.database.write(people.identify, CHANNEL, "local")
        offset = time.localtime().tm_gmtoff // 60
        address = Address(
            identity, CHANNEL, bot.catalogue_name, device="computer", utc_offset=offset
        )
        stored = await bot.database.read(chats.load, address)
        terminal = Terminal(bot, address, stored.last_message)
        terminal.console.print('\nType a key in brackets, a label, or "quit".', style="dim")
        await terminal.send("/start")
        async with in_background(restarted("terminal", terminal.watch)):
            async for line in _lines():
                if line.casefold() in QUIT:
                    break
                if line:
                    await terminal.send(line)
                else:
                    terminal.prompt()
                if terminal.ended:
                    break


class Terminal:
    def __init__(self, bot: Bot, address: Address, last_shown: int) -> None:
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.ended = False
        self._bot, self._address, self._last_shown = bot, address, last_shown
        self._keys: dict[str, Button] = {}
        self._titles: dict[str | None, str] = {}  # of the cards that those keys belong to
        self._outline: list[str] = []
        self._printing = asyncio.Lock()

    async def send(self, line: str) -> None:
        async with self._printing:
            receipt = self._receipt(line)
            try:
                for message in await self._bot.take_turn(self._address, self._incoming(line)):
                    if (reply := messages.reply_in(message)).farewell:
                        self.console.print(reply.text)
                        self.ended = True
                        return
                    if reply.kind == "text" and not reply.buttons:
                        receipt = None  # the reply says itself what came of it
            except ValidationError as error:
                self.console.print(describe(error))
            except OSError as error:
                self.console.print(f"{error.filename}: {error.strerror}.")
            await self._print_news(marked=bool(receipt))
            if receipt:
                self.console.print(receipt, style="green")
            self.prompt()

    def _button(self, line: str) -> Button | None:
        return self._keys.get("".join(line.casefold().split()))

    def _receipt(self, line: str) -> str | None:
        """What to say of a mark on a card, which other channels show on its button."""
        labelled = (b for b in self._keys.values() if as_typed(b.title) == as_typed(line))
        button = self._button(line) or next(labelled, None)
        if not (button and button.role and button.item in self._titles):
            return None
        response, words = f"noted_{INTENTS.get(button.role, button.role)}", self._bot.words
        if response not in words:
            return None
        return words.text(response, title=self._titles[button.item], stars=button.stars)

    def _incoming(self, line: str) -> Incoming | Upload:
        if line.startswith(IMPORT):
            path = Path(line.removeprefix(IMPORT).strip(" '\"")).expanduser()
            with path.open("rb") as file:
                return Upload(path.name, file.read(MOST_UPLOAD_BYTES + 1))
        button = self._button(line)
        return Incoming(button=button.id) if button else Incoming(text=line)

    async def _save(self, download: Download) -> None:
        path = Path(datetime.now().strftime("%Y-%m-%d-%H%M%S-") + download.name).absolute()
        try:
            path.write_bytes(await file_of(self._bot, self._address, download))
            self.console.print(f"  Saved as {path}")
        except OSError as error:
            self.console.print(f"  {path}: {error.strerror}.")

    async def watch(self) -> None:
        """Print what arrives unasked, such as a room's result."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            async with self._printing:
                if await self._print_news():
                    self.prompt()

    async def _print_news(self, *, marked: bool = False) -> bool:
        """After a mark, a list that is otherwise the same is not printed again."""
        read = self._bot.database.read_few
        news = await read(chats.transcript, self._address, self._last_shown)
        for message in news:
            self._last_shown = message.number
            if message.sender == "bot":
                reply = messages.reply_in(message)
                if not (marked and _outline(reply) == self._outline):
                    self.console.print("", Drawing(reply), crop=False)
                self._take_keys(reply)
                for download in reply.downloads:
                    await self._save(download)
        return bool(news)

    def _take_keys(self, reply: Reply) -> None:
        if (keys := keys_of(reply)) and not reply.is_receipt:
            self._keys = {k: b for k, b in self._keys.items() if k.startswith(LASTING_KEYS)}
            self._titles = {card.id: card.title for card in cards_of(reply)}
            self._outline = _outline(reply)
        self._keys |= keys

    def prompt(self) -> None:
        self.console.print("> ", end="", style=KEY)


def _outline(reply: Reply) -> list[str]:
    """What a reply shows, but for the marks on its cards."""
    options = [button.title for button in reply.buttons if not button.item]
    return [reply.text, *(card.id for card in cards_of(reply)), *options]


async def _lines() -> AsyncIterator[str]:
    """What the person types. A daemon thread reads it, so that Ctrl-C need not wait for Enter."""
    loop = asyncio.get_running_loop()
    typed: asyncio.Queue[bytes] = asyncio.Queue()

    def read() -> None:
        # Unbuffered, because Python cannot shut down while a thread holds stdin's buffer.
        # Unlike a plain FileIO, `open` reads a Windows console as UTF-8.
        with (
            open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard,
            suppress(RuntimeError),  # the loop has closed
        ):
            for line in itertools.chain(keyboard, [b""]):
                loop.call_soon_threadsafe(typed.put_nowait, line)

    threading.Thread(target=read, daemon=True).start()
    while line := await typed.get():
        yield line.decode(sys.stdin.encoding, errors="replace").strip()
