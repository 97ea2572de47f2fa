"""When a backup last left the machine, a reminder that returns, and codes that move a browser to a new address"""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    op.add_column("last_backup", sa.Column("sent_ms", sa.BigInteger()))
    op.add_column("link_codes", sa.Column("device", sa.Text()))
    op.add_column("link_codes", sa.Column("origin", sa.Text()))
    # The old column didn't say when, and whoever still needs the reminder is due for another.
    op.add_column("players", sa.Column("reminded_ms", sa.BigInteger()))
    op.drop_column("players", "reminded")
