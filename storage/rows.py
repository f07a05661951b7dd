"""Rows by key."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa

from storage.errors import ConflictError
from storage.statements import Statement, Values


def select(connection: sa.Connection, table: sa.Table, /, **key: object) -> list[Any]:
    """Oldest first, where the table says when."""
    return _select(table, *key).all(connection, **key)


def find(connection: sa.Connection, table: sa.Table, /, **key: object) -> Any:
    """The first, or None."""
    return _select(table, *key).first(connection, **key)


def insert(connection: sa.Connection, table: sa.Table, rows: Values | Sequence[Values]) -> None:
    if rows:
        each = [rows] if isinstance(rows, Mapping) else rows
        _insert(table, *each[0]).run(connection, *each)


def update(connection: sa.Connection, table: sa.Table, values: Values, /, **key: object) -> int:
    bound = {f"key_{name}": value for name, value in key.items()}
    return _update(table, tuple(values), *key).run(connection, {**values, **bound})


def put(connection: sa.Connection, table: sa.Table, values: Values, /, **key: object) -> None:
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
def _select(table: sa.Table, *key: str) -> Statement:
    matching = (table.c[name] == sa.bindparam(name) for name in key)
    return Statement(sa.select(table).where(*matching).order_by(table.c.get("at")))


@cache
def _insert(table: sa.Table, *columns: str) -> Statement:
    return Statement(table.insert().inline(), columns)


@cache
def _update(table: sa.Table, columns: tuple[str, ...], *key: str) -> Statement:
    matching = (table.c[name] == sa.bindparam(f"key_{name}") for name in key)
    return Statement(table.update().where(*matching), columns)
