"""Finished ranked games, as they stand on the boards."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, RowMapping, bindparam, select

from fairdeal_server.db import changes as events
from fairdeal_server.db.dialect import chunks
from fairdeal_server.db.ranking import Ladder, League
from fairdeal_server.db.tables import games, players, results
from fairdeal_server.features.leaderboards import standings
from fairdeal_server.play.record import Header, Result
from fairdeal_server.scoring import plausibility
from fairdeal_server.scoring import points as scoring

_SHOWN = (
    select(results, players.c.name, players.c.bot, games.c.par, *(games.c[field] for field in Result._fields))
    .join(players, players.c.id == results.c.player_id)
    .join(games, games.c.id == results.c.game_id)
)
_PLAYERS = select(players.c.id, players.c.bot, players.c.banned).where(
    players.c.id.in_(bindparam("ids", expanding=True))
)

LADDER = Ladder(results, _SHOWN, bucket_width=scoring.SCORE_STEP)


class Finished(NamedTuple):
    header: Header
    result: Result
    actions: int  # the log's length


def record(connection: Connection, finished: Sequence[Finished]) -> None:
    for chunk in chunks(finished):
        owners = {
            row.id: row for row in connection.execute(_PLAYERS, {"ids": [game.header.player_id for game in chunk]})
        }
        rows = [_row(connection, game, owners[game.header.player_id]) for game in chunk]
        LADDER.replace(connection, [], rows)
        by_daily = defaultdict(list)
        for row in rows:
            by_daily[row["variant"], row["period"]].append(row["player_id"])
        for (variant, date), player_ids in by_daily.items():
            standings.recount(connection, variant, date, player_ids)
            events.announce(connection, events.board_subject(variant))


def of_player(connection: Connection, player_id: int, variant: str, most: int | None = None) -> Sequence[RowMapping]:
    """The results that aren't voided, newest first."""
    query = _SHOWN.where(results.c.player_id == player_id, results.c.variant == variant, ~results.c.voided)
    return connection.execute(query.order_by(results.c.period.desc()).limit(most)).mappings().all()


def _row(connection: Connection, finished: Finished, owner: Any) -> dict[str, Any]:
    header, result, _ = finished
    return {
        "player_id": header.player_id,
        "variant": header.variant,
        "period": header.date,
        "league": League.of(bot=owner.bot, hidden=owner.banned).value,
        "score": scoring.score(result),
        "points": scoring.points(result, header.par or 0),
        "game_id": header.id,
        "voided": False,
        "flag": None if owner.bot else _flag(connection, finished),
    }


def _flag(connection: Connection, finished: Finished) -> str | None:
    header, result, actions = finished
    if plausibility.is_too_fast(result, actions):
        return plausibility.TOO_FAST
    if not plausibility.is_perfect(header.variant, result.status, result.moves, header.par):
        return None
    earlier = of_player(connection, header.player_id, header.variant, plausibility.PERFECT_DAYS - 1)
    perfect = sum(plausibility.is_perfect(header.variant, row["status"], row["moves"], row["par"]) for row in earlier)
    return plausibility.TOO_PERFECT if perfect + 1 == plausibility.PERFECT_DAYS else None
