"""Opening the database, bringing its schema up to date, and transactions."""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[sa.Connection, P], T]

BUSY_SECONDS = 20


class StorageError(Exception):
    """The database cannot be opened, read or written."""


class ConflictError(StorageError):
    """What a turn read has changed since. Nothing was written, and the turn can be run again."""


class Database:
    """Runs the functions of this package, each call in one transaction, off the event loop."""

    def __init__(self, place: str | Path) -> None:
        """Open a database by its URL, or a SQLite file by its path."""
        url = sa.URL.create("sqlite", database=str(place)) if isinstance(place, Path) else place
        try:
            self.engine = sa.create_engine(url, hide_parameters=True)
            if self.engine.dialect.name == "sqlite":
                sa.event.listen(self.engine, "connect", _configure_sqlite)
                sa.event.listen(self.engine, "begin", _begin_sqlite)
            self._writer = self.engine.execution_options(writes=True)
            _transact(self._writer, migrate)
        except (ArgumentError, ImportError) as error:
            raise StorageError(f"the database URL cannot be used: {error}") from error
        except CommandError as error:
            raise StorageError(f"the database was made by a newer Rather: {error}") from error

    async def read(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(lambda: self.read_blocking(query, *args, **kwargs))

    def read_blocking(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For actions, which run off the event loop already."""
        return _transact(self.engine, lambda c: query(c, *args, **kwargs))

    async def write(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(_transact, self._writer, lambda c: query(c, *args, **kwargs))

    def close(self) -> None:
        self.engine.dispose()


def _transact(engine: sa.Engine, work: Callable[[sa.Connection], T]) -> T:
    try:
        with engine.begin() as connection:
            return work(connection)
    except IntegrityError as error:
        raise ConflictError(f"another write came first: {error.orig}") from error
    except DBAPIError as error:
        raise StorageError(f"the database failed: {error.orig}") from error


def save_unless_changed(
    connection: sa.Connection, table: sa.Table, id_: str, version: int, **values: Any
) -> None:
    """Write a shared row that was read at `version`, where 0 means that it is new."""
    values["version"] = version + 1
    if not version:
        connection.execute(table.insert(), values | {"id": id_})
    elif not connection.execute(table.update().filter_by(id=id_, version=version), values).rowcount:
        raise ConflictError(f"a row of {table.name} changed during this turn")


def migrate(connection: sa.Connection) -> None:
    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(config, "head")


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions would leave out reads and schema changes.
    connection.isolation_level = None
    for pragma in (
        f"busy_timeout = {BUSY_SECONDS * 1000}",
        "journal_mode = WAL",
        "synchronous = FULL",
        "foreign_keys = ON",
        "secure_delete = ON",
    ):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: sa.Connection) -> None:
    # A reader that turns writer fails at once if another wrote first, so writers queue up front.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
