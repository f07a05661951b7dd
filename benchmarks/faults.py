"""Crowds, kills and a full disk, on loopback: `python -m benchmarks.faults --help`.

Each run ends with an error unless every reply was right and every acknowledged answer was stored
exactly once.
"""

import asyncio
import random
import sqlite3
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import aiohttp
import click
import psutil

from benchmarks.talkers import TURNS_EACH, RatherTalker
from tests.support.person import Person, call
from tests.support.postgresql import PostgreSQL
from tests.support.server import Server, wait_until

AT_ONCE = 20
REPORTS = 10


@click.group()
def main() -> None:
    """Bounded runs against servers that are started for the purpose."""


@contextmanager
def serving(folder: Path | None = None, **settings: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory(dir=folder) as home:
        server = Server(home, **settings).start()
        try:
            yield server
        finally:
            server.stop()


@asynccontextmanager
async def people_of(*servers: Server) -> AsyncIterator[Iterator[RatherTalker]]:
    def new_talker(seed: int) -> RatherTalker:
        talker = RatherTalker(session, servers[0].url, seed)
        talker.spare_urls = [server.url for server in servers[1:]]
        return talker

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield map(new_talker, count())


async def visit(talker: RatherTalker) -> RatherTalker:
    await talker.converse()
    await talker.check_record()
    return talker


def retries_of(talkers: list[RatherTalker]) -> dict[object, int]:
    return dict(sum((talker.retries for talker in talkers), Counter()))


@main.command()
@click.option("--people", default=1000, show_default=True)
def crowd(people: int) -> None:
    """Everybody arrives in the same moment, and taps without pausing."""

    async def run(server: Server) -> list[RatherTalker]:
        async with people_of(server) as talkers:
            return await asyncio.gather(*(visit(next(talkers)) for _ in range(people)))

    with serving() as server:
        start = time.perf_counter()
        talkers = asyncio.run(run(server))
        print(f"{people * TURNS_EACH:,} turns in {time.perf_counter() - start:.0f} s")
    print(f"Retries: {retries_of(talkers)}")
    if refusals := [seconds for talker in talkers for seconds in talker.refusal_seconds]:
        print(f"A refusal took a median of {1000 * statistics.median(refusals):.0f} ms")


@main.command()
@click.option("--turns", default=100_000, show_default=True)
def endurance(turns: int) -> None:
    """Memory over many conversations, twenty at a time."""

    async def run(server: Server) -> None:
        async def keep_visiting(tickets: Iterator[int]) -> None:
            for _ in tickets:
                await visit(next(talkers))

        def processes() -> tuple[psutil.Process, ...]:
            return psutil.Process(server.process.pid), *server.children()

        conversations = -(-turns // (REPORTS * TURNS_EACH))
        print("   turns  turns/s  server MB  worker MB  second MB  CPU ms a turn  database MB")
        async with people_of(server) as talkers:
            for report in range(1, REPORTS + 1):
                start, tickets = time.perf_counter(), iter(range(conversations))
                before = cpu_seconds(processes())
                await asyncio.gather(*(keep_visiting(tickets) for _ in range(AT_ONCE)))
                taken = conversations * TURNS_EACH
                own, worker, *second = (each.memory_info().rss / 1e6 for each in processes())
                print(
                    f"{report * taken:8,}{taken / (time.perf_counter() - start):9.0f}"
                    f"{own:11.0f}{worker:11.0f}{sum(second):11.0f}"
                    f"{1000 * (cpu_seconds(processes()) - before) / taken:15.1f}"
                    f"{(server.home / 'rather.db').stat().st_size / 1e6:13.0f}",
                    flush=True,
                )

    with serving() as server:
        asyncio.run(run(server))


def cpu_seconds(processes: tuple[psutil.Process, ...]) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in processes)


@main.command()
@click.option("--kills", default=50, show_default=True)
def kills(kills: int) -> None:
    """Two servers on PostgreSQL, while they, their workers and the database are killed."""

    def wreck(database: PostgreSQL, servers: tuple[Server, ...]) -> None:
        chance = random.Random(0)
        for number in range(kills):
            server = chance.choice(servers)
            time.sleep(chance.uniform(0.2, 1))
            if number % 2:
                server.kill()
                server.start()
            else:
                for child in server.children():
                    child.kill()
                wait_for_health(server, 503)
                wait_for_health(server, 200)
            if number == kills // 2:
                database.crash()
                database.start()

    async def run(database: PostgreSQL, *servers: Server) -> list[RatherTalker]:
        async def keep_visiting() -> None:
            while not wrecking.done():
                talker = next(talkers)
                talker.pause = 0.5  # so that servers have the processor to start again with
                done.append(await visit(talker))

        done: list[RatherTalker] = []
        wrecking = asyncio.create_task(asyncio.to_thread(wreck, database, servers))
        async with people_of(*servers) as talkers:
            await asyncio.gather(wrecking, *(keep_visiting() for _ in range(AT_ONCE)))
        return done

    database = PostgreSQL()
    try:
        shared = {"RATHER_DATABASE_URL": database.new_database()}
        with serving(**shared) as one, serving(**shared) as other:
            talkers = asyncio.run(run(database, one, other))
    finally:
        database.remove()
    answers = sum(talker.answers for talker in talkers)
    print(f"{kills} kills and a crash of PostgreSQL: each of {answers:,} answers was stored once.")
    print(f"Retries: {retries_of(talkers)}")


def wait_for_health(server: Server, status: int) -> None:
    wait_until(lambda: call("GET", f"{server.url}/healthz")[0] == status)


@main.command()
@click.argument("small_disk", type=click.Path(exists=True, file_okay=False, path_type=Path))
def disk(small_disk: Path) -> None:
    """Fills SMALL_DISK, such as a tmpfs of 200 MB, in mid-conversation, and frees it again."""
    if psutil.disk_usage(str(small_disk)).total > 10**9:
        raise click.ClickException(f"{small_disk} is over 1 GB. Name a disk made for the purpose.")
    with serving(small_disk) as server:
        person, ballast = Person(server), server.home / "ballast"
        person.say("/start")
        with suppress(OSError), ballast.open("wb", buffering=0) as file:
            while file.write(bytes(4096)):
                pass
        for turn in count():  # what the database has claimed already may last for a while
            body = {"text": ("left", "undo")[turn % 2], "request_id": f"turn {turn}"}
            status, reply = person.call("POST", "/api/messages", body)
            if status != 200:
                break
        print(f"After {turn} more turns: {status} {reply}")
        ballast.unlink()
        person.send(**body)
        assert len(person.events("answer")) + len(person.events("undo")) == turn + 1
        with closing(sqlite3.connect(server.home / "rather.db")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        print("With room again, the same request was stored once, and the database is sound.")


if __name__ == "__main__":
    main()
