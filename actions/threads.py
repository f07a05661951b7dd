"""Doing the sums of many turns one after another.

Threads that compete for Python's lock take twice as long as the same work in a row.
"""

import asyncio
from collections.abc import Callable
from contextvars import copy_context
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")

SLOW_SECONDS = 0.05  # after which the next begins beside it, so that slow work holds up nobody


async def queued(work: Callable[[Any], T], argument: Any, *, brief: bool = False) -> T:
    """In a thread. Work that is `brief` and waits for nothing is quicker on the event loop."""
    loop = asyncio.get_running_loop()
    async with _queue(loop):
        if brief:
            result = work(argument)
            await asyncio.sleep(0)  # so that a crowd's sums leave gaps for all else
            return result
        running = loop.run_in_executor(None, copy_context().run, work, argument)
        await asyncio.wait([running], timeout=SLOW_SECONDS)
    return await running


@lru_cache(maxsize=8)
def _queue(_loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    return asyncio.Lock()
