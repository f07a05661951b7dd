"""What Rather needs of PostgreSQL: the same guarantees as from SQLite, for many servers."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.errors import DeadlockDetected, DiskFull, SerializationFailure
from psycopg.types.string import BytesBinaryDumper, StrDumperUnknown
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import AddConstraint, DropConstraint

from storage.compression import as_bytes, as_json
from storage.tables import metadata

# A server that has vanished loses its locks, and a database that has is noticed, within a minute.
CONNECTION_OPTIONS = {
    "connect_timeout": 5,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}
SESSION_SETTINGS = "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5"

Batch = Sequence[Sequence[Any]]  # of rows


def connect(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(
        url.set(drivername="postgresql+psycopg"),
        hide_parameters=True,
        isolation_level="REPEATABLE READ",
        pool_pre_ping=True,  # so that nobody meets a connection from before a restart
        connect_args={k: v for k, v in CONNECTION_OPTIONS.items() if k not in url.query},
    )
    sa.event.listen(engine, "connect", _configure)
    return engine


def for_writing(engine: sa.Engine) -> sa.Engine:
    """Writes behave as if they came one at a time. One that cannot is refused, and tried again."""
    return engine.execution_options(isolation_level="SERIALIZABLE")


def for_migrating(engine: sa.Engine) -> sa.Engine:
    """Servers that start together migrate in turn, and each sees what the one before has done."""
    migrating = engine.execution_options(isolation_level="READ COMMITTED")
    lock = sa.select(sa.func.pg_advisory_xact_lock(_key("migrating")))
    sa.event.listen(migrating, "begin", lambda connection: connection.execute(lock))
    return migrating


def is_full(error: BaseException | None) -> bool:
    return isinstance(error, DiskFull)


def may_pass(error: BaseException | None) -> bool:
    return isinstance(error, SerializationFailure | DeadlockDetected)


@contextmanager
def claim(engine: sa.Engine, job: str) -> Iterator[Callable[[], bool]]:
    """Yields a call that tries to take the job, and says whether this server has it."""
    lock, held = sa.select(sa.func.pg_try_advisory_lock(_key(job))), False

    def has_job() -> bool:
        nonlocal held
        held = bool(connection.scalar(sa.select(sa.true()) if held else lock))
        return held

    with engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
        try:
            yield has_job
        finally:
            connection.invalidate()  # the lock goes with the connection


def scrub(engine: sa.Engine) -> None:
    """PostgreSQL reuses the space of deleted rows in its own time."""


def load(connection: sa.Connection, stored: Mapping[sa.Table, Iterable[Batch]]) -> None:
    """Fill empty tables with rows as SQLite stores them."""
    # Indexing and checking once at the end is quicker than row by row.
    references = [
        each
        for table in metadata.sorted_tables
        for each in table.foreign_key_constraints
        if table in stored or each.referred_table in stored
    ]
    constraints = [each for table in stored for each in table.constraints if each not in references]
    indexes = [each for table in stored for each in table.indexes]
    for constraint in (*references, *constraints):
        connection.execute(DropConstraint(constraint))
    for index in indexes:
        index.drop(connection)
    for table, batches in stored.items():
        _copy_in(connection, table, batches)
    for index in indexes:
        index.create(connection)
    for constraint in (*constraints, *references):
        connection.execute(AddConstraint(constraint, isolate_from_table=False))
    for table in stored:
        if (column := table.autoincrement_column) is not None:
            sequence = sa.func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))


def _copy_in(connection: sa.Connection, table: sa.Table, batches: Iterable[Batch]) -> None:
    names = ", ".join(f'"{column.name}"' for column in table.c)
    statement = f'COPY "{table.name}" ({names}) FROM STDIN (FORMAT BINARY)'
    driver: Any = connection.connection.driver_connection
    try:
        with driver.cursor() as cursor:
            cursor.adapters.register_dumper(bytes, BytesBinaryDumper)  # in C, unlike the default
            described = cursor.execute(f'SELECT {names} FROM "{table.name}"').description
            types = [cursor.adapters.types[each.type_code].name for each in described]
            with cursor.copy(statement) as copy:
                copy.set_types(["bytea" if name == "json" else name for name in types])  # as text
                for batch in batches:
                    for row in zip(*map(_converted, types, zip(*batch, strict=True)), strict=True):
                        copy.write_row(row)
    except psycopg.Error as error:
        raise DBAPIError.instance(statement, None, error, psycopg.Error) from error


def _converted(type_: str, values: Sequence[Any]) -> Sequence[Any]:
    if type_ == "text" and "\0" not in "".join(filter(None, values)):
        return values
    convert = _FROM_SQLITE.get(type_)
    return [None if each is None else convert(each) for each in values] if convert else values


def _without_nul(text: str) -> str:
    """PostgreSQL's text cannot hold a NUL, which people can send."""
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}")


_FROM_SQLITE: dict[str, Callable[[Any], Any]] = {
    "bool": bool,
    "bytea": as_bytes,
    "json": lambda stored: as_bytes(as_json(stored)),
    "text": _without_nul,
    "timestamp": datetime.fromisoformat,
}


class _TextDumper(StrDumperUnknown):
    def dump(self, obj: str) -> Any:
        return super().dump(_without_nul(obj))


def _configure(connection: psycopg.Connection[Any], _record: object) -> None:
    connection.adapters.register_dumper(str, _TextDumper)
    connection.execute(SESSION_SETTINGS)
    connection.commit()


def _key(name: str) -> int:
    return zlib.crc32(f"rather {name}".encode())
