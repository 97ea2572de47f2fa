"""One row for each tally, and the name `category` for the column that tells people from bots"""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    for table in ("results", "standings", "tallies"):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN league TO category")
    key = ("category", "variant", "period", "bucket")
    columns = ", ".join(key)
    op.execute(f"CREATE TABLE old_tallies AS SELECT {columns}, sum(size) AS size FROM tallies GROUP BY {columns}")
    op.drop_table("tallies")
    op.create_table(
        "tallies",
        sa.Column("category", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("bucket", sa.BigInteger(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint(*key, name="pk_tallies"),
        sqlite_with_rowid=False,
    )
    op.execute("INSERT INTO tallies SELECT * FROM old_tallies")
    op.drop_table("old_tallies")
