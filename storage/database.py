"""Opening the database, bringing its schema up to date, and transactions."""

import asyncio
import importlib
import random
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from storage.errors import ConflictError, FullError, StorageError

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[sa.Connection, P], T]

BACKENDS = {"sqlite": "sqlite", "postgresql": "postgresql", "postgres": "postgresql"}  # by scheme
READERS = 4
ATTEMPTS = 20
PAUSE_SECONDS = 0.01  # at most, times the number of attempts so far
PATIENCE_SECONDS = 30  # for a database that neither answers nor fails
BRIEF_SECONDS = 0.005
FULL_SECONDS = 30  # for which a full disk is believed, unless a write succeeds
SEQUEL = "sequel"
# Ordinary turns delete from these. Any other deletion is of something that a person wants gone.
ROUTINE_TABLES = {
    *("members", "nudges", "opinions", "quizzes"),
    *("outbox", "telegram_inbox", "telegram_panels"),
}


class Database:
    """Runs the functions of this package, each call in one transaction, off the event loop."""

    def __init__(self, place: str | Path, *, as_it_is: bool = False) -> None:
        """Open a database by its URL, or a SQLite file by its path, and migrate it if allowed."""
        url = _as_url(place)
        self.backend = importlib.import_module(f"storage.{BACKENDS[url.get_backend_name()]}")
        try:
            self.engine: sa.Engine = self.backend.connect(url)
            opening = _revision if as_it_is else migrate
            self._transact(self.backend.for_migrating(self.engine), opening)
        except (ArgumentError, ImportError) as error:
            raise StorageError(f"the database URL cannot be used: {error}") from error
        except CommandError as error:
            raise StorageError(f"the database was made by a newer Rather: {error}") from error
        self._writing = self.backend.for_writing(self.engine)
        self._full_until = 0.0
        self._deleting: set[int] = set()  # the threads whose transaction has deleted something
        sa.event.listen(self._writing, "after_execute", self._notice_deletion, named=True)
        # Threads of their own, so that no slow action keeps a turn from the database. Writers
        # queue here, which is quicker than having the database make them wait or try again.
        self._readers, self._writer = ThreadPoolExecutor(READERS), ThreadPoolExecutor(1)

    @property
    def is_shared(self) -> bool:
        """Whether other servers may be using it too."""
        return self.engine.dialect.name != "sqlite"

    async def read(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        work = partial(self.read_blocking, query, *args, **kwargs)
        return await _in_time(self._readers, work)

    async def read_few(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`read`, for what is mostly a few rows. SQLite has those sooner than a thread wakes."""

        def briefly(connection: sa.Connection) -> T:
            with self.backend.time_limit(connection, BRIEF_SECONDS):
                return query(connection, *args, **kwargs)

        if not self.is_shared:
            with suppress(StorageError):  # it is cut short; any other cause will show again
                return self.read_blocking(briefly)
        return await self.read(query, *args, **kwargs)

    async def write(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        work = partial(self.write_blocking, query, *args, **kwargs)
        return await _in_time(self._writer, work)

    def read_blocking(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For actions and commands, which run off the event loop already."""
        return self._transact(self.engine, lambda c: query(c, *args, **kwargs))

    def write_blocking(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            result = self._transact(self._writing, lambda c: query(c, *args, **kwargs))
        except FullError:
            self._full_until = time.monotonic() + FULL_SECONDS
            raise
        self._full_until = 0.0
        if (thread := threading.get_ident()) in self._deleting:
            self._deleting.remove(thread)
            self.scrub()
        return result

    async def check(
        self, seconds: float, query: Query[P, object], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Raises unless a turn could be stored now: `query` runs in its place, within that time."""
        if time.monotonic() < self._full_until:
            raise FullError("the database's disk is full")
        work = partial(self._transact, self._writing, lambda c: query(c, *args, **kwargs))
        await _in_time(self._writer, work, seconds)

    def scrub(self) -> None:
        """Leave no trace on the disk of what has been deleted."""
        self.backend.scrub(self.engine)

    @contextmanager
    def claim(self, job: str) -> Iterator[Callable[[], bool]]:
        """For a job that one server does for all. Call the result often, to take it or keep it."""
        with self._own_errors(), self.backend.claim(self.engine, job) as has_job:
            yield has_job

    def close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        self.engine.dispose()

    def _notice_deletion(self, *, clauseelement: Any, result: Any, **_: Any) -> None:
        deleted = isinstance(clauseelement, sa.Delete) and result.rowcount
        if deleted and clauseelement.table.name not in ROUTINE_TABLES:
            self._deleting.add(threading.get_ident())

    def _transact(self, engine: sa.Engine, work: Callable[[sa.Connection], T]) -> T:
        attempt = 0
        with self._own_errors():
            while True:
                try:
                    with engine.begin() as connection:
                        sequel = connection.info[SEQUEL] = list[Callable[[], None]]()
                        result = work(connection)
                    while sequel:
                        sequel.pop(0)()
                    return result
                except DBAPIError as error:
                    attempt += 1
                    if attempt == ATTEMPTS or not self.backend.may_pass(error.orig):
                        raise
                    time.sleep(random.uniform(0, attempt * PAUSE_SECONDS))

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]  # further lines quote the data
            if isinstance(error, IntegrityError):
                raise ConflictError(f"another write came first: {cause}") from error
            if self.backend.is_full(error.orig):
                raise FullError("the database's disk is full") from error
            raise StorageError(f"the database failed: {cause}") from error


def after_commit(connection: sa.Connection, call: Callable[[], None]) -> None:
    """For what stays in memory, and must not get ahead of what is stored."""
    connection.info[SEQUEL].append(call)


async def _in_time(
    threads: ThreadPoolExecutor, work: Callable[[], T], seconds: float = PATIENCE_SECONDS
) -> T:
    """Work that has begun may still be committed afterwards, which a request id makes harmless."""
    try:
        async with asyncio.timeout(seconds):
            return await asyncio.get_running_loop().run_in_executor(threads, work)
    except TimeoutError:
        raise StorageError(f"the database has not answered for {seconds:g} seconds") from None


def migrate(connection: sa.Connection) -> None:
    command.upgrade(_migrations(connection), "head")


def is_current(connection: sa.Connection) -> bool:
    head = ScriptDirectory.from_config(_migrations(connection)).get_current_head()
    return _revision(connection) == head


def _revision(connection: sa.Connection) -> str:
    found = MigrationContext.configure(connection).get_current_revision()
    if found is None:
        raise StorageError("the database holds nothing of Rather's")
    return found


def _migrations(connection: sa.Connection) -> Config:
    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config


def _as_url(place: str | Path) -> sa.URL:
    if isinstance(place, Path):
        return sa.URL.create("sqlite", database=str(place))
    try:
        url = sa.make_url(place)
    except (ArgumentError, ValueError):
        url = None  # and it is not quoted, since it may hold a password
    if url is None or url.get_backend_name() not in BACKENDS:
        raise StorageError(
            "the database URL must be sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME"
        )
    if "@" in (url.host or ""):
        raise StorageError("write an @ in the database URL's password as %40, or use PGPASSWORD")
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise StorageError("the database URL must name a file, as in sqlite:///FILE")
        if not (folder := Path(str(url.database)).absolute().parent).is_dir():
            raise StorageError(f"the database's folder {folder} does not exist")
    return url
