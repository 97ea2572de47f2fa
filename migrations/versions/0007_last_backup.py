"""The time of the last backup is stored"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "last_backup",
        sa.Column("made_ms", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.PrimaryKeyConstraint("made_ms", name="pk_last_backup"),
    )
