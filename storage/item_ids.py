"""The item ids in people's data: what they stand for, and changing them wherever they are.

Tables and JSON are searched by the names below, so a feature needs no code of its own for this.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from storage import rows
from storage.errors import RenumberedError
from storage.person.taste import Opinion
from storage.records import Address
from storage.statements import Statement
from storage.tables import (
    chats,
    friends,
    item_registers,
    messages,
    metadata,
    nudges,
    opinions,
    people,
    quizzes,
)

# A column, field or entity of one of these names holds an item's id.
ID_FIELDS = {"id", "item", "favourite", "surprised", "vote", "winner", "chosen"}
KEYED_BY_ID = {"opinions"}
PAYLOAD_FIELDS = {"payload", "back", "view"}
# Any list of texts is taken for ids, unless it is under one of these.
NEVER_IDS = {
    *("genres", "any_genres", "not_genres", "people", "any_people", "not_people", "tags"),
    *("languages", "not_languages", "not_decades", "themes", "not_themes", "steer", "context"),
    *("left_words", "right_words", "scale_ends", "facts", "appendix", "routes", "figures"),
    *("before", "questions", "after"),  # a study's questionnaires
}
BATCH_ROWS = 200

_NUMBERING = Statement(sa.select(item_registers.c.numbering).filter_by(name=sa.bindparam("name")))

Moves = Mapping[str, str]


class Register(NamedTuple):
    numbering: str
    digest: str
    labels: dict[str, Any]


@dataclass(frozen=True)
class Numbered:
    """The first change of each turn. It fails if the turn's ids have come to mean other items."""

    numbering: str

    def apply(self, connection: sa.Connection, address: Address, person: str) -> None:
        expect(connection, address.catalogue, self.numbering)


def expect(connection: sa.Connection, catalogue: str, numbering: str) -> None:
    known = _NUMBERING.first(connection, name=catalogue)
    if (known.numbering if known else "") != numbering:
        raise RenumberedError(f"the items of {catalogue} have other ids than this server knows")


def register(connection: sa.Connection, catalogue: str) -> Register | None:
    row = rows.find(connection, item_registers, name=catalogue)
    return Register(row.numbering, row.digest, row.labels) if row else None


def save(connection: sa.Connection, catalogue: str, new: Register) -> None:
    rows.put(connection, item_registers, new._asdict(), name=catalogue)


def catalogues(connection: sa.Connection) -> set[str]:
    """The names of all that anyone has chatted about."""
    named = (sa.select(table.c.catalogue) for table in (opinions, quizzes))
    spoken_in = sa.select(chats.c.catalogue).where(sa.exists().where(messages.c.chat == chats.c.id))
    return set(connection.scalars(sa.union(spoken_in, *named)))


def in_use(connection: sa.Connection, catalogue: str) -> set[str]:
    """The items that anyone has an opinion of, has saved, or has picked in a quiz."""
    ids = set(connection.scalars(sa.select(opinions.c.item).filter_by(catalogue=catalogue)))
    for answers in connection.scalars(sa.select(quizzes.c.answers).filter_by(catalogue=catalogue)):
        ids.update(id_ for answer in answers for id_ in answer.get(answer["side"], ()))
    return ids


def rename(connection: sa.Connection, catalogue: str, moves: Moves) -> None:
    """All at once, so two items may swap their ids."""
    for table, theirs in _tables_of(catalogue):
        if "item" in table.primary_key.columns:
            _rename_keys(connection, table, theirs, moves)
        _rename_values(connection, table, theirs, moves)
    redrawn = chats.update().values(revision=chats.c.revision + 1)  # so that open pages reload them
    connection.execute(redrawn.filter_by(catalogue=catalogue))
    connection.execute(people.update().values(revision=people.c.revision + 1))


def delete(connection: sa.Connection, catalogue: str) -> None:
    """All that people have said about a catalogue, with its chats, rooms and studies."""
    # A friendship holds in every catalogue, so the chat in which it was agreed is only emptied.
    agreed = sa.exists().where(friends.c.chat == chats.c.id)
    connection.execute(chats.delete().filter_by(catalogue=catalogue).where(~agreed))
    left = sa.select(chats.c.id).filter_by(catalogue=catalogue)
    for table in (messages, nudges):
        connection.execute(table.delete().where(table.c.chat.in_(left)))
    emptied = chats.update().values(tracker=[], open_message=None, version=chats.c.version + 1)
    connection.execute(emptied.filter_by(catalogue=catalogue))
    for table in metadata.sorted_tables:
        if "catalogue" in table.c and table is not chats:
            connection.execute(table.delete().filter_by(catalogue=catalogue))
    connection.execute(people.update().values(revision=people.c.revision + 1))


