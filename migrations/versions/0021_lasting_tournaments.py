"""What keeps a tournament's result, why one was cancelled, and the series that a weekly one belongs to"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

tournaments = sa.table(
    "tournaments",
    *map(sa.column, ("id", "state", "weekly_zone", "previous_id", "series_id", "scoring")),
    sa.column("cancelled", sa.Boolean()),
    sa.column("cards_opened", sa.Boolean()),
)
entrants = sa.table(
    "tournament_entrants", *map(sa.column, ("tournament_id", "player_id", "finished", "played", "games"))
)


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("scoring", sa.Integer(), nullable=False, server_default="2"))
    op.add_column("tournaments", sa.Column("series_id", sa.BigInteger()))
    op.add_column("tournaments", sa.Column("finished_ms", sa.BigInteger()))
    op.add_column("tournaments", sa.Column("why_cancelled", sa.Text()))
    op.add_column("tournaments", sa.Column("maker_left", sa.Boolean()))
    op.add_column("tournaments", sa.Column("cards_opened", sa.Boolean()))
    op.create_index("ix_tournaments_series", "tournaments", ["series_id"])
    op.add_column("tournament_entrants", sa.Column("played", sa.Integer(), nullable=False, server_default="0"))
    row_id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "gone_entrants",
        sa.Column("id", row_id, nullable=False),
        sa.Column("tournament_id", row_id, nullable=False),
        sa.Column("bot", sa.Boolean(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("time_ms", sa.BigInteger(), nullable=False),
        sa.Column("finished", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_gone_entrants_tournament_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_gone_entrants"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_gone_entrants_tournament", "gone_entrants", ["tournament_id"])

    # A tournament that has started keeps the order that it started with, so no table changes.
    op.execute(tournaments.update().where(tournaments.c.state != "waiting").values(scoring=1))
    # Nobody knows who has looked at the cards of those that have ended.
    has_ended = (tournaments.c.state == "finished") & ~tournaments.c.cancelled
    op.execute(tournaments.update().where(has_ended).values(cards_opened=True))
    _count_played_deals()
    _join_weeks_into_series()


def _count_played_deals() -> None:
    """A finished deal counts as played, unless its game was voided or set aside."""
    op.execute(entrants.update().values(played=entrants.c.finished))
    with_uncounted = sa.select(entrants).where(entrants.c.games.like('%"counts":false%'))
    for row in op.get_bind().execute(with_uncounted).all():
        uncounted = sum(1 for game in json.loads(row.games) if game and not game["counts"])
        is_row = (entrants.c.tournament_id == row.tournament_id) & (entrants.c.player_id == row.player_id)
        op.execute(entrants.update().where(is_row).values(played=row.finished - uncounted))


def _join_weeks_into_series() -> None:
    """A series has the id of its first week."""
    weeks = sa.select(tournaments.c.id, tournaments.c.previous_id).where(tournaments.c.weekly_zone.is_not(None))
    series_of: dict[int, int] = {}
    for week_id, previous_id in op.get_bind().execute(weeks.order_by(tournaments.c.id)).all():
        series_of[week_id] = series_of.get(previous_id, week_id)
        op.execute(tournaments.update().where(tournaments.c.id == week_id).values(series_id=series_of[week_id]))
