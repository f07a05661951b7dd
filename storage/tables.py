"""The schema. Every change here needs a migration; a test compares the two."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def now() -> datetime:
    """The time in UTC, without a zone, because SQLite keeps none."""
    return datetime.now(UTC).replace(tzinfo=None)


def _person(**options: Any) -> sa.Column[str]:
    # Deleting a person removes their rows from every table.
    owner = sa.ForeignKey("people.id", ondelete="CASCADE")
    return sa.Column("person_id", sa.Text, owner, nullable=False, **options)


def _time() -> sa.Column[datetime]:
    return sa.Column("at", sa.DateTime, nullable=False, default=now)


people = sa.Table(
    "people",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("last_context", sa.JSON, nullable=False, default=dict),
    _time(),
)

identities = sa.Table(
    "identities",
    metadata,
    sa.Column("channel", sa.Text, primary_key=True),
    sa.Column("key_hash", sa.Text, primary_key=True),
    _person(index=True),
)

opinions = sa.Table(
    "opinions",
    metadata,
    _person(primary_key=True),
    sa.Column("catalogue", sa.Text, primary_key=True),
    sa.Column("item", sa.Text, primary_key=True),
    sa.Column("stars", sa.Float),
    sa.Column("likes", sa.Boolean),
    sa.Column("seen", sa.Boolean, nullable=False),
    _time(),
)

quizzes = sa.Table(
    "quizzes",
    metadata,
    _person(primary_key=True),
    sa.Column("catalogue", sa.Text, primary_key=True),
    sa.Column("conversation", sa.Text, primary_key=True),
    sa.Column("answers", sa.JSON, nullable=False),
    _time(),
)

events = sa.Table(
    "events",
    metadata,
    sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    _person(index=True),
    sa.Column("catalogue", sa.Text, nullable=False),
    sa.Column("channel", sa.Text, nullable=False),
    sa.Column("conversation", sa.Text),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("data", sa.JSON, nullable=False),
    _time(),
)

chats = sa.Table(
    "chats",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _person(),
    sa.Column("catalogue", sa.Text, nullable=False),
    sa.Column("channel", sa.Text, nullable=False),
    sa.Column("tracker", sa.JSON, nullable=False),
    sa.Column("last_message", sa.Integer, nullable=False),
    sa.Column("open_message", sa.Integer),
    sa.UniqueConstraint("person_id", "catalogue", "channel"),
)

# The transcript, and the outbox from which channels deliver.
messages = sa.Table(
    "messages",
    metadata,
    sa.Column("chat_id", sa.Text, sa.ForeignKey("chats.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("sender", sa.Text, nullable=False),
    sa.Column("request_id", sa.Text),
    sa.Column("body", sa.JSON, nullable=False),
    _time(),
    sa.Index("ix_messages_request_id", "chat_id", "request_id"),
)
