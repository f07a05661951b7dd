"""The operator's customers: who each is here, their sessions, and what they have bought since."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

import sqlalchemy as sa

from storage import item_ids, rows
from storage.keys import hashed, new_id
from storage.person import people
from storage.person.merge import can_merge, merge
from storage.statements import Statement
from storage.tables import chats, identities, metadata, now, owned_by, serial_id

CHANNEL = "customer"  # of the one identity that all their sessions share, and so of one chat
SESSION_LIFETIME = timedelta(days=1)

Kind = Literal["purchase", "return", "rating"]

customers = sa.Table(
    "customers",
    metadata,
    sa.Column("catalogue", sa.Text, primary_key=True),
    sa.Column("customer", sa.Text, primary_key=True),
    owned_by("person", "people", index=True),
    info={"tells_apart": True},
)
sessions = sa.Table(
    "customer_sessions",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),  # the hash of its token
    owned_by("identity", "identities", index=True),
    sa.Column("at", sa.DateTime, nullable=False, default=now),
    info={"lifetime": SESSION_LIFETIME},
)
events = sa.Table(
    "customer_events",
    metadata,
    serial_id(),
    owned_by("person", "people", index=True),
    sa.Column("catalogue", sa.Text, nullable=False),
    sa.Column("reference", sa.Text, nullable=False),  # the operator's id for it
    sa.Column("item", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("value", sa.Float),  # a quantity, or stars
    sa.Column("at", sa.DateTime, nullable=False),
    sa.UniqueConstraint("catalogue", "reference"),
)
# Tells every server whom to take out of its catalogue, and keeps old exports from bringing them in.
erasures = sa.Table(
    "customer_erasures",
    metadata,
    serial_id(),
    sa.Column("catalogue", sa.Text, nullable=False),
    sa.Column("digest", sa.Text, nullable=False, index=True),  # of the customer's id
)

_OF_IDENTITY = Statement(
    sa.select(customers)
    .filter_by(catalogue=sa.bindparam("catalogue"))
    .join(identities, identities.c.person == customers.c.person)
    .where(identities.c.id == sa.bindparam("identity"))
)


class Event(NamedTuple):
    item: str
    kind: Kind
    value: float | None
    at: datetime


class Posted(NamedTuple):
    reference: str
    customer: str
    event: Event


@dataclass(frozen=True)
class Customer:
    rater: str | None  # their id in the catalogue's ratings, unless those are erased
    person: str | None = None  # none until they have a session or an event
    events: list[Event] = field(default_factory=list)  # oldest first


def find(connection: sa.Connection, catalogue: str, customer: str) -> Customer:
    mine = rows.find(connection, customers, catalogue=catalogue, customer=customer)
    erased = rows.find(connection, erasures, catalogue=catalogue, digest=hashed(customer))
    rater = None if erased else customer
    if mine is None:
        return Customer(rater)
    return Customer(
        rater, mine.person, events_by_person(connection, catalogue, mine.person)[mine.person]
    )


def behind(connection: sa.Connection, identity: str, catalogue: str) -> Customer | None:
    """Also for a chat that a customer has linked with their own."""
    mine = _OF_IDENTITY.first(connection, identity=identity, catalogue=catalogue)
    return find(connection, catalogue, mine.customer) if mine else None


def everyone(connection: sa.Connection, catalogue: str) -> list[Customer]:
    erased, theirs = (
        set(erased_digests(connection, catalogue)),
        events_by_person(connection, catalogue),
    )
    return [
        Customer(
            None if hashed(row.customer) in erased else row.customer, row.person, theirs[row.person]
        )
        for row in rows.select(connection, customers, catalogue=catalogue)
    ]


def events_by_person(
    connection: sa.Connection, catalogue: str, only: str | None = None
) -> defaultdict[str, list[Event]]:
    query = sa.select(events).filter_by(catalogue=catalogue).order_by(events.c.at, events.c.id)
    found = defaultdict(list)
    for row in connection.execute(query.filter_by(person=only) if only else query):
        found[row.person].append(Event(row.item, row.kind, row.value, row.at))
    return found


def take(
    connection: sa.Connection, catalogue: str, numbering: str, posted: Sequence[Posted]
) -> list[bool]:
    """Whether each is new, and so is stored."""
    item_ids.expect(connection, catalogue, numbering)
    known = sa.select(events.c.reference).filter_by(catalogue=catalogue)
    references = [each.reference for each in posted]
    taken = set(connection.scalars(known.where(events.c.reference.in_(references))))
    persons: dict[str, str] = {}
    new, are_new = [], []
    for reference, customer, event in posted:
        are_new.append(reference not in taken)
        if reference not in taken:
            taken.add(reference)
            if customer not in persons:
                _, persons[customer] = _enrol(connection, catalogue, customer)
            whose = {"catalogue": catalogue, "reference": reference, "person": persons[customer]}
            new.append(whose | event._asdict())
    rows.insert(connection, events, new)
    return are_new


def open_session(connection: sa.Connection, catalogue: str, customer: str, token: str) -> None:
    identity, _ = _enrol(connection, catalogue, customer)
    rows.insert(connection, sessions, {"id": hashed(token), "identity": identity})


def identity_of(connection: sa.Connection, token: str) -> str | None:
    session = rows.find(connection, sessions, id=hashed(token))
    return session.identity if session and session.at > now() - SESSION_LIFETIME else None


def take_over(connection: sa.Connection, identity: str, earlier: str) -> bool:
    """Give a customer what was said as `earlier`, with its conversation, and end that identity.

    Not if it is linked with another chat: that may belong to whoever used this browser before.
    """
    kept, absorbed = (people.person_of(connection, each) for each in (identity, earlier))
    is_alone = len(rows.select(connection, identities, person=absorbed)) == 1
    if not (is_alone and can_merge(connection, kept, absorbed)):
        return False
    merge(connection, kept, absorbed)
    if rows.find(connection, chats, identity=earlier):
        latest = sa.select(sa.func.max(chats.c.revision)).filter_by(identity=identity)
        if (revision := connection.scalar(latest)) is not None:
            # Friendships and rooms hang on a chat, so the one before is put aside, not deleted.
            aside = {"id": new_id(), "channel": CHANNEL, "key_hash": new_id(), "person": kept}
            rows.insert(connection, identities, aside)
            _move_chats(connection, identity, aside["id"], 0)
        _move_chats(connection, earlier, identity, revision or 0)
    connection.execute(identities.delete().filter_by(id=earlier))
    return True


def note_erasure(connection: sa.Connection, catalogue: str, customer: str) -> str | None:
    """Gives their identity, if they have one. A stranger is noted too: an export may name them."""
    identity = people.find_identity(connection, CHANNEL, _key(catalogue, customer))
    noted = {"catalogue": catalogue, "digest": hashed(customer)}
    if identity or not rows.find(connection, erasures, **noted):
        rows.insert(connection, erasures, noted)
    return identity


def erased_digests(connection: sa.Connection, catalogue: str) -> list[str]:
    """One for each erasure, so that their number only grows."""
    return [row.digest for row in rows.select(connection, erasures, catalogue=catalogue)]


def _enrol(connection: sa.Connection, catalogue: str, customer: str) -> tuple[str, str]:
    """Their identity and their person."""
    identity = people.identify(connection, CHANNEL, _key(catalogue, customer))
    person, key = (
        people.person_of(connection, identity),
        {"catalogue": catalogue, "customer": customer},
    )
    if not rows.find(connection, customers, **key):
        rows.insert(connection, customers, key | {"person": person})
    return identity, person


def _key(catalogue: str, customer: str) -> str:
    return f"{catalogue}/{customer}"


def _move_chats(connection: sa.Connection, old: str, new: str, past_revision: int) -> None:
    """A turn that is under way runs again, and an open page draws its transcript anew."""
    counts = {"version": chats.c.version + 1, "revision": chats.c.revision + past_revision + 1}
    connection.execute(chats.update().filter_by(identity=old).values(identity=new, **counts))
