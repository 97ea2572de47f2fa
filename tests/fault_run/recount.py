"""Holds what the players were told against what is stored and shown. It ranks and adds up by itself, from the rules."""

from calendar import monthrange
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any

from sqlalchemy import select

from fairdeal_client import Client
from fairdeal_protocol.replies import Game
from fairdeal_protocol.requests import Period
from fairdeal_server.db import tables
from fairdeal_server.db.database import Database
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.games.replaying import dealt
from fairdeal_server.play.record import Result
from tests.fault_run.players import Told


def day_problems(database: Database, damaged_games: Collection[int]) -> Iterator[str]:
    with database.reading() as connection:
        *earlier, _ = connection.execute(select(tables.days).order_by(tables.days.c.date))
        on_boards = set(connection.scalars(select(tables.results.c.game_id)))
    yield from (f"{day.date} hasn't closed" for day in earlier if not day.closed)
    yield from (f"the damaged game {game_id} is on a board" for game_id in on_boards.intersection(damaged_games))


def stored_problems(
    database: Database, told: Sequence[Told], others: Collection[int], cut_back_to: Mapping[int, Collection[int]]
) -> Iterator[str]:
    """`others` are the run's own games. `cut_back_to` has the versions to which the database itself lost moves."""
    with database.reading() as connection:
        ids = set(connection.scalars(select(tables.games.c.id))).difference(others)
        stored = stored_games.load(connection, ids)
    for game_id in ids - {each.game.game for each in told}:
        yield f"game {game_id} is stored, but no player was told of it"
    for each in told:
        game = each.game
        if not set(each.taken_back_to).issubset(cut_back_to.get(game.game, ())):
            yield f"game {game.game} lost moves that the database had kept"
        if each.has_shrunk:
            yield f"the time of game {game.game} shrank"
        if not (found := stored.get(game.game)):
            yield f"game {game.game} is lost"
        elif found.log != each.log or game.version != len(each.log):
            yield f"game {game.game} has {len(found.log)} moves that aren't the {len(each.log)} acknowledged"
        elif Result.of(dealt(found.info).replay(found.entries), found.times_ms[-1]) != found.info.result:
            yield f"game {game.game} doesn't replay to its stored result"
        elif found.info.result != (game.status, game.moves, _home(game), game.elapsed_ms):
            yield f"game {game.game} has another result than its player was told"


async def shown_problems(client: Client, told: Sequence[Told]) -> AsyncIterator[str]:
    dailies, today = defaultdict(list), (await client.today()).date
    for each in told:
        if each.first.ranked and str(each.first.deal) <= today:  # later days were false, and have been withdrawn
            dailies[each.game.variant, str(each.first.deal)].append(each)
    for (variant, day), played in dailies.items():
        order = {each.name: _order(each.game) for each in played}
        board = await _all_rows(partial(client.board, variant, day))
        if sorted((row.name, row.rank) for row in board) != _ranks(order):
            yield f"the board of {variant} on {day} differs from a recount"
        periods: tuple[Period, ...] = ("week", "month", "all")
        for period in periods:
            points = _season([each for (v, _), some in dailies.items() if v == variant for each in some], period, day)
            table = await _all_rows(partial(client.season, variant, period, day))
            ranks = _ranks({name: -total for name, total in points.items()})
            if sorted((row.name, row.rank, row.points) for row in table) != [(n, r, points[n]) for n, r in ranks]:
                yield f"the season ({period}) of {variant} differs from a recount"


async def _all_rows(page: Callable[..., Awaitable[Any]]) -> list[Any]:
    rows: list[Any] = []
    while more := (await page(limit=200, offset=len(rows))).rows:
        rows += more
    return rows


def _home(game: Game) -> int:
    return sum(game.foundations.values())


def _order(game: Game) -> tuple[int, int, int]:
    return (0, game.moves, game.elapsed_ms) if game.status == "won" else (1, -_home(game), game.moves)


def _ranks(order: dict[str, Any]) -> list[tuple[str, int]]:
    return [(name, 1 + sum(other < order[name] for other in order.values())) for name in sorted(order)]


def _season(played: Sequence[Told], period: Period, day: str) -> dict[str, int]:
    """Each of these players has one ranked game of a variant, so no worst days are left out."""
    within = date.fromisoformat(day)
    first, length = {
        "week": (within - timedelta(days=within.weekday()), 7),
        "month": (within.replace(day=1), monthrange(within.year, within.month)[1]),
        "all": (date.min, date.max.toordinal()),
    }[period]
    return {
        each.name: _points(each.game)
        for each in played
        if 0 <= (date.fromisoformat(str(each.game.deal)) - first).days < length
    }


def _points(game: Game) -> int:
    if game.status != "won":
        return _home(game) * 3 // 4
    step = 4 if game.variant == "grandfather" else 1
    return max(50, min(100, 100 - step * (game.moves - (game.par or 0))))
