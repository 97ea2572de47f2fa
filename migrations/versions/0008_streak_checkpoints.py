"""A long streak is stored up to a day, so that it needn't be counted from its start"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "streak_checkpoints",
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("streak", sa.Text(), nullable=False),
        sa.Column("through", sa.Text(), nullable=False),
        sa.Column("days", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_streak_checkpoints_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "streak", name="pk_streak_checkpoints"),
    )
