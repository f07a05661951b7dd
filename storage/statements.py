"""Statements on the path of a turn, which SQLAlchemy compiles once and the driver then runs.

For a row or two, `Connection.execute` takes several times as long as the database does.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

Values = Mapping[str, Any]
Convert = Callable[[Any], Any]


class Statement:
    """`columns` are those that an INSERT or UPDATE is given values for."""

    def __init__(self, clause: Any, columns: Sequence[str] | None = None) -> None:
        self._clause, self._columns = clause, columns
        self._by_dialect: dict[str, _Compiled] = {}

    def all(self, connection: sa.Connection, /, **values: Any) -> list[Any]:
        """The rows, as named tuples."""
        found: list[Any] = self._execute(connection, [values])
        return found

    def first(self, connection: sa.Connection, /, **values: Any) -> Any:
        return next(iter(self._execute(connection, [values])), None)

    def run(self, connection: sa.Connection, *each: Values) -> int:
        """Once for each set of values. Gives the number of rows that were changed."""
        changed: int = self._execute(connection, each)
        return changed

    def _execute(self, connection: sa.Connection, each: Sequence[Values]) -> Any:
        dialect = connection.dialect
        if (compiled := self._by_dialect.get(dialect.name)) is None:
            compiled = _Compiled(self._clause, self._columns, dialect)
            self._by_dialect[dialect.name] = compiled
        failure = dialect.loaded_dbapi.Error
        try:
            with closing(connection.connection.cursor()) as cursor:
                if len(each) == 1:
                    cursor.execute(compiled.sql, compiled.parameters(each[0]))
                else:
                    cursor.executemany(compiled.sql, [*map(compiled.parameters, each)])
                return compiled.rows(cursor) if cursor.description else cursor.rowcount
        except failure as error:
            raise DBAPIError.instance(compiled.sql, None, error, failure) from error


class _Compiled:
    def __init__(self, clause: Any, columns: Sequence[str] | None, dialect: sa.Dialect) -> None:
        compiled = clause.compile(dialect=dialect, column_keys=columns)
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        self.sql: str = compiled.string
        self._clause, self._dialect = clause, dialect
        self._fixed = {name: bind.value for name, bind in binds.items() if not bind.required}
        self._defaults = {column.key: column.default for column in compiled.insert_prefetch}
        self._senders = [
            (name, binds[name].type.dialect_impl(dialect).bind_processor(dialect))
            for name in compiled.positiontup or binds
        ]
        self._reading: tuple[Convert, list[Convert | None]] | None = None

    def parameters(self, values: Values) -> Any:
        values = {**self._fixed, **values}
        for name, default in self._defaults.items():
            values[name] = default.arg(None) if default.is_callable else default.arg
        if self._dialect.positional:
            return [send(values[name]) if send else values[name] for name, send in self._senders]
        return {name: send(values[name]) if send else values[name] for name, send in self._senders}

    def rows(self, cursor: Any) -> list[Any]:
        self._reading = make, readers = self._reading or self._how_to_read(cursor.description)
        return [
            make([read(cell) if read else cell for read, cell in zip(readers, row, strict=True)])
            for row in cursor.fetchall()
        ]

    def _how_to_read(self, description: Sequence[Any]) -> tuple[Convert, list[Convert | None]]:
        row: Any = namedtuple("row", [each[0] for each in description], rename=True)  # type: ignore[misc]
        return row._make, [
            column.type.dialect_impl(self._dialect).result_processor(self._dialect, each[1])
            for column, each in zip(self._clause.exported_columns, description, strict=True)
        ]
