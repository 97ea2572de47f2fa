"""What the solver found in each ranked win, and the flag that a run of such games has earned"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "evidence",
        sa.Column("game_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("due_ms", sa.BigInteger(), nullable=True),
        sa.Column("failures", sa.Integer(), server_default="0", nullable=False),
        sa.Column("findings", sa.Text(), nullable=True),
        sa.Column("flag", sa.Text(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("spoiler", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_evidence_game_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", name="pk_evidence"),
    )
    is_due, is_flagged = sa.text("due_ms IS NOT NULL"), sa.text("flag IS NOT NULL")
    op.create_index("ix_evidence_due", "evidence", ["due_ms"], sqlite_where=is_due, postgresql_where=is_due)
    op.create_index(
        "ix_evidence_flagged", "evidence", ["game_id"], sqlite_where=is_flagged, postgresql_where=is_flagged
    )
