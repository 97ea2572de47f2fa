"""Fills a database with finished days. The results are made up, and each game has its daily's line for a log."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from sqlalchemy import Connection, Table, func, insert, select, text

from benchmarks.load.planting import Account, plant_day, plant_players
from fairdeal_protocol import OVERALL
from fairdeal_server.clock import DAY, HOUR
from fairdeal_server.db import tables
from fairdeal_server.db.database import Database
from fairdeal_server.db.dialect import chunks, insert_if_new
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.leaderboards import results, standings
from fairdeal_server.play.record import Result
from fairdeal_server.scoring.order import score
from fairdeal_server.scoring.points import points
from fairdeal_server.scoring.seasons import ALL_TIME, CountedDay, Sums, month_of, week_of, year_of

Scored = dict[tuple[int, str], list[CountedDay]]  # by player and variant, oldest first

# Two in three win, up to 59 moves over par and in 3 to 20 minutes.
_GAMES = """
INSERT INTO games (player_id, contest, variant, cards, undo, ranked, assisted, par, deal_id,
                   started_ms, closes_ms, status, moves, home, time_ms)
SELECT id, 'daily', :variant, :cards, 'not-past-a-draw', true, false, :par, :daily, :opens, :closes,
       CASE WHEN luck % 3 > 0 THEN 'won' ELSE 'lost' END,
       CASE WHEN luck % 3 > 0 THEN :par + luck / 7 % 60 ELSE luck / 7 % 90 END,
       CASE WHEN luck % 3 > 0 THEN 52 ELSE luck / 11 % 40 END,
       180000 + luck % 1020000
FROM (SELECT id, (id + :daily * 7919) * (id + 104729) % 2147483647 AS luck FROM players) AS drawn
"""
_LOGS = """
INSERT INTO moves (game_id, version, entry, at_ms)
SELECT games.id, line.version, line.entry, 3000 * line.version FROM games CROSS JOIN line WHERE games.id > :last
"""


def plant_history(
    database: Database,
    players: int,
    days: int,
    with_logs: bool,
    variants: Sequence[str] = ("vineyard",),
    with_today: bool = False,
) -> tuple[list[Account], list[Day]]:
    """Every player has a game of each variant on each of so many days, up to yesterday or today."""
    accounts = plant_players(database, players)
    days_ago = range(days - 1, -1, -1) if with_today else range(days, 0, -1)
    planted = [plant_day(database, ago, ends_in_ms=-ago * DAY + 12 * HOUR) for ago in days_ago]
    scored: Scored = defaultdict(list)
    for day, variant in product(planted, variants):
        for player_id, counted in _plant_results(database, day, variant, with_logs):
            scored[player_id, variant].append(counted)
    with database.writing() as connection:
        for some in chunks(accounts):
            rows = [row for account in some for row in _season_rows(account.id, variants, scored)]
            _insert(connection, tables.standings, rows)
            standings.RANKED.count(connection, [], rows)
        _plant_emptied_buckets(connection)
    if not database.file:
        with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")  # as PostgreSQL would have done by itself over those days
    return accounts, planted


def _insert(connection: Connection, table: Table, rows: Sequence[dict[str, Any]]) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(insert(table), rows)
        return
    driver: Any = connection.connection.driver_connection
    with driver.cursor() as cursor, cursor.copy(f"COPY {table.name} ({', '.join(rows[0])}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(tuple(row.values()))


def _season_rows(player_id: int, variants: Sequence[str], scored: Scored) -> Iterator[dict[str, Any]]:
    sums: dict[tuple[str, str], Sums] = defaultdict(Sums)
    for variant, span_of in product(variants, (week_of, month_of)):
        by_span = defaultdict(list)
        for day in scored[player_id, variant]:
            by_span[span_of(day.date)].append(day)
        for span, within in by_span.items():
            part = Sums(span.total(day.points for day in within), len(within), sum(day.won for day in within))
            periods = [span.period, year_of(span.first).period, ALL_TIME] if span.kind == "week" else [span.period]
            for table in product((variant, OVERALL), periods):
                sums[table] = sums[table].with_part_changed(Sums(), part)
    for (variant, period), total in sums.items():
        where = {"player_id": player_id, "variant": variant, "period": period, "category": "humans"}
        yield where | {"score": -total.points} | total._asdict()


def _plant_emptied_buckets(connection: Connection) -> None:
    """Real players have passed through every lower total on the way to theirs."""
    tally = tables.tallies.c
    best = select(tally.variant, func.min(tally.bucket)).where(tally.period == ALL_TIME).group_by(tally.variant)
    for variant, first in connection.execute(best).all():
        same = {"category": "humans", "variant": variant, "period": ALL_TIME, "size": 0}
        emptied = [same | {"bucket": bucket} for bucket in range(first, 1)]
        connection.execute(insert_if_new(connection, tables.tallies), emptied)


def _plant_results(database: Database, day: Day, variant: str, with_logs: bool) -> list[tuple[int, CountedDay]]:
    """Gives what each player scored."""
    daily = day.dailies[variant]
    with database.writing() as connection:
        last = {"last": connection.scalar(text("SELECT coalesce(max(id), 0) FROM games"))}
        deal = {"cards": " ".join(daily.cards), "par": daily.par, "daily": daily.id, "variant": variant}
        connection.execute(text(_GAMES), deal | {"opens": day.opens_ms, "closes": day.closes_ms})
        made = text("SELECT id, player_id, status, moves, home, time_ms FROM games WHERE id > :last")
        same = {"variant": variant, "period": day.date, "category": "humans", "voided": False}
        rows, scored = [], []
        for game_id, player_id, *fields in connection.execute(made, last).all():
            result = Result(*fields)
            worth = points(result, par=daily.par, step=daily.step or 1)
            rows.append(same | {"game_id": game_id, "player_id": player_id, "score": score(result), "points": worth})
            scored.append((player_id, CountedDay(day.date, worth, result.status == "won")))
        _insert(connection, tables.results, rows)
        results.RANKED.count(connection, [], rows)
        if with_logs:
            connection.execute(text("CREATE TEMPORARY TABLE line (version INTEGER, entry TEXT)"))
            line = [{"version": version, "entry": move} for version, move in enumerate(daily.line)]
            connection.execute(text("INSERT INTO line VALUES (:version, :entry)"), line)
            connection.execute(text(_LOGS), last)
            connection.execute(text("DROP TABLE line"))
    return scored
