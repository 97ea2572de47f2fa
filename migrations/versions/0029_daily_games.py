"""The games that a day opened with, as the organiser can now choose others while it is open"""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    op.add_column("days", sa.Column("variants", sa.Text(), nullable=False, server_default=""))
