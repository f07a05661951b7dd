"""Time turns through the HTTP API of a real server: `python -m benchmarks.turns`."""

import csv
import gzip
import io
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bot.catalogues import STARTER_FILES
from tests.support.person import Person
from tests.support.server import Server

REPEATS = 20


def milliseconds(step: Callable[[], object]) -> float:
    start = time.perf_counter()
    step()
    return 1000 * (time.perf_counter() - start)


def report(what: str, times: list[float]) -> None:
    print(f"{what:52} median {statistics.median(times):7.0f} ms   slowest {max(times):7.0f} ms")


def letterboxd_export(rows: int) -> bytes:
    with gzip.open(STARTER_FILES / "movies.csv.gz", "rt", encoding="utf-8") as file:
        films = list(csv.DictReader(file))[::2]  # the rest stays to be asked about
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Date", "Name", "Year", "Letterboxd URI", "Rating"])
    for row in range(rows):
        film = films[-1 - row % len(films)]
        writer.writerow(["2024-01-01", film["title"], film["year"], "", 1 + row % 5])
    return text.getvalue().encode()


def time_quizzes(people: list[Person], who: str) -> None:
    answers, lists = [], []
    for number, person in enumerate(people):
        person.say("/start")
        for tap in range(5):
            side = "Left" if number >> tap & 1 else "Right"
            (lists if tap == 4 else answers).append(milliseconds(partial(person.press, side)))
    report(f"An answer and the next question, {who}", answers)
    report(f"The fifth answer and the list, {who}", lists)


def time_long_conversation(person: Person) -> None:
    person.say("/start")
    times = [milliseconds(partial(person.press, label)) for label in ["Left", "Undo"] * 160]
    report("Turns 1 to 20 of one conversation", times[:20])
    report("Turns 301 to 320", times[300:])


def time_import(importer: Person, bystander: Person, rows: int) -> None:
    data = letterboxd_export(rows)
    bystander.say("/start")
    with ThreadPoolExecutor(1) as pool:
        upload = partial(importer.call, "POST", "/api/files?name=ratings.csv", data)
        importing, meanwhile = pool.submit(milliseconds, upload), []
        while not importing.done():
            meanwhile += [milliseconds(partial(bystander.press, b)) for b in ("Left", "Undo")]
    assert importer.me()["ratings"]
    report(f"Importing {rows:,} rows", [importing.result()])
    report("  someone else's turns meanwhile", meanwhile)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        server = Server(home).start()
        try:
            people = [Person(server) for _ in range(REPEATS)]
            time_quizzes(people, "newcomer")
            for text in ("loved the matrix but not titanic", "/popular", "/taste"):
                report(repr(text), [milliseconds(partial(each.say, text)) for each in people])
            time_long_conversation(Person(server))
            importer = Person(server)
            for rows in (1000, 10_000, 100_000):
                time_import(importer, Person(server), rows)
            time_quizzes([importer] * 5, f"{len(importer.me()['ratings']):,} ratings")
        finally:
            server.stop()


if __name__ == "__main__":
    main()
