"""Which webhooks were added in the console, and what a chat had heard before a restore"""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("webhooks", sa.Column("added_in_console", sa.Boolean()))
    op.add_column("webhooks", sa.Column("heard_until_ms", sa.BigInteger()))
