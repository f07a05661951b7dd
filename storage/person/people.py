"""Who a person is, and what is known of their taste."""

import threading
from collections.abc import Collection
from typing import Any

import sqlalchemy as sa
from cachetools import TTLCache

from storage import rows
from storage.database import after_commit
from storage.errors import StorageError
from storage.keys import hashed, new_id
from storage.person.friends import friendships_of
from storage.person.taste import (
    FEW_CHANGES,
    Contextuality,
    Opinion,
    Opinions,
    PastQuiz,
    Profile,
    judgements_in,
)
from storage.statements import Statement
from storage.tables import (
    contextuality,
    identities,
    metadata,
    opinions,
    people,
    quizzes,
)

REMEMBERED_QUIZZES = 40
LONG_HISTORY = 100  # opinions, from which they stay in memory between turns
MOST_KEPT, KEPT_SECONDS = 300_000, 600  # opinions of all people together
INTERNAL_COLUMNS = ("id", "person", "friend", "chat")

_JUDGEMENTS = opinions.c.judgements
_OPINIONS = Statement(
    sa.select(
        *opinions.c["item", "stars", "likes", "seen", "saved", "judged_at"],
        # Nearly all are empty, and a person may have many thousands to parse.
        sa.case((sa.cast(_JUDGEMENTS, sa.Text) != "[]", _JUDGEMENTS)),
    )
    .filter_by(person=sa.bindparam("person"), catalogue=sa.bindparam("catalogue"))
    .order_by(opinions.c.at, opinions.c.item)
)
_LATEST_QUIZZES = Statement(
    sa.select(quizzes)
    .filter_by(person=sa.bindparam("person"), catalogue=sa.bindparam("catalogue"))
    .order_by(quizzes.c.at.desc())
    .limit(REMEMBERED_QUIZZES)
)
_JUDGED_HERE = (
    contextuality.c.person == people.c.id,
    contextuality.c.catalogue == sa.bindparam("catalogue"),
)
_WITH_CONTEXTUALITY = Statement(
    sa.select(*people.c["last_context", "revision"], *contextuality.c["verdicts", "evidence"])
    .select_from(people.outerjoin(contextuality, sa.and_(*_JUDGED_HERE)))
    .where(people.c.id == sa.bindparam("person"))
)
_NEXT_REVISION = Statement(
    people.update().filter_by(id=sa.bindparam("person")).values(revision=people.c.revision + 1), ()
)

_kept: TTLCache[tuple[sa.Pool, str, str], tuple[int, Opinions]] = TTLCache(
    MOST_KEPT, KEPT_SECONDS, getsizeof=lambda entry: min(len(entry[1]), MOST_KEPT)
)
_keeping = threading.Lock()


class ForgottenError(StorageError):
    """The person was deleted while their request was under way."""


def find_identity(connection: sa.Connection, channel: str, key: str) -> str | None:
    """The identity that `channel` knows by `key`, such as a web token."""
    found = rows.find(connection, identities, channel=channel, key_hash=hashed(key))
    return found.id if found else None


def identify(connection: sa.Connection, channel: str, key: str) -> str:
    """The identity that `channel` knows by `key`, which is a new person's if it is new."""
    if identity := find_identity(connection, channel, key):
        return identity
    identity, person = new_id(), new_id()
    rows.insert(connection, people, {"id": person})
    row = {"id": identity, "channel": channel, "key_hash": hashed(key), "person": person}
    rows.insert(connection, identities, row)
    return identity


def person_of(connection: sa.Connection, identity: str) -> str:
    """Linking changes the answer, so ask in the transaction that uses it."""
    found = rows.find(connection, identities, id=identity)
    if found is None:
        raise ForgottenError("this person has been deleted")
    return str(found.person)


def profile(connection: sa.Connection, identity: str, catalogue: str) -> Profile:
    return profile_of(connection, person_of(connection, identity), catalogue)


def profile_of(connection: sa.Connection, person: str, catalogue: str) -> Profile:
    mine = {"person": person, "catalogue": catalogue}
    own = _WITH_CONTEXTUALITY.first(connection, **mine)
    if own is None:
        return Profile()
    answered = _LATEST_QUIZZES.all(connection, **mine)[::-1]
    return Profile(
        opinions=_opinions_of(connection, person, catalogue, own.revision),
        last_context=own.last_context,
        quizzes={row.conversation: PastQuiz(row.answers, row.context, row.at) for row in answered},
        contextuality=Contextuality(own.verdicts or {}, own.evidence or 0),
        friendships=friendships_of(connection, person),
    )


def _opinions_of(connection: sa.Connection, person: str, catalogue: str, revision: int) -> Opinions:
    key = connection.engine.pool, person, catalogue
    with _keeping:
        if (kept := _kept.get(key)) and kept[0] == revision:
            return kept[1]
    said = _OPINIONS.all(connection, person=person, catalogue=catalogue)
    found = Opinions(
        {
            item: Opinion(stars, likes, seen, saved, at, judgements_in(judged) if judged else ())
            for item, stars, likes, seen, saved, at, judged in said
        }
    )
    if len(found) >= LONG_HISTORY:
        with _keeping:
            _kept[key] = revision, found
    return found


def others_verdicts(
    connection: sa.Connection, identity: str, catalogue: str, most: int
) -> list[dict[str, Any]]:
    """What context matters to other people. Ids are random, so the first few are a fair sample."""
    others = contextuality.c.person != person_of(connection, identity)
    query = sa.select(contextuality.c.verdicts).filter_by(catalogue=catalogue).where(others)
    return list(connection.scalars(query.order_by(contextuality.c.person).limit(most)))


def export(connection: sa.Connection, identity: str) -> dict[str, list[dict[str, Any]]]:
    """The person's rows in every table, in every catalogue."""
    person, exported = person_of(connection, identity), {}
    for table in (column.table for column in references() if column.name == "person"):
        if table is identities:
            continue
        columns = [column for column in table.c if column.name not in INTERNAL_COLUMNS]
        query = sa.select(*columns).where(table.c.person == person).order_by(table.c.get("at"))
        exported[table.name] = [dict(row) for row in connection.execute(query).mappings()]
    return exported


def opinions_in(connection: sa.Connection, catalogue: str) -> list[tuple[str, str, Opinion]]:
    """Everybody's, as (person, item, opinion)."""
    said = connection.execute(sa.select(opinions).filter_by(catalogue=catalogue))
    return [(row.person, row.item, Opinion.from_row(row)) for row in said]


def note_change(connection: sa.Connection, person: str) -> None:
    _NEXT_REVISION.run(connection, {"person": person})


def follow_change(
    connection: sa.Connection, person: str, catalogue: str, items: Collection[str]
) -> None:
    """Note a change to these opinions alone, which spares reading a long history again."""
    key = connection.engine.pool, person, catalogue
    note_change(connection, person)
    if key not in _kept or len(items) > FEW_CHANGES:
        return
    revision = rows.find(connection, people, id=person).revision
    stored = {}
    for item in sorted(items):
        row = rows.find(connection, opinions, person=person, catalogue=catalogue, item=item)
        stored[item] = Opinion.from_row(row) if row else Opinion()

    def follow() -> None:
        with _keeping:
            if (kept := _kept.get(key)) and kept[0] == revision - 1:
                _kept[key] = revision, kept[1].changed(stored)

    after_commit(connection, follow)


def references() -> list[sa.Column[str]]:
    """Every column that names a person."""
    columns = (column for table in metadata.sorted_tables for column in table.c)
    return [column for column in columns if column.references(people.c.id)]
