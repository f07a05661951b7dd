"""Rows by key, for the path of a turn. Each statement is built once, as that costs most."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa

from storage.errors import ConflictError

Row = Mapping[str, Any]


def select(connection: sa.Connection, table: sa.Table, /, **key: object) -> sa.CursorResult[Any]:
    """Oldest first, where the table says when."""
    return connection.execute(_select(table, *key), _bound(key))


def insert(connection: sa.Connection, table: sa.Table, rows: Row | Sequence[Row]) -> None:
    if rows:
        connection.execute(_insert(table), rows)


def update(connection: sa.Connection, table: sa.Table, values: Row, /, **key: object) -> int:
    return connection.execute(_update(table, *key), {**values, **_bound(key)}).rowcount


def put(connection: sa.Connection, table: sa.Table, values: Row, /, **key: object) -> None:
    if not update(connection, table, values, **key):
        insert(connection, table, {**values, **key})


def save_unless_changed(
    connection: sa.Connection, table: sa.Table, id_: str, version: int, **values: Any
) -> None:
    """Write a shared row that was read at `version`, where 0 means that it is new."""
    values["version"] = version + 1
    if not version:
        insert(connection, table, values | {"id": id_})
    elif not update(connection, table, values, id=id_, version=version):
        raise ConflictError(f"a row of {table.name} changed during this turn")


@cache
def _select(table: sa.Table, *key: str) -> sa.Select[Any]:
    return sa.select(table).where(*_matching(table, key)).order_by(table.c.get("at"))


@cache
def _insert(table: sa.Table) -> sa.Insert:
    return table.insert()


@cache
def _update(table: sa.Table, *key: str) -> sa.Update:
    return table.update().where(*_matching(table, key))


def _matching(table: sa.Table, key: Sequence[str]) -> list[sa.ColumnElement[bool]]:
    return [table.c[name] == sa.bindparam(f"key_{name}") for name in key]


def _bound(key: Row) -> dict[str, object]:
    return {f"key_{name}": value for name, value in key.items()}