def renamed(value: Any, field: str, moves: Moves) -> Any:
    if field in NEVER_IDS:
        return value
    if isinstance(value, dict):
        keys = moves if field in KEYED_BY_ID else {}
        return {keys.get(name, name): renamed(part, name, moves) for name, part in value.items()}
    if isinstance(value, list):
        return [renamed(part, "id" if isinstance(part, str) else "", moves) for part in value]
    if isinstance(value, str) and field in ID_FIELDS:
        return moves.get(value, value)
    if isinstance(value, str) and field in PAYLOAD_FIELDS:
        return _renamed_payload(value, moves)
    return value


def _renamed_payload(payload: str, moves: Moves) -> str:
    intent, brace, rest = payload.partition("{")
    try:
        entities = json.loads(brace + rest)
    except ValueError:
        return payload
    # An entity may itself be JSON, as when a button carries a whole view.
    changed = {
        name: renamed(value, name if name in ID_FIELDS | NEVER_IDS else "payload", moves)
        for name, value in entities.items()
    }
    return payload if changed == entities else intent + json.dumps(changed)


def _tables_of(catalogue: str) -> Iterator[tuple[sa.Table, sa.ColumnElement[bool]]]:
    """Each with the condition for a row to belong to the catalogue, itself or by its owner."""
    theirs: dict[sa.Table, sa.ColumnElement[bool]] = {}
    for table in metadata.sorted_tables:
        owners = [key for key in table.foreign_keys if key.column.table in theirs]
        if "catalogue" in table.c:
            theirs[table] = table.c.catalogue == catalogue
        elif owners:
            owner = min(owners, key=lambda key: key.parent.name)
            theirs[table] = sa.exists().where(
                owner.column == owner.parent, theirs[owner.column.table]
            )
    yield from theirs.items()


def _rename_keys(
    connection: sa.Connection, table: sa.Table, theirs: sa.ColumnElement[bool], moves: Moves
) -> None:
    """Where two items become one, a person's later row stays. Opinions are merged instead."""
    touched, key = {*moves, *moves.values()}, [column.name for column in table.primary_key]
    age = table.c.get("judged_at", table.c.get("at"))
    found = connection.execute(sa.select(table).where(theirs).order_by(age))
    old = [row for row in found if row.item in touched]
    merged: dict[tuple[Any, ...], dict[str, Any]] = {}
    said: dict[tuple[Any, ...], Opinion] = {}
    for row in old:
        new = row._asdict() | {"item": moves.get(row.item, row.item)}
        place = tuple(new[name] for name in key)
        if table is opinions:
            said[place] = Opinion.from_row(row).over(said.get(place, Opinion()))
            new |= said[place].as_row()
        merged[place] = new
    if old:
        deleting = table.delete().filter_by(**{name: sa.bindparam(name) for name in key})
        connection.execute(deleting, [row._asdict() for row in old])
        rows.insert(connection, table, [*merged.values()])


def _rename_values(
    connection: sa.Connection, table: sa.Table, theirs: sa.ColumnElement[bool], moves: Moves
) -> None:
    key = list(table.primary_key)
    named = (column for column in table.c if column.name in ID_FIELDS | PAYLOAD_FIELDS)
    columns = [column for column in named if not column.primary_key]
    columns += [column for column in table.c if isinstance(column.type, sa.JSON)]
    if not columns:
        return
    query = page = sa.select(*key, *columns).where(theirs).order_by(*key).limit(BATCH_ROWS)
    while batch := connection.execute(page).mappings().all():
        for row in batch:
            new = {column.name: renamed(row[column], column.name, moves) for column in columns}
            if changed := {name: value for name, value in new.items() if value != row[name]}:
                rows.update(connection, table, changed, **{each.name: row[each] for each in key})
        page = query.where(sa.tuple_(*key) > tuple(batch[-1][each] for each in key))
