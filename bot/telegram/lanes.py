"""Work that is done in order for each key, while no key waits on another."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from telegram.error import InvalidToken

from bot.telegram.retrying import persistently

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2  # for what a restart or another process has left in the database


class Lanes:
    """`step(key)` does a key's next piece of work, and says whether there was one."""

    def __init__(
        self,
        doing: str,
        step: Callable[[str], Awaitable[bool]],
        waiting: Callable[[], Awaitable[list[str]]],
    ) -> None:
        self._doing, self._step, self._waiting = doing, step, waiting
        self._woken: set[str] = set()
        self._busy: set[str] = set()
        self._news = asyncio.Event()

    def wake(self, key: str) -> None:
        self._woken.add(key)
        self._news.set()

    async def run(self) -> None:
        """Runs until cancelled."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._sweep())
            while await self._news.wait():
                self._news.clear()
                for key in self._woken - self._busy:
                    self._busy.add(key)
                    tasks.create_task(self._drain(key))

    async def _sweep(self) -> None:
        while True:
            for key in await persistently(self._doing, self._waiting):
                self.wake(key)
            await asyncio.sleep(SWEEP_SECONDS)

    async def _drain(self, key: str) -> None:
        while key in self._woken:
            self._woken.remove(key)
            try:
                if await persistently(self._doing, lambda: self._step(key)):
                    self._woken.add(key)
            except InvalidToken:
                raise
            except Exception:  # the other lanes go on, and the next sweep comes back to this one
                logger.exception("Telegram: failed to %s.", self._doing)
        self._busy.remove(key)
