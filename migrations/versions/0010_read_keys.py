"""Read-only keys, which open the server's tables or one club's"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "read_keys",
        sa.Column("id", ID, nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("club_id", ID, nullable=True),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("created_ms", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_read_keys_club_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_read_keys"),
        sa.UniqueConstraint("secret", name="uq_read_keys_secret"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_read_keys_club", "read_keys", ["club_id"])
