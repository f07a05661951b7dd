"""What Rather needs of SQLite: one writer at a time, each commit on the disk, and small rows."""

import json
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

BUSY_SECONDS = 20
LONGEST_PLAIN_JSON = 1000


def connect(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(
        url, hide_parameters=True, json_serializer=_packed, json_deserializer=unpacked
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


def continue_numbering(connection: sa.Connection, table: sa.Table) -> None:
    """SQLite goes on from the highest id by itself."""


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


def unpacked(stored: str | bytes) -> Any:
    return json.loads(zlib.decompress(stored) if isinstance(stored, bytes) else stored)


def _packed(value: Any) -> str | bytes:
    """Long JSON is stored compressed, as PostgreSQL does by itself."""
    text = json.dumps(value, separators=(",", ":"))
    return zlib.compress(text.encode(), level=1) if len(text) > LONGEST_PLAIN_JSON else text


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions would leave out reads and schema changes.
    connection.isolation_level = None
    for pragma in (
        f"busy_timeout = {BUSY_SECONDS * 1000}",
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
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
