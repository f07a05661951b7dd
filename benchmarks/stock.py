"""Rather beside stock Rasa, on the same model and actions: `python -m benchmarks.stock`."""

import argparse
import asyncio
import json
import os
import socket
import statistics
import sys
import tempfile
import time
from asyncio.subprocess import DEVNULL
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

import aiohttp
import psutil

from benchmarks.talkers import TURNS_EACH, RatherTalker, StockTalker, Talker
from bot.project import Project
from bot.rasa.environment import RasaEnvironment
from bot.rasa.training import trained_model
from bot.runtime.jobs import child
from bot.settings import Settings
from tests.support.postgresql import free_port
from tests.support.server import Server, environment, wait_until

WARM_UPS, CONVERSATIONS, AT_ONCE, LONG_TURNS, WINDOW = 3, 30, 20, 310, 20

Sides = list[Iterator[Talker]]  # which take turns, so that whatever else runs falls on both
Rows = dict[str, list[float]]  # seconds, by side


@asynccontextmanager
async def stock_rasa(home: Path) -> AsyncIterator[str]:
    """`rasa run` with its REST channel and SQLite tracker store, and `rasa run actions`."""
    rasa, ports = RasaEnvironment(Settings().cache, whole=True), (free_port(), free_port())
    endpoints = {
        "action_endpoint": {"url": f"http://127.0.0.1:{ports[1]}/webhook"},
        "tracker_store": {"type": "SQL", "dialect": "sqlite", "db": str(home / "trackers.db")},
    }
    (home / "endpoints.yml").write_text(json.dumps(endpoints))
    (home / "credentials.yml").write_text("rest:\n")
    await rasa.install()
    model = await trained_model(rasa, Project.at(None))
    run = rasa.folder / "venv/bin/rasa", "run", "-m", model, "-i", "127.0.0.1", "-p", str(ports[0])
    actions = sys.executable, "-m", "rasa_sdk", "--actions", "benchmarks.stock_actions"
    settings = environment(home, SANIC_HOST="127.0.0.1", RASA_TELEMETRY_ENABLED="false")
    quiet = {"env": settings, "stdout": DEVNULL, "stderr": DEVNULL, "start_new_session": True}
    async with (
        child(*run, cwd=home, **quiet),
        child(*actions, "-p", str(ports[1]), **quiet) as action_server,
    ):
        try:
            await asyncio.to_thread(wait_until, lambda: all(map(is_listening, ports)))
            yield f"http://127.0.0.1:{ports[0]}"
        finally:
            for worker in psutil.Process(action_server.pid).children(recursive=True):
                worker.kill()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


async def early(sides: Sides, conversations: int) -> Rows:
    talkers: list[list[Talker]] = [[] for _ in sides]
    for _ in range(conversations):
        for people, own in zip(sides, talkers, strict=True):
            own.append(next(people))
            await own[-1].converse()
    return {
        "Button turn, early": [median_of(own, "button") for own in talkers],
        "Typed turn": [median_of(own, "typed") for own in talkers],
    }


async def long(sides: Sides, _conversations: int) -> Rows:
    talkers = [next(people) for people in sides]
    for talker in talkers:
        await talker.start()
    for _ in range(LONG_TURNS // 2):
        for talker in talkers:
            await talker.answer()
            await talker.undo()
    seconds = [talker.seconds["button"] for talker in talkers]
    return {
        "Around turn 10": [statistics.median(own[:WINDOW]) for own in seconds],
        "Around turn 300": [statistics.median(own[-WINDOW:]) for own in seconds],
    }


async def crowd(sides: Sides, _conversations: int) -> Rows:
    """During the first crowd, Rather starts its second process."""
    names = f"A turn, first {AT_ONCE} at once", f"A turn, next {AT_ONCE} at once"
    return {name: [await time_crowd(people) for people in sides] for name in names}


PARTS = {part.__name__: part for part in (early, long, crowd)}


def median_of(talkers: list[Talker], kind: str) -> float:
    return statistics.median(seconds for talker in talkers for seconds in talker.seconds[kind])


async def time_crowd(people: Iterator[Talker]) -> float:
    start = time.perf_counter()
    await asyncio.gather(*(hold_two(next(people)) for _ in range(AT_ONCE)))
    return (time.perf_counter() - start) / (AT_ONCE * 2 * TURNS_EACH)


async def hold_two(talker: Talker) -> None:
    for _ in range(2):
        await talker.converse()


async def main(home: Path, parts: Iterable[str], conversations: int) -> None:
    server = Server(home).start()
    try:
        async with stock_rasa(home) as stock_url, aiohttp.ClientSession() as session:
            rathers = (RatherTalker(session, server.url, seed) for seed in count())
            stocks = (StockTalker(session, stock_url, seed) for seed in count())
            await early([rathers, stocks], WARM_UPS)
            rows: Rows = {}
            for part in parts:
                rows |= await PARTS[part]([rathers, stocks], conversations)
    finally:
        server.stop()
    print(f"{'ms':28}{'Rather':>8}{'stock':>8}{'ratio':>8}   ({os.cpu_count()} cores)")
    for name, (ours, stock) in rows.items():
        print(f"{name:28}{1000 * ours:8.1f}{1000 * stock:8.0f}{stock / ours:8.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.stock", description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="only these")
    parser.add_argument("--conversations", type=int, default=CONVERSATIONS, help="of `early`")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder), options.part or PARTS, options.conversations))
