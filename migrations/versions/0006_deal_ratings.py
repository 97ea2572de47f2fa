"""A daily keeps how simulated players did on it, and a room the level of its deals"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("dailies", sa.Column("win_rate", sa.Integer(), nullable=True))
    op.add_column("dailies", sa.Column("careful", sa.Integer(), nullable=True))
    op.add_column("rooms", sa.Column("difficulty", sa.Text(), nullable=True))
