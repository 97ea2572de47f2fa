"""Where each node listens, so that a command can print a whole link"""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("nodes", sa.Column("address", sa.Text()))
