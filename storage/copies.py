"""One database into another, which is how Rather backs up, restores and moves."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import compress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from storage import sqlite
from storage.database import Database, is_current
from storage.errors import StorageError
from storage.tables import item_registers, metadata

BATCH_ROWS = 500


def snapshot(source: Database, file: Path) -> int:
    """Copy one moment of `source` into a new SQLite file. Counts the rows."""
    if source.is_shared:
        with closing(Database(file)) as target:
            return copy(source, target)
    # As it is, whatever its version, so that the Rather that last served it can restore it too.
    source.read_blocking(sqlite.copy_into, file)
    with closing(Database(file, as_it_is=True)) as target:
        return target.read_blocking(_count_rows)


def migrated_copy(source: Path, file: Path) -> int:
    """Copy a SQLite file, which stays as it is, and bring the copy up to date. Counts the rows."""
    sqlite.copy_file(source, file)
    with closing(Database(file, as_it_is=True)) as unchanged:
        unchanged.read_blocking(sqlite.check_pages)
    with closing(Database(file)) as target:
        return target.read_blocking(_count_rows)


def copy(source: Database, target: Database) -> int:
    """Copy one moment of `source` into an empty `target`, whole or not at all. Counts the rows."""
    if not source.read_blocking(is_current):
        raise StorageError(
            "the database is of another version. Use the Rather that last served it. Or back it"
            " up, with pg_dump if it is PostgreSQL, and let `rather serve` bring it up to date."
        )

    def fill(writing: sa.Connection) -> int:
        writing.execute(item_registers.delete())  # which a mere start or build has filled
        if filled := _filled_tables(writing):
            raise StorageError(
                f"the target database is not empty ({filled[0].name} has rows), so it is left alone"
            )
        return source.read_blocking(pour, writing)

    def pour(reading: sa.Connection, writing: sa.Connection) -> int:
        if target.is_shared and not source.is_shared:
            stored = {table: _as_stored(reading, table) for table in _filled_tables(reading)}
            target.backend.load(writing, stored)
            return _count_rows(reading)  # which SQLite does in a tenth of the time
        for table in metadata.sorted_tables:
            query = sa.select(table).execution_options(yield_per=BATCH_ROWS)
            for batch in reading.execute(query).mappings().partitions():
                writing.execute(table.insert(), [dict(row) for row in batch])
        return _count_rows(writing)

    return target.write_blocking(fill)


def _filled_tables(connection: sa.Connection) -> list[sa.Table]:
    tables = metadata.sorted_tables
    answers = connection.execute(sa.select(*(sa.exists().select_from(each) for each in tables)))
    return list(compress(tables, answers.one()))


def _as_stored(connection: sa.Connection, table: sa.Table) -> Iterator[Sequence[Any]]:
    columns: list[sa.ColumnClause[Any]] = [sa.column(column.name) for column in table.c]
    untyped = sa.select(*columns).select_from(table)
    yield from connection.execute(untyped).partitions(BATCH_ROWS)


def _count_rows(connection: sa.Connection) -> int:
    names = metadata.tables.keys() & sa.inspect(connection).get_table_names()
    counts = (sa.select(sa.func.count()).select_from(sa.table(name)) for name in names)
    return sum(connection.execute(count).scalar_one() for count in counts)
