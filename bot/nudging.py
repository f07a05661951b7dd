"""Running the turns that one person's turn has asked for in other people's chats."""

import asyncio
import logging
from contextlib import suppress

from bot.errors import TurnError
from bot.turns import Bot
from storage import Address, Change, ConflictError, Nudge, StorageError, nudges

logger = logging.getLogger(__name__)

POLL_SECONDS = 1  # for nudges from other processes, and for those that must be tried again


async def answer_nudges(bot: Bot) -> None:
    """Runs until cancelled."""
    arrived = asyncio.Event()

    def notice(_address: Address, changes: list[Change]) -> None:
        if any(isinstance(change, Nudge) for change in changes):
            arrived.set()

    bot.listeners.append(notice)
    while True:
        arrived.clear()
        try:
            for nudge in await bot.database.read(nudges.due, bot.catalogue_name):
                await _answer(bot, nudge)
        except StorageError as error:
            logger.error("%s", error)
        with suppress(TimeoutError):
            await asyncio.wait_for(arrived.wait(), POLL_SECONDS)


async def _answer(bot: Bot, nudge: nudges.Due) -> None:
    if not bot.dialogue.ready:
        return
    try:
        await bot.answer_nudge(nudge)
    except ConflictError:
        pass  # whatever came between, the next round reads it
    except TurnError:
        logger.exception("A chat could not be told of a change.")
        if bot.dialogue.ready:  # so it would fail again
            await bot.database.write(nudges.remove, nudge)
