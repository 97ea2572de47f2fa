"""Finished ranked games, as they stand on the boards."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, RowMapping, bindparam, case, exists, select

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.db import changes
from fairdeal_server.db.dialect import chunks
from fairdeal_server.db.ranking import Category, RankedTable, in_any_category
from fairdeal_server.db.tables import deals, games, moves, players, results
from fairdeal_server.features.leaderboards import season_days, standings
from fairdeal_server.play.record import FinishedGame, GameInfo
from fairdeal_server.scoring import plausibility
from fairdeal_server.scoring.day_bounds import GRACE
from fairdeal_server.scoring.order import SCORE_STEP, score
from fairdeal_server.scoring.points import points_of_game

LATE_RESULT = "late-result"  # the subject of a result that comes after its day has ended
WINS_COMPARED = 200  # of the same length, to find one that was copied. In a club that is all of them

_SHOWN = (
    select(results, players.c.name, players.c.bot, games.c.par, games.c.moves, games.c.home, games.c.time_ms)
    # A damaged status must not reach the clients, which would refuse the whole board.
    .add_columns(case((games.c.status == "won", "won"), else_="lost").label("status"))
    .join(players, players.c.id == results.c.player_id)
    .join(games, games.c.id == results.c.game_id)
)
_OF_PLAYER = _SHOWN.where(
    results.c.player_id == bindparam("player_id"), results.c.variant == bindparam("variant"), ~results.c.voided
).order_by(results.c.period.desc())
_NEWEST = _OF_PLAYER.limit(bindparam("most"))
_PLAYERS = select(players.c.id, players.c.bot, players.c.banned).where(
    players.c.id.in_(bindparam("ids", expanding=True))
)
_AGAINST_PAR = (
    select(games.c.status, games.c.moves, games.c.par, deals.c.careful)
    .join_from(games, deals)
    .where(games.c.id.in_(bindparam("ids", expanding=True)))
)
_WINS_OF_ONE_LENGTH = (
    select(results.c.game_id)
    .where(in_any_category(results))
    .where(results.c.variant == bindparam("variant"), results.c.period == bindparam("date"))
    .where(results.c.score >= bindparam("lowest"), results.c.score < bindparam("beyond"))
    .limit(WINS_COMPARED)
)
_LAST_SEAL = select(moves.c.seal).where(moves.c.game_id == bindparam("game_id"), moves.c.version == bindparam("last"))
# A seal is a checksum of the deal and the whole log so far.
_HAS_SAME_LOG = select(
    exists().where(
        moves.c.game_id.in_(_WINS_OF_ONE_LENGTH),
        moves.c.version == bindparam("last"),
        moves.c.seal == _LAST_SEAL.correlate(None).scalar_subquery(),
    )
)

RANKED = RankedTable(results, _SHOWN, bucket_width=SCORE_STEP)


def record(connection: Connection, finished: Sequence[FinishedGame]) -> None:
    by_daily = defaultdict(list)
    for game in finished:
        by_daily[game.info.variant, str(game.info.date)].append(game)
    for (variant, date), of_daily in by_daily.items():
        days = season_days.around(connection, date)
        is_rest_day = days.is_rest_day(date)
        for chunk in chunks(of_daily):
            ids = [game.info.player_id for game in chunk]
            owners = {row.id: row for row in connection.execute(_PLAYERS, {"ids": ids})}
            rows = [_row(connection, game, owners[game.info.player_id], is_rest_day) for game in chunk]
            RANKED.replace(connection, [], rows)
            if not is_rest_day:
                standings.recount(connection, variant, date, ids, days)
        changes.announce(connection, changes.board_subject(variant))
    if any(info.started_ms + result.time_ms + GRACE >= (info.closes_ms or 0) for info, result, _ in finished):
        changes.announce(connection, LATE_RESULT)


def recount_after_voiding(connection: Connection, info: GameInfo) -> None:
    assert info.date
    owner = connection.execute(_PLAYERS, {"ids": [info.player_id]}).one()
    category = Category.of(bot=owner.bot, hidden=info.voided or owner.banned).value
    old = connection.execute(select(results).where(results.c.game_id == info.id)).mappings().all()
    RANKED.replace(connection, old, [{**row, "voided": info.voided, "category": category} for row in old])
    standings.recount(connection, info.variant, info.date, [info.player_id])
    changes.announce(connection, changes.board_subject(info.variant))


def remove_game(connection: Connection, info: GameInfo) -> None:
    for row in connection.execute(select(results).where(results.c.game_id == info.id)).mappings().all():
        RANKED.replace(connection, [row], [])
        standings.recount(connection, row["variant"], row["period"], [row["player_id"]])
    changes.announce(connection, changes.BOARDS)


def remove_day(connection: Connection, date: str) -> None:
    for variant in VARIANTS:
        query = select(results).where(in_any_category(results), results.c.variant == variant, results.c.period == date)
        rows = connection.execute(query).mappings().all()
        RANKED.replace(connection, rows, [])
        standings.recount(connection, variant, date, [row["player_id"] for row in rows])


def of_player(connection: Connection, player_id: int, variant: str, most: int | None = None) -> Sequence[RowMapping]:
    """Returns the results that aren't voided, newest first."""
    where = {"player_id": player_id, "variant": variant, "most": most}
    return connection.execute(_NEWEST if most else _OF_PLAYER, where).mappings().all()


def _row(connection: Connection, finished: FinishedGame, owner: Any, is_rest_day: bool) -> dict[str, Any]:
    info, result, _ = finished
    return {
        "player_id": info.player_id,
        "variant": info.variant,
        "period": info.date,
        "category": Category.of(bot=owner.bot, hidden=owner.banned).value,
        "score": score(result),
        "points": 0 if is_rest_day else points_of_game(info, result),
        "game_id": info.id,
        "voided": False,
        "flag": None if owner.bot else _flag(connection, finished),
    }


def _repeats_earlier_win(connection: Connection, finished: FinishedGame) -> bool:
    info, result, actions = finished
    lowest = result.moves * SCORE_STEP
    same_length = {"variant": info.variant, "date": info.date, "lowest": lowest, "beyond": lowest + SCORE_STEP}
    return bool(connection.scalar(_HAS_SAME_LOG, same_length | {"game_id": info.id, "last": actions - 1}))


def _flag(connection: Connection, finished: FinishedGame) -> str | None:
    info, result, actions = finished
    if plausibility.could_be_copied(info.variant, result, info.par) and _repeats_earlier_win(connection, finished):
        return plausibility.COPIED
    if plausibility.is_too_fast(result, actions):
        return plausibility.TOO_FAST
    if not plausibility.is_perfect(info.variant, result.status, result.moves, info.par):
        return None
    earlier = of_player(connection, info.player_id, info.variant, plausibility.PERFECT_DAYS - 1)
    newest = connection.execute(_AGAINST_PAR, {"ids": [info.id, *(row["game_id"] for row in earlier)]})
    is_too_perfect = plausibility.is_too_perfect(info.variant, [plausibility.ParResult(*row) for row in newest])
    return plausibility.TOO_PERFECT if is_too_perfect else None
