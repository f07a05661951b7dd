"""The terminal channel: the same conversation, answered with short keys or typed text."""

import asyncio
import io
import itertools
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, suppress

from pydantic import ValidationError
from rich.console import Console

from actions.replies import Button
from bot import messages
from bot.background import in_background
from bot.inputs import Incoming, describe
from bot.terminal.drawing import KEY, draw, keys_of
from bot.turns import Bot
from storage import Address, chats, people

CHANNEL = "terminal"
QUIT = {"quit", "exit", "/quit", "/exit"}
POLL_SECONDS = 0.5


async def chat(starting: AbstractAsyncContextManager[Bot]) -> None:
    async with starting as bot:
        # Whoever can read the home is its one terminal user.
        identity = await bot.database.write(people.identify, CHANNEL, "local")
        address = Address(identity, CHANNEL, bot.catalogue_name)
        stored = await bot.database.read(chats.load, address)
        terminal = Terminal(bot, address, stored.last_message)
        terminal.console.print('\nType a key in brackets, a label, or "quit".', style="dim")
        await terminal.send("/start")
        async with in_background(terminal.watch()):
            async for line in _lines():
                if line.casefold() in QUIT:
                    break
                await terminal.send(line)


class Terminal:
    def __init__(self, bot: Bot, address: Address, last_shown: int) -> None:
        self.console = Console(markup=False, highlight=False, emoji=False)
        self._bot, self._address, self._last_shown = bot, address, last_shown
        self._keys: dict[str, Button] = {}
        self._printing = asyncio.Lock()

    async def send(self, line: str) -> None:
        async with self._printing:
            try:
                if button := self._keys.get("".join(line.casefold().split())):
                    await self._bot.take_turn(self._address, Incoming(button=button.id))
                elif line:
                    await self._bot.take_turn(self._address, Incoming(text=line))
            except ValidationError as error:
                self.console.print(describe(error))
            await self._print_news()
            self._prompt()

    async def watch(self) -> None:
        """Print what arrives unasked, such as a room's result."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            async with self._printing:
                if await self._print_news():
                    self._prompt()

    async def _print_news(self) -> bool:
        news = await self._bot.database.read(chats.transcript, self._address, self._last_shown)
        for message in news:
            self._last_shown = message.number
            if message.sender == "bot":
                reply = messages.reply_in(message)
                self._keys = keys_of(reply) or self._keys
                self.console.print("", draw(reply))
        return bool(news)

    def _prompt(self) -> None:
        self.console.print("> ", end="", style=KEY)


async def _lines() -> AsyncIterator[str]:
    """What the person types. A daemon thread reads it, so that Ctrl-C need not wait for Enter."""
    loop = asyncio.get_running_loop()
    typed: asyncio.Queue[bytes] = asyncio.Queue()

    def read() -> None:
        # Unbuffered, because Python cannot shut down while a thread holds stdin's buffer.
        keyboard = io.FileIO(sys.stdin.fileno(), closefd=False)
        with suppress(RuntimeError):  # the loop has closed
            for line in itertools.chain(keyboard, [b""]):
                loop.call_soon_threadsafe(typed.put_nowait, line)

    threading.Thread(target=read, daemon=True).start()
    while line := await typed.get():
        yield line.decode(sys.stdin.encoding, errors="replace").strip()
