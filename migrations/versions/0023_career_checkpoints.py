"""A player's all-time figures at the end of a closed day, and an index of their results, for years of play"""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.create_table(
        "career_checkpoints",
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("through", sa.Text(), nullable=False),
        sa.Column("career", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_career_checkpoints_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", name="pk_career_checkpoints"),
    )
    has_result = sa.text("ranked AND status IS NOT NULL AND set_aside IS NULL")
    op.create_index(
        "ix_games_results", "games", ["player_id", "id"], sqlite_where=has_result, postgresql_where=has_result
    )
