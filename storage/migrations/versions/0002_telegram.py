"""The Telegram channel's tables."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "telegram_inbox",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("update_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("sender", sa.Text()),
        sa.Column("place", sa.Text()),
        sa.Column("body", sa.JSON()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_telegram_inbox")),
        sa.UniqueConstraint("key", name=op.f("uq_telegram_inbox_key")),
    )
    op.create_index(op.f("ix_telegram_inbox_at"), "telegram_inbox", ["at"])
    op.create_index(op.f("ix_telegram_inbox_sender"), "telegram_inbox", ["sender"])
    op.create_table(
        "telegram_panels",
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("picture", sa.Boolean(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["message"],
            ["messages.id"],
            name=op.f("fk_telegram_panels_message"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("place", "number", name=op.f("pk_telegram_panels")),
    )
    op.create_index(op.f("ix_telegram_panels_message"), "telegram_panels", ["message"])
    op.create_table(
        "telegram_closed_places",
        sa.Column("place", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("place", name=op.f("pk_telegram_closed_places")),
    )
