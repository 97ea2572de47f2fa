"""Fills a database with finished days. The results are made up, and each game has its daily's line for a log."""

from sqlalchemy import text

from benchmarks.load.planting import Account, plant_day, plant_players
from fairdeal_server.clock import DAY, HOUR
from fairdeal_server.db.database import Database
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.leaderboards import results, standings
from fairdeal_server.play.record import Result
from fairdeal_server.scoring.order import score
from fairdeal_server.scoring.points import points
from fairdeal_server.scoring.seasons import week_of

# Two in three win, up to 59 moves over par and in 3 to 20 minutes.
_GAMES = """
INSERT INTO games (player_id, contest, deal_from, variant, cards, undo, ranked, assisted, par, daily_id,
                   started_ms, closes_ms, status, moves, home, time_ms)
SELECT id, 'daily', 'daily', 'vineyard', :cards, 'not-past-a-draw', true, false, :par, :daily, :opens, :closes,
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


def plant_history(database: Database, players: int, days: int, with_logs: bool) -> tuple[list[Account], list[Day]]:
    """Every player has a game of Vineyard on each of so many days before today."""
    accounts = plant_players(database, players)
    planted = [plant_day(database, ago, ends_in_ms=-ago * DAY + 12 * HOUR) for ago in range(days, 0, -1)]
    for day in planted:
        _plant_results(database, day, with_logs)
    with database.writing() as connection:
        for date in {week_of(day.date): day.date for day in planted}.values():
            standings.recount(connection, "vineyard", date, [account.id for account in accounts])
    if not database.file:
        with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")  # as PostgreSQL would have done by itself over those days
    return accounts, planted


def _plant_results(database: Database, day: Day, with_logs: bool) -> None:
    daily = day.dailies["vineyard"]
    with database.writing() as connection:
        last = {"last": connection.scalar(text("SELECT coalesce(max(id), 0) FROM games"))}
        deal = {"cards": " ".join(daily.cards), "par": daily.par, "daily": daily.id}
        connection.execute(text(_GAMES), deal | {"opens": day.opens_ms, "closes": day.closes_ms})
        made = text("SELECT id, player_id, status, moves, home, time_ms FROM games WHERE id > :last")
        same = {"variant": "vineyard", "period": day.date, "league": "humans", "voided": False}
        rows = []
        for game_id, player_id, *fields in connection.execute(made, last).all():
            result = Result(*fields)
            rows.append(
                same
                | {
                    "game_id": game_id,
                    "player_id": player_id,
                    "score": score(result),
                    "points": points(result, daily.par),
                }
            )
        results.RANKED.replace(connection, [], rows)
        if with_logs:
            connection.execute(text("CREATE TEMPORARY TABLE line (version INTEGER, entry TEXT)"))
            line = [{"version": version, "entry": move} for version, move in enumerate(daily.line)]
            connection.execute(text("INSERT INTO line VALUES (:version, :entry)"), line)
            connection.execute(text(_LOGS), last)
            connection.execute(text("DROP TABLE line"))
