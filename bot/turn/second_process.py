"""In a crowd, a second process works out questions and lists, since one Python uses one core.

An action changes nothing but its visit. So whatever goes wrong there, it is simply run here.
"""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

from actions.core.turn_context import Visit
from actions.runner import ActionRunner
from bot.rasa.worker import Frame
from bot.runtime import metrics
from bot.runtime.jobs import child
from bot.turn.second_runner import CHANGED, HEADER, framed

logger = logging.getLogger(__name__)

RUNNER = "bot.turn.second_runner"
# The others take less time than sending them would.
COSTLY_ACTIONS = {"action_ask_question", "action_recommend", "action_recommend_more"}
SENT = "chat", "options", "heard", *CHANGED
CROWD = 4  # people whose turns are under way
MOST_WAITING = 12  # actions; any more are run here, so that both processes have work
MOST_OPINIONS = 100  # of a longer history, what was derived is kept in this process
ANSWER_SECONDS = 2
IDLE_SECONDS = 120  # after which it ends, and gives its memory back
PAUSE_SECONDS = 10  # before it may start again


class SecondProcess:
    def __init__(self, actions: ActionRunner, catalogue_folder: Path) -> None:
        self._actions, self._folder = actions, catalogue_folder
        self._wanted = asyncio.Event()
        self._pipe: asyncio.StreamWriter | None = None  # once it is ready
        self._stamp: str | None = None  # of the catalogue that it has open
        self._domain: Frame | None = None  # the one that it was last sent
        self._waiting: deque[asyncio.Future[Any]] = deque()

    async def run(self, call: Frame, visit: Visit, *, people: int) -> Frame:
        """The action's result, from either process."""
        if people >= CROWD and self._can_travel(call, visit):
            self._wanted.set()
            if answer := await self._ask(call, visit):
                result, changed = answer
                vars(visit).update(changed)
                metrics.second_process_actions.inc()
                return dict(result)
        return await self._actions.run(call, visit)

    async def keep_at_hand(self) -> None:
        """Runs until cancelled, and starts the process whenever a crowd comes."""
        command = sys.executable, "-P", "-m", RUNNER, self._folder
        # A session of its own keeps Ctrl-C from reaching it before open turns are finished.
        pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": DEVNULL, "start_new_session": True}
        while (os.cpu_count() or 1) > 1:
            await self._wanted.wait()
            try:
                async with child(*command, **pipes) as process:
                    await self._hand_out_answers(process)
            except TimeoutError:
                pass
            except (EOFError, OSError):
                logger.warning("The second process has ended. Its work is done by the first.")
            await asyncio.sleep(PAUSE_SECONDS)
            self._wanted.clear()

    def _can_travel(self, call: Frame, visit: Visit) -> bool:
        """It has no project's actions, no database for others' data, and no encoder for wishes."""
        name, profile = call["next_action"], visit.profile
        return (
            name in COSTLY_ACTIONS
            and name not in self._actions.own
            and not (profile.friendships or any(visit.loaded.values()))
            and not (call["tracker"]["slots"].get("conversation") or {}).get("filters")
            and len(profile.opinions) + len(profile.record) <= MOST_OPINIONS
        )

    async def _ask(self, call: Frame, visit: Visit) -> Any:
        is_full = len(self._waiting) >= MOST_WAITING
        if self._pipe is None or is_full or visit.catalogue.stamp != self._stamp:
            return None
        sent = call | {"domain": None} if call["domain"] is self._domain else call
        try:
            frame = framed((sent, {name: getattr(visit, name) for name in SENT}))
        except (pickle.PicklingError, TypeError, AttributeError):  # a change may hold anything
            return None
        self._pipe.write(frame)
        self._domain = call["domain"]
        self._waiting.append(answer := asyncio.get_running_loop().create_future())
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWER_SECONDS):
                return await answer
        return None

    async def _hand_out_answers(self, process: Process) -> None:
        try:
            self._stamp = await _next_frame(process)
            self._pipe, self._domain = process.stdin, None
            while True:
                self._answer_next(await _next_frame(process))
        finally:
            self._pipe = None
            while self._waiting:
                self._answer_next(None)

    def _answer_next(self, answer: Any) -> None:
        if not (waiting := self._waiting.popleft()).done():
            waiting.set_result(answer)


async def _next_frame(process: Process) -> Any:
    assert process.stdout
    async with asyncio.timeout(IDLE_SECONDS):
        (length,) = HEADER.unpack(await process.stdout.readexactly(HEADER.size))
        return pickle.loads(await process.stdout.readexactly(length))
