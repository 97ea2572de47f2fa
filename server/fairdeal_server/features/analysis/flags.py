"""Stores what was found in each game, and keeps the flags that follow from it up to date.

A voided game stays evidence, or voiding one result of a cheat would clear their others. A game of an annulled or a
withdrawn day doesn't, as its deal may have been out, and nor does one that is set aside.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, delete, select, update

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.db import changes
from fairdeal_server.db.tables import IS_ATTEMPT, deals, evidence, games
from fairdeal_server.play.record import GameInfo
from fairdeal_server.scoring import reasons
from fairdeal_server.scoring.findings import Findings
from fairdeal_server.scoring.weighing import RECENT_GAMES

SUBJECT = "flags"

_NO_FLAG = dict.fromkeys(reasons.Flag._fields)
_COUNTING = (
    select(games.c.id, evidence.c.findings, *(evidence.c[name] for name in reasons.Flag._fields))
    .outerjoin_from(games, evidence)
    .join(deals, deals.c.id == games.c.deal_id)
    .where(games.c.player_id == bindparam("player_id"), games.c.variant == bindparam("variant"), games.c.ranked)
    .where(games.c.status.is_not(None), games.c.set_aside.is_(None), ~deals.c.annulled)
    # A game bears on the flags of those within one run of it, and each of those may be part of a run further out.
    .limit(2 * RECENT_GAMES)
)
_UP_TO = _COUNTING.where(games.c.id <= bindparam("game_id")).order_by(games.c.id.desc())
_AFTER = _COUNTING.where(games.c.id > bindparam("game_id")).order_by(games.c.id)
_DAILIES_OF_DAY = select(deals.c.id).where(deals.c.date == bindparam("date"))
_OF_DAY = (
    select(games.c.player_id, games.c.variant, games.c.id)
    .join_from(games, evidence)
    .where(games.c.deal_id.in_(_DAILIES_OF_DAY), IS_ATTEMPT)
)


def save(connection: Connection, info: GameInfo, findings: Findings) -> None:
    """Does nothing if the game has been erased or taken off the queue meanwhile."""
    waiting = update(evidence).where(evidence.c.game_id == info.id, evidence.c.due_ms.is_not(None))
    if connection.execute(waiting.values(due_ms=None, findings=msgspec.json.encode(findings).decode())).rowcount:
        _weigh_around(connection, info.player_id, info.variant, info.id)


def weigh_day_again(connection: Connection, variant: str, date: str, player_ids: Sequence[int]) -> None:
    """Works out these players' flags again, after the day has been annulled or restored."""
    of_players = _OF_DAY.where(games.c.variant == variant, games.c.player_id.in_(player_ids))
    for player_id, _, game_id in connection.execute(of_players, {"date": date}).all():
        _set_flag(connection, game_id, flag=None)
        _weigh_around(connection, player_id, variant, game_id)


def forget_game(connection: Connection, info: GameInfo) -> None:
    _forget(connection, info.player_id, info.variant, info.id)


def forget_day(connection: Connection, date: str) -> None:
    for player_id, variant, game_id in connection.execute(_OF_DAY, {"date": date}).all():
        _forget(connection, player_id, variant, game_id)


def _forget(connection: Connection, player_id: int, variant: str, game_id: int) -> None:
    if connection.execute(delete(evidence).where(evidence.c.game_id == game_id)).rowcount:
        changes.announce(connection, SUBJECT)
        if variant in VARIANTS:  # that may be what is damaged
            _weigh_around(connection, player_id, variant, game_id)


def _weigh_around(connection: Connection, player_id: int, variant: str, game_id: int) -> None:
    where = {"player_id": player_id, "variant": variant, "game_id": game_id}
    earlier = connection.execute(_UP_TO, where).all()[::-1]
    rows = [*earlier, *connection.execute(_AFTER, where)]
    flags = reasons.flags(VARIANTS[variant], [_findings(row) for row in rows])
    for place, row in enumerate(rows):
        is_near = -RECENT_GAMES <= place - len(earlier) < RECENT_GAMES
        if is_near and flags.get(place) != ((row.flag, row.reason, row.spoiler) if row.flag else None):
            _set_flag(connection, row.id, flags.get(place))


def _set_flag(connection: Connection, game_id: int, flag: reasons.Flag | None) -> None:
    connection.execute(update(evidence).where(evidence.c.game_id == game_id), flag._asdict() if flag else _NO_FLAG)
    changes.announce(connection, SUBJECT)


def _findings(row: Row[*tuple[Any, ...]]) -> Findings | None:
    """Decodes a row's findings. Damaged ones count as none, so that they hold up no write."""
    with suppress(msgspec.DecodeError, TypeError):
        return msgspec.json.decode(row.findings, type=Findings) if row.findings else None
    return None
