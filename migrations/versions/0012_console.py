"""The organiser's role, its links and its log, and what the console's operations store"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("players", sa.Column("organiser", sa.Boolean()))
    has_role = sa.text("organiser IS NOT NULL")
    op.create_index("ix_players_organiser", "players", ["id"], sqlite_where=has_role, postgresql_where=has_role)
    op.add_column("invitations", sa.Column("key_hash", sa.Text()))
    op.add_column("days", sa.Column("recounting", sa.Boolean()))
    op.add_column("tournaments", sa.Column("deleted", sa.Boolean()))
    op.create_table(
        "organiser_links",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("expires_ms", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name="pk_organiser_links"),
    )
    op.create_table(
        "organiser_log",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("at_ms", sa.BigInteger(), nullable=False),
        sa.Column("actor_id", sa.BigInteger()),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger()),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_organiser_log"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_organiser_log_player", "organiser_log", ["player_id"])
