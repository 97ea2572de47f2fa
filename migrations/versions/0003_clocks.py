"""Nodes store their clocks, and a day that a false time opened can be withdrawn"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "nodes",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("machine_ms", sa.BigInteger(), nullable=False),
        sa.Column("trusted_ms", sa.BigInteger(), nullable=False),
        sa.Column("jump_ms", sa.BigInteger(), nullable=False),
        sa.Column("jumped_at_ms", sa.BigInteger(), nullable=True),
        sa.Column("troubles", sa.Text(), nullable=False),
        sa.Column("has_stopped", sa.Boolean(), nullable=False),
        sa.Column("saved_ms", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_nodes"),
    )
    op.create_table(
        "withdrawn_deals",
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("commitment", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("date", "variant", "commitment", name="pk_withdrawn_deals"),
    )
    op.add_column("days", sa.Column("closed_ms", sa.BigInteger(), nullable=True))
    # A day closed no earlier than it was due to, nor before the next one that the server opened had begun.
    op.execute(
        "UPDATE days SET closed_ms = coalesce("
        " (SELECT min(later.opens_ms) FROM days AS later WHERE later.date > days.date), closes_ms) WHERE closed"
    )
    op.execute("UPDATE days SET closed_ms = closes_ms WHERE closed_ms < closes_ms")
