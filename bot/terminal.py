"""The terminal channel: the same conversation, drawn as text and answered with short keys."""

import asyncio
import io
import itertools
import string
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, suppress

from pydantic import ValidationError
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.style import Style
from rich.table import Table
from rich.text import Text

from actions.replies import CARD_ROLES, Button, Card, Reply
from bot import messages
from bot.inputs import Incoming, describe
from bot.turns import Bot
from storage import people

CHANNEL = "terminal"
QUIT = {"quit", "exit", "/quit", "/exit"}
SIDE_KEYS = {"left": "l", "right": "r", "neither": "n"}
KEY = "bold cyan"


async def chat(starting: AbstractAsyncContextManager[Bot]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    async with starting as bot:
        # Whoever can read the home is its one terminal user.
        person = await bot.database.write(people.find_or_create, CHANNEL, "local")
        keys: dict[str, Button] = {}

        async def send(incoming: Incoming) -> None:
            nonlocal keys
            for message in await bot.take_turn(bot.address(person, CHANNEL), incoming):
                reply = messages.reply_in(message)
                keys = keys_of(reply) or keys
                console.print(Padding(draw(reply), (1, 0, 0, 0), expand=False))

        console.print('\nType a key in brackets, a label, or "quit".', style="dim")
        await send(Incoming(text="/start"))
        async for line in _lines(console):
            if line.casefold() in QUIT:
                break
            button = keys.get("".join(line.casefold().split()))
            try:
                await send(Incoming(button=button.id) if button else Incoming(text=line))
            except ValidationError as error:
                console.print(describe(error))


def keys_of(reply: Reply) -> dict[str, Button]:
    """A key for every button: l, r and n for sides, "b4" or "bs" on card b, else a number."""
    letters = dict(zip((card.id for card in reply.items), string.ascii_lowercase, strict=False))
    keys, numbered = {}, []
    for button in reply.buttons:
        if button.role in SIDE_KEYS:
            keys[SIDE_KEYS[button.role]] = button
        elif button.role in CARD_ROLES and button.item in letters:
            ending = button.stars or ("s" if button.role == "seen" else "x")
            keys[f"{letters[button.item]}{ending}"] = button
        else:
            numbered.append(button)
    return keys | {str(number): button for number, button in enumerate(numbered, start=1)}


def draw(reply: Reply) -> RenderableType:
    keys = keys_of(reply)
    heading = Text(reply.text, style="bold" if reply.buttons else "")
    if progress := reply.progress:
        rest = f" of {progress.of}" if progress.of else f", {progress.remaining:,} left"
        heading.append(f"  (question {progress.step}{rest})", style="dim not bold")
    parts: list[RenderableType] = [heading]
    if reply.left:
        parts.append(
            _sides(reply, {b.item: key for key, b in keys.items() if b.role == "favourite"})
        )
    if reply.items:
        parts += _list(reply)
    drawn_elsewhere = ("favourite", *CARD_ROLES)
    options = [(key, b.title) for key, b in keys.items() if b.role not in drawn_elsewhere]
    if options:
        # No-break spaces keep each option on one line.
        parts.append(Text("  ").join(_keyed(k, t.replace(" ", "\xa0"), "\xa0") for k, t in options))
    return Group(*parts)


def _sides(reply: Reply, keys: dict[str | None, str]) -> Table:
    table = Table("Left", "Right", box=None, padding=(0, 2))
    columns = [
        Group(
            *(_keyed(keys.get(card.id), _name(card)) for card in cards),
            Text(", ".join(words), style="italic dim"),
        )
        for cards, words in ((reply.left, reply.left_words), (reply.right, reply.right_words))
    ]
    table.add_row(*columns)
    return table


def _list(reply: Reply) -> list[RenderableType]:
    lines: list[RenderableType] = [Text("The best so far:")] if reply.left else []
    for letter, card in zip(string.ascii_lowercase, reply.items, strict=False):
        line = Text("  ") + _keyed(letter, _name(card))
        notes = [", ".join(card.genres), card.badge, "★" * round(card.stars or 0)]
        lines.append(line.append("  " + " · ".join(filter(None, notes)), style="dim"))
        if reply.kind == "recommendations":
            links = [Text(link.title, style=Style(link=link.url)) for link in card.links]
            lines.append(Text("      ") + Text(" · ").join([Text(card.why or ""), *links]))
    marks = "" if reply.kind == "rating" else ', "as" marks it seen, "ax" not for me'
    return [*lines, Text(f'  "a4" gives [a] four stars{marks}.', style="dim")]


def _keyed(key: str | None, text: str, gap: str = " ") -> Text:
    return Text.assemble((f"[{key}]{gap}", KEY), text) if key else Text(text)


def _name(card: Card) -> str:
    return f"{card.title} ({card.year})" if card.year else card.title


async def _lines(console: Console) -> AsyncIterator[str]:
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
    while True:
        console.print("> ", end="", style=KEY)
        if not (line := await typed.get()):
            return
        if text := line.decode(sys.stdin.encoding, errors="replace").strip():
            yield text
