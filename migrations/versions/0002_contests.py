"""A game names the contest that it counts in, and the one that dealt its cards"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("contest", "deal_from"):
        op.add_column("games", sa.Column(name, sa.Text(), nullable=False, server_default="practice"))
    op.execute("UPDATE games SET contest = 'race', deal_from = 'race' WHERE race_id IS NOT NULL")
    op.execute(
        "UPDATE games SET contest = CASE WHEN ranked THEN 'daily' ELSE 'practice' END, deal_from = 'daily'"
        " WHERE daily_id IS NOT NULL"
    )
