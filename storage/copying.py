"""One database into another, which is how Rather backs up, restores and moves."""

import sqlalchemy as sa

from storage.database import Database
from storage.errors import StorageError
from storage.tables import metadata

BATCH_ROWS = 500


def copy(source: Database, target: Database) -> int:
    """Copy one moment of `source` into an empty `target`, whole or not at all. Counts the rows."""

    def fill(writing: sa.Connection) -> int:
        for table in metadata.sorted_tables:
            if writing.execute(sa.select(table).limit(1)).first():
                raise StorageError(
                    f"the target database is not empty ({table.name} has rows), so it is left alone"
                )
        return source.read_blocking(pour, writing)

    def pour(reading: sa.Connection, writing: sa.Connection) -> int:
        rows = 0
        for table in metadata.sorted_tables:
            query = sa.select(table).execution_options(yield_per=BATCH_ROWS)
            for batch in reading.execute(query).mappings().partitions():
                writing.execute(table.insert(), [dict(row) for row in batch])
                rows += len(batch)
            target.backend.continue_numbering(writing, table)
        return rows

    return target.write_blocking(fill)
