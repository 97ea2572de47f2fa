"""The league: steps of points, the year's table, divisions, titles, holidays, days away and retirement

Nothing that is stored changes its value. The periods that have closed are only listed here, and the server then
decides their titles as it does any others.
"""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

OPENED_DEALS = """
UPDATE deals SET step = 1
WHERE date IN (SELECT date FROM days)
   OR contest = 'tournament' AND code IN (SELECT code FROM tournaments WHERE state <> 'waiting')
"""
YEAR_ROWS = """
INSERT INTO standings (player_id, variant, period, category, score, points, played, wins)
SELECT player_id, variant, :year, min(category), -sum(points), sum(points), sum(played), sum(wins)
FROM standings WHERE period IN :weeks GROUP BY player_id, variant
"""
# A bucket is 16 scores wide, and a score is minus the points.
YEAR_TALLIES = """
INSERT INTO tallies (category, variant, period, bucket, size)
SELECT category, variant, period, -((points + 15) / 16), count(*)
FROM standings WHERE period = :year GROUP BY category, variant, period, -((points + 15) / 16)
"""
CLOSED_PERIOD = """
INSERT INTO closed_periods (period, first_date, last_date, next_division) VALUES (:period, :first, :last, 0)
"""


def upgrade() -> None:
    _add_columns()
    _create_days_off()
    _create_divisions()
    _create_titles()
    op.execute("UPDATE days SET scoring = 1")
    op.execute(OPENED_DEALS)
    connection = op.get_bind()
    is_closed = {
        date.fromisoformat(day): bool(closed)
        for day, closed in connection.execute(sa.text("SELECT date, closed FROM days"))
    }
    for first, last in {_year_of(day) for day in is_closed}:
        weeks = [f"week {first + timedelta(weeks=week)}" for week in range((last - first).days // 7 + 1)]
        year_rows = sa.text(YEAR_ROWS).bindparams(sa.bindparam("weeks", expanding=True))
        connection.execute(year_rows, {"year": f"year {first}", "weeks": weeks})
        connection.execute(sa.text(YEAR_TALLIES), {"year": f"year {first}"})
    open_days = [day for day, closed in is_closed.items() if not closed]
    closed_through = min(open_days) - timedelta(days=1) if open_days else max(is_closed, default=date.min)
    for kind, first, last in {period for day in is_closed for period in _periods_of(day)}:
        if last <= closed_through:
            period = {"period": f"{kind} {first}", "first": str(first), "last": str(last)}
            connection.execute(sa.text(CLOSED_PERIOD), period)


def _periods_of(day: date) -> Iterator[tuple[str, date, date]]:
    monday = day - timedelta(days=day.weekday())
    yield "week", monday, monday + timedelta(days=6)
    yield "month", day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
    yield "year", *_year_of(day)


def _year_of(day: date) -> tuple[date, date]:
    year = day.isocalendar().year
    return date.fromisocalendar(year, 1, 1), date.fromisocalendar(year + 1, 1, 1) - timedelta(days=1)


def _add_columns() -> None:
    op.add_column("days", sa.Column("scoring", sa.Integer(), nullable=False, server_default="2"))
    op.add_column("days", sa.Column("divisions", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("deals", sa.Column("step", sa.Float()))
    op.add_column("players", sa.Column("retired", sa.Boolean()))
    op.create_index("ix_players_bots", "players", ["id"], sqlite_where=sa.text("bot"), postgresql_where=sa.text("bot"))


def _foreign_key(table: str, column: str, target: str, ondelete: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [target], name=f"fk_{table}_{column}", ondelete=ondelete)


def _create_days_off() -> None:
    op.create_table(
        "holidays", sa.Column("date", sa.Text(), nullable=False), sa.PrimaryKeyConstraint("date", name="pk_holidays")
    )
    op.create_table(
        "away_days",
        sa.Column("player_id", ID, nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        _foreign_key("away_days", "player_id", "players.id", "CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "date", name="pk_away_days"),
    )


def _create_divisions() -> None:
    op.create_table(
        "division_weeks",
        sa.Column("week", sa.Text(), nullable=False),
        sa.Column("forms_through", sa.BigInteger()),
        sa.Column("with_form", sa.Integer(), nullable=False),
        sa.Column("placed", sa.Integer(), nullable=False),
        sa.Column("lowest_division", sa.Integer(), nullable=False),
        sa.Column("is_made", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("week", name="pk_division_weeks"),
    )
    op.create_table(
        "division_members",
        sa.Column("id", ID, nullable=False),
        sa.Column("week", sa.Text(), nullable=False),
        sa.Column("player_id", ID),
        sa.Column("division", sa.Integer(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        _foreign_key("division_members", "week", "division_weeks.week", "CASCADE"),
        _foreign_key("division_members", "player_id", "players.id", "SET NULL"),
        sa.PrimaryKeyConstraint("id", name="pk_division_members"),
        sa.UniqueConstraint("player_id", "week", name="uq_division_members_player_id_week"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_division_members_order", "division_members", ["division", "week", "score", "player_id"])


def _create_titles() -> None:
    op.create_table(
        "closed_periods",
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("first_date", sa.Text(), nullable=False),
        sa.Column("last_date", sa.Text(), nullable=False),
        sa.Column("digest_date", sa.Text()),
        sa.Column("next_division", sa.Integer()),
        sa.Column("title_count", sa.Integer(), nullable=False, server_default="0"),
        sa.PrimaryKeyConstraint("period", name="pk_closed_periods"),
    )
    op.create_table(
        "titles",
        sa.Column("id", ID, nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("division", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        _foreign_key("titles", "period", "closed_periods.period", "CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_titles"),
        sa.UniqueConstraint("period", "division", name="uq_titles_period_division"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "title_holders",
        sa.Column("id", ID, nullable=False),
        sa.Column("title_id", ID, nullable=False),
        sa.Column("player_id", ID),
        sa.Column("points", sa.Integer(), nullable=False),
        _foreign_key("title_holders", "title_id", "titles.id", "CASCADE"),
        _foreign_key("title_holders", "player_id", "players.id", "SET NULL"),
        sa.PrimaryKeyConstraint("id", name="pk_title_holders"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_title_holders_title", "title_holders", ["title_id"])
    op.create_index("ix_title_holders_player", "title_holders", ["player_id"])
