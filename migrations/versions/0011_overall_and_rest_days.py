"""The overall tables, summed from each game's, and the rest days that a day opened with"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("days", sa.Column("rest_weekdays", sa.Text(), server_default="", nullable=False))
    op.add_column("days", sa.Column("recounted_through", sa.BigInteger(), nullable=True))
    # All of a player's rows are in one league.
    op.execute(
        """
        INSERT INTO standings (player_id, variant, period, league, score, points, played, wins)
        SELECT player_id, 'overall', period, MAX(league), -SUM(points), SUM(points), SUM(played), SUM(wins)
        FROM standings GROUP BY player_id, period
        """
    )
    # A bucket is the score divided by 16 and rounded down, while SQL rounds towards zero.
    op.execute(
        """
        INSERT INTO tallies (league, variant, period, bucket, size)
        SELECT league, variant, period, (score - 15) / 16, COUNT(*)
        FROM standings WHERE variant = 'overall' GROUP BY league, variant, period, (score - 15) / 16
        """
    )
