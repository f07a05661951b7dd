"""The script in each channel, and other people's turns beside a slow job."""

import asyncio
import io
import os
import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from unittest.mock import patch
from zipfile import ZIP_DEFLATED, ZipFile

import aiohttp

from benchmarks.features.channels import NAME, WAIT, Telegram, Terminal, Web
from benchmarks.features.inputs import IMDB, Size, Timings
from benchmarks.talkers import RatherTalker
from tests.support.participant import OpenStudy
from tests.support.server import Server, environment, rather, wait_until
from tests.support.telegram.in_process import Rather
from tests.support.telegram.stand_in import TOKEN, StandIn
from tests.support.town import Runner

SCRIPT = Path(__file__).with_name("script.txt")
FAILURE = re.compile("Sorry|went wrong|can't do that|couldn't (?!find)")
READY = "Start-up, to ready"
WARM_UPS, QUIZZES = 3, 5  # the latter for each round
UNPACED = 10_000  # times Telegram's own rates, which would otherwise be all that is measured


def play(me: Web | Telegram | Terminal, other: Web, size: Size) -> Timings:
    known = {"study": OpenStudy.of(size.home, {"task": "quiz", "method": "adaptive"}).code}
    (file := size.home / "ratings.csv").write_bytes(size.export())
    for line in re.findall(r"(?m)^[^#\n].*", SCRIPT.read_text()):
        feature, step, pattern = (part.strip() for part in line.split("|", 2))
        who, expected = other if step.startswith("other:") else me, re.compile(pattern, re.DOTALL)
        step = step.removeprefix("other: ").format(**known)
        shown, seconds = who.do(file if step == "@" else step, expected)
        if who is me and "Type a name" in shown:
            shown, seconds = who.do(NAME, expected)
        found = expected.search(shown)
        assert found and not FAILURE.search(shown), (step, shown)
        known |= found.groupdict()
        if feature:
            yield feature, type(me).__name__, seconds


@contextmanager
def serving(size: Size, **settings: str) -> Iterator[Server]:
    server = Server(size.home, **settings).start()
    try:
        yield server
    finally:
        server.stop()


def web(size: Size, rounds: int) -> Timings:
    started = time.perf_counter()
    with serving(size) as server:
        yield READY, "Web", time.perf_counter() - started
        for _ in range(rounds):
            yield from play(Web(server), Web(server), size)


def telegram(size: Size, rounds: int) -> Timings:
    stand_in = StandIn(UNPACED)
    settings = {"RATHER_TELEGRAM_TOKEN": TOKEN, "RATHER_TELEGRAM_API_URL": stand_in.url}
    with patch.dict(os.environ, environment(size.home, **settings), clear=True):
        bot = Rather(stand_in)
    try:
        bot.connect()
        for _ in range(rounds):
            yield from play(Telegram(bot), Web(bot), size)
        assert not stand_in.broken, stand_in.broken
    finally:
        bot.stop()
        stand_in.stop()


def terminal(size: Size, rounds: int) -> Timings:
    with serving(size) as server:
        for _ in range(rounds):
            with (me := Terminal(size.home)).process:
                yield READY, "Terminal", me.do(WAIT, re.compile("1/5"))[1]
                yield from play(me, Web(server), size)


def warm(size: Size, rounds: int) -> Timings:
    """The same varied answers in both. In `terminal`, each round is a new process's first turns."""
    chance, question = random.Random(0), re.compile(r"\d/5")
    with serving(size) as server, (typing := Terminal(size.home)).process:
        typing.do(WAIT, question)
        (browsing := Web(server)).do("/start", question)
        for quiz in range(WARM_UPS + QUIZZES * rounds):
            *first, last = chance.choices(["[Left]", "[Right]", "[Neither]"], k=5)
            steps = [("A question", each, question) for each in first]
            steps += [("A list", last, re.compile("Better known")), ("", "/start", question)]
            for (name, step, expected), me in product(steps, (browsing, typing)):
                shown, seconds = me.do(step, expected)
                assert expected.search(shown), (step, shown)
                if name and quiz >= WARM_UPS:
                    yield name, type(me).__name__, seconds


def imports(size: Size, rounds: int) -> Timings:
    with ZipFile(zipped := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name in ("ratings.csv", "watched.csv", "diary.csv"):
            archive.writestr(name, size.export())
    files = {
        "Letterboxd's zip": (zipped.getvalue(), "letterboxd.zip"),
        "IMDb's CSV": (size.export(header=IMDB), "ratings.csv"),
    }
    with serving(size) as server:
        for _ in range(rounds):
            for name, file in files.items():
                importer = Runner(server)
                for column in ("New", "Again"):
                    started = time.perf_counter()
                    importer.upload(*file)
                    yield name, column, time.perf_counter() - started
                    assert re.search(r"\d matched", importer.said), importer.said


def meanwhile(size: Size, _rounds: int) -> Timings:
    file = size.export(5000)

    def importing() -> None:
        (importer := Runner(server)).upload(file, "ratings.csv")
        assert "in that file" in importer.said, importer.said

    def planning() -> None:
        for kilometres in range(4, 9):
            assert Runner(server).plan(f"a {kilometres} km run")["routes"]

    def rebuilding() -> None:
        rather("catalogues", "rebuild", "starter", home=size.home).check_returncode()
        wait_until(lambda: "is now serving" in server.output)

    jobs = {
        "None: a pause": lambda: time.sleep(2),
        "An import": importing,
        "Five routes": planning,
        "A rebuild, until it serves": rebuilding,
    }
    with serving(size) as server:
        for name, job in jobs.items():
            seconds, turns = asyncio.run(_talk_beside(job, server.url))
            yield name, "The job", seconds
            yield from ((name, "Another's turn", turn) for turn in turns)


async def _talk_beside(job: Callable[[], None], url: str) -> tuple[float, list[float]]:
    def timed() -> float:
        started = time.perf_counter()
        job()
        return time.perf_counter() - started

    running, turns = asyncio.create_task(asyncio.to_thread(timed)), []
    async with aiohttp.ClientSession() as session:
        while not running.done():
            talker = RatherTalker(session, url, len(turns))
            talker.pause = 0.1
            await talker.converse()
            assert not talker.retries, talker.retries
            turns += [*talker.seconds["button"], *talker.seconds["typed"]]
    return await running, turns
