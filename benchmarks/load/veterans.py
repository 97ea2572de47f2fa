"""Plants accounts with a past: days of ranked wins, many short games, and some long ones, finished and open."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, insert, text

from benchmarks.load.planting import LINES, Account
from fairdeal_rules.cards import Pile
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.app import subscribed_hooks
from fairdeal_server.clock import HOUR, system_clock
from fairdeal_server.db import tables
from fairdeal_server.db.database import Database
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.games import entries, new_games, stored_games, stored_logs
from fairdeal_server.features.games.new_games import numbered_game
from fairdeal_server.features.games.replaying import dealt
from fairdeal_server.play.game import Ending, Game
from fairdeal_server.play.record import GameInfo, Result
from fairdeal_server.play.seals import next_seal, packed_progress, seal_of_deal

# Of a usual account.
DAYS = 30  # a full page of `days`
SHORT_GAMES = 2000
LONG_GAMES = 10
OPEN_GAMES = 4
MOVES = 190

DEAL = 3
_LINE = tuple(LINES["vineyard", DEAL])
FIRST_MOVE = _LINE[0]
_FINISH = entries.finishing(subscribed_hooks())
_RESIGNATIONS = """
INSERT INTO moves (game_id, version, entry, at_ms, seal, progress)
SELECT id, 0, 'resigned', 0, :seal, :progress FROM games WHERE id > :id
"""


class Past(NamedTuple):
    ranked: int  # the ids of one game of each kind
    finished: int
    open: int
    moves: int  # in each of those two


def plant_past(database: Database, account: Account, days: Sequence[Day], times: int) -> Past:
    """`times` as many games as is usual, the long ones with `times` as many moves."""
    practice, moves = (
        numbered_game(account.id, account.player.name, "vineyard", DEAL, system_clock() - HOUR),
        times * MOVES,
    )
    to_and_fro = (FIRST_MOVE, "undo") * (moves // 2)
    won = (*to_and_fro[: (moves - len(_LINE)) // 2 * 2], *_LINE)
    with database.writing() as connection:
        finished = [_plant(connection, practice, won) for _ in range(times * LONG_GAMES)]
        short = new_games.columns(practice) | Result("lost", 0, 0, 0)._asdict()
        keys = range(times * SHORT_GAMES)
        connection.execute(insert(tables.games), [short | {"key_hash": f"{account.id} {key}"} for key in keys])
        info = stored_games.infos(connection, finished[:1])[finished[0]]
        resigned = dealt(info).end(Ending.RESIGNED)
        seal = next_seal(seal_of_deal(info), Ending.RESIGNED)
        connection.execute(
            text(_RESIGNATIONS), {"seal": seal, "progress": packed_progress(resigned), "id": finished[-1]}
        )
        new_games.count_started(connection, [account.id] * len(keys))
        ranked = [_plant_win(connection, account, day) for day in days[-times * DAYS :]]
        unfinished = [_plant(connection, practice, to_and_fro) for _ in range(times * OPEN_GAMES)]
    return Past(ranked[-1], finished[0], unfinished[0], moves)


def _plant_win(connection: Connection, account: Account, day: Day) -> int:
    daily = day.dailies["vineyard"]
    game = daily.attempt(account.player, started_ms=day.opens_ms, closes_ms=day.closes_ms, may_undo=True)
    return _plant(connection, game, daily.line)


def _plant(connection: Connection, new: GameInfo, log: tuple[str, ...]) -> int:
    game_id = new_games.add(connection, new)
    info, game = stored_games.infos(connection, [game_id])[game_id], _played(new.cards, log)
    entries.add_inherited(connection, info, _played(new.cards, log[:-1]) if game.is_over else game)
    if game.is_over:
        before = stored_logs.whole(connection, [info])[game_id].seals[-1]
        last = entries.LogEntry(
            info, len(log) - 1, log[-1], HOUR, next_seal(before, log[-1]), packed_progress(game), before
        )
        _FINISH.run(connection, [entries.LastEntry(last, Result.of(game, HOUR))])
    return game_id


@cache
def _played(cards: Pile, log: tuple[str, ...]) -> Game:
    return Game.deal(VARIANTS["vineyard"], cards).replay(log)
