"""From here on SQLite holds long JSON compressed, which an older Rather must refuse to open."""

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    """What is stored already stays readable as it is."""
