"""What Rather needs of SQLite: one writer at a time, each commit on the disk, and small rows."""

import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from storage.compression import packed, unpacked
from storage.errors import StorageError
from storage.statements import Statement

BUSY_SECONDS = 20
STEPS_BETWEEN_CHECKS = 5000
SCRUB_WAIT_SECONDS = 0.5  # for readers, during which no turn can be stored

_BEGIN, _BEGIN_WRITING = Statement(sa.text("BEGIN")), Statement(sa.text("BEGIN IMMEDIATE"))


def connect(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(
        url,
        hide_parameters=True,
        json_serializer=packed,
        json_deserializer=unpacked,
        pool_use_lifo=True,  # a connection drops its cached pages whenever another has written
    )
    sa.event.listen(engine, "connect", _configure)
    sa.event.listen(engine, "begin", _begin)
    return engine


def for_writing(engine: sa.Engine) -> sa.Engine:
    return engine.execution_options(writes=True)


for_migrating = for_writing


def is_full(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL


def may_pass(error: BaseException | None) -> bool:
    """Never, since SQLite has waited for its turn already."""
    return False


@contextmanager
def claim(engine: sa.Engine, job: str) -> Iterator[Callable[[], bool]]:
    """A SQLite database has one server, so every job is its own."""
    yield lambda: True


@contextmanager
def time_limit(connection: sa.Connection, seconds: float) -> Iterator[None]:
    """A long statement fails once the time is up."""
    driver: Any = connection.connection.driver_connection
    deadline = time.monotonic() + seconds
    driver.set_progress_handler(lambda: time.monotonic() > deadline, STEPS_BETWEEN_CHECKS)
    try:
        yield
    finally:
        driver.set_progress_handler(None, 0)


def scrub(engine: sa.Engine) -> None:
    """Empty the write-ahead log, which holds pages as they were. A long reader can prevent that."""
    with (
        suppress(sqlite3.OperationalError),  # the disk is full, and the next call tries again
        closing(sqlite3.connect(str(engine.url.database), SCRUB_WAIT_SECONDS)) as connection,
    ):
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def copy_file(source: Path, target: Path) -> None:
    """With the turns in its write-ahead log, which a running or killed server leaves beside it."""
    if not Path(f"{source}-wal").exists():
        shutil.copyfile(source, target)
    else:
        try:
            with closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as db:
                db.execute("VACUUM INTO ?", (str(target.absolute()),))
        except sqlite3.Error as error:
            raise StorageError(f"{source} and its log cannot be copied: {error}") from error
    with target.open("rb+") as file:
        os.fsync(file.fileno())


def check_pages(connection: sa.Connection) -> None:
    if (finding := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()) != "ok":
        raise StorageError(f"the database is damaged: {finding.splitlines()[-1]}")


def copy_into(connection: sa.Connection, file: Path) -> None:
    connection.exec_driver_sql("COMMIT")  # VACUUM makes a transaction of its own
    connection.exec_driver_sql("VACUUM INTO ?", (str(file.absolute()),))


def is_open_elsewhere(path: Path) -> bool:
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions would leave out reads and schema changes.
    connection.isolation_level = None
    for pragma in (
        f"busy_timeout = {BUSY_SECONDS * 1000}",
        "page_size = 8192",  # for a new file: a list fills just over half of the usual page
        "synchronous = FULL",
        "foreign_keys = ON",
        "secure_delete = ON",
    ):
        connection.execute(f"PRAGMA {pragma}")
    _use_write_ahead_log(connection)


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """When two processes switch a new database at once, SQLite refuses one without waiting."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _begin(connection: sa.Connection) -> None:
    # A reader that turns writer fails at once if another wrote first, so writers queue up front.
    writes = connection.get_execution_options().get("writes")
    (_BEGIN_WRITING if writes else _BEGIN).run(connection, {})
