"""A row of each tally for each lane, so that results which are written side by side don't wait for each other"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    # Made anew, as SQLite 3.40's integrity check calls a table without rowids damaged unless its key comes first.
    op.execute("CREATE TABLE old_tallies AS SELECT * FROM tallies")
    op.drop_table("tallies")
    op.create_table(
        "tallies",
        sa.Column("league", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("bucket", sa.BigInteger(), nullable=False),
        sa.Column("lane", sa.Integer(), server_default="0", nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("league", "variant", "period", "bucket", "lane", name="pk_tallies"),
        sqlite_with_rowid=False,
    )
    columns = "league, variant, period, bucket, size"
    op.execute(f"INSERT INTO tallies ({columns}) SELECT {columns} FROM old_tallies")
    op.drop_table("old_tallies")
