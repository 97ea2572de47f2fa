"""Results that are stored without being played, so that weeks of a whole club take a moment."""

from sqlalchemy import update

from fairdeal_server.core.user_input import name_key
from fairdeal_server.db.tables import games
from fairdeal_server.features.accounts import players
from fairdeal_server.features.dailies import days
from fairdeal_server.features.games import new_games
from fairdeal_server.features.leaderboards import results
from fairdeal_server.features.league import making_divisions
from fairdeal_server.play.record import FinishedGame, Result


def store_results(connection, variant, scores, *, time_ms=600_000):
    """Stores results on the newest day, and returns their games' ids by name. The games have no logs.

    `scores` has a win's moves over par for each name, or a `Result`.
    """
    day = days.latest(connection)
    daily, finished = day.dailies[variant], {}
    for name, score in scores.items():
        result = score if isinstance(score, Result) else Result("won", daily.par + score, 52, time_ms)
        player = players.by_name(connection, name_key(name))
        info = daily.attempt(player, started_ms=day.opens_ms, closes_ms=day.closes_ms, may_undo=True)
        info = new_games.with_id(info, new_games.add(connection, info)).info
        connection.execute(update(games).where(games.c.id == info.id).values(result._asdict()))
        finished[name] = FinishedGame(info, result, actions=1)
    if finished:
        results.record(connection, list(finished.values()))
        making_divisions.admit(connection, list(finished.values()))
    return {name: game.info.id for name, game in finished.items()}


def lost_with(home):
    return Result("lost", home, home, 600_000)


async def score(server, scores, variant="vineyard", **options):
    return await server.app.context.store.write(store_results, variant, scores, **options)


async def club_of(server, size):
    """Registers P01, P02 and so on, and returns their connections by name."""
    return {f"P{number:02}": await server.player(f"P{number:02}") for number in range(1, size + 1)}


async def week_table(viewer, **fields):
    reply = await viewer.get("season", variant="overall", period="week", **fields)
    return [(row["rank"], row["name"], row["points"]) for row in reply["rows"]]


async def hall_of_fame(viewer):
    rows = (await viewer.get("champions", limit=200))["rows"]
    return [(row["period"], row["first"], row["division"], row["names"], row["points"]) for row in rows]
