"""Reading games. A damaged row is read too, with stand-ins for what is lost, so that it spoils no list."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, Select, bindparam, func, select, update

from fairdeal_rules.cards import DECK, read_cards
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.clock import SetBack
from fairdeal_server.db import changes
from fairdeal_server.db.tables import IS_ATTEMPT, deals, games, players
from fairdeal_server.features.games import stored_logs
from fairdeal_server.features.games.stored_logs import StoredGame
from fairdeal_server.play.game import Undo
from fairdeal_server.play.record import DAILY, PRACTICE, SET_ASIDE, GameInfo, LiveGame

INFOS = (
    select(games, players.c.name, deals.c.date, deals.c.code, deals.c.step, deals.c.is_secret, deals.c.annulled)
    .add_columns(deals.c.contest.label("deal_from"))
    .select_from(games.join(players).outerjoin(deals))
    .where(players.c.deleted.is_(None))
)
_ATTEMPTS = INFOS.where(games.c.deal_id.in_(bindparam("deal_ids", expanding=True)), IS_ATTEMPT)
_ATTEMPTS_OF_PLAYER = _ATTEMPTS.where(games.c.player_id == bindparam("player_id"))
_BY_IDS = INFOS.where(games.c.id.in_(bindparam("ids", expanding=True)))
_OVERDUE = select(games.c.id).where(games.c.status.is_(None), games.c.closes_ms <= bindparam("now"))
_OVERDUE_DAILIES = _OVERDUE.where(games.c.contest == DAILY)
_OVERDUE_OTHERS = _OVERDUE.where(games.c.contest != DAILY)
_NEXT_CLOSING = select(func.min(games.c.closes_ms)).where(games.c.status.is_(None), games.c.closes_ms.is_not(None))
_IDS = select(games.c.id).where(games.c.player_id == bindparam("player_id"))
# The last condition is always true. It makes SQLite choose the index of open games.
_OPEN = _IDS.where(games.c.status.is_(None), games.c.contest >= "")
_OLDEST = _IDS.order_by(games.c.id).limit(bindparam("limit")).offset(bindparam("offset"))
_NEWEST = (
    _IDS.where(games.c.id.not_in(bindparam("but", expanding=True)))
    .order_by(games.c.id.desc())
    .limit(bindparam("limit"))
    .offset(bindparam("offset"))
)
_COUNT = select(players.c.games_started).where(players.c.id == bindparam("player_id"))

_WHOLE_DECK = frozenset(DECK)
_STAND_INS: dict[str, object] = {
    "name": "?",
    "contest": PRACTICE,
    "deal_from": PRACTICE,
    "variant": next(iter(VARIANTS)),
    "cards": DECK,
    "undo": Undo.OFF,
    "started_ms": 0,
}


def select_infos(connection: Connection, query: Select[*tuple[Any, ...]], **parameters: object) -> list[GameInfo]:
    """Runs a query that was built on `INFOS`."""
    return [_info(row) for row in connection.execute(query, parameters)]


def infos(connection: Connection, ids: Collection[int]) -> dict[int, GameInfo]:
    return {info.id: info for info in select_infos(connection, _BY_IDS, ids=list(ids))}


def attempts(connection: Connection, player_id: int, deal_ids: Collection[int]) -> list[GameInfo]:
    """Returns the player's games that count on these deals. There is at most one on each."""
    return select_infos(connection, _ATTEMPTS_OF_PLAYER, player_id=player_id, deal_ids=list(deal_ids))


def attempt(connection: Connection, player_id: int, deal_id: int) -> GameInfo | None:
    return next(iter(attempts(connection, player_id, [deal_id])), None)


def all_attempts(connection: Connection, deal_id: int) -> list[GameInfo]:
    """Returns every player's game that counts on the deal, oldest first."""
    return sorted(select_infos(connection, _ATTEMPTS, deal_ids=[deal_id]), key=lambda info: info.id)


def load(connection: Connection, ids: Collection[int]) -> dict[int, StoredGame]:
    return stored_logs.whole(connection, infos(connection, ids).values())


def load_ignoring_set_aside(connection: Connection, game_id: int) -> StoredGame | None:
    row = connection.execute(_BY_IDS, {"ids": [game_id]}).first()
    return stored_logs.whole(connection, [_info_ignoring_set_aside(row)])[game_id] if row else None


def load_beyond(connection: Connection, game_id: int, known: LiveGame | None) -> StoredGame | None:
    info = infos(connection, [game_id]).get(game_id)
    return stored_logs.beyond(connection, info, known) if info else None


def of_player(connection: Connection, player_id: int, limit: int, offset: int) -> list[GameInfo]:
    """Returns a page of the player's games: the unfinished first, and then the newest."""
    unfinished = sorted(connection.scalars(_OPEN, {"player_id": player_id}), reverse=True)
    ids = unfinished[offset : offset + limit]
    rest = {"but": unfinished, "limit": limit - len(ids), "offset": max(0, offset - len(unfinished))}
    ids += connection.scalars(_NEWEST, rest | {"player_id": player_id})
    found = infos(connection, ids)
    return [found[game_id] for game_id in ids if game_id in found]


def oldest_ids(connection: Connection, player_id: int, limit: int, offset: int) -> Sequence[int]:
    return connection.scalars(_OLDEST, {"player_id": player_id, "limit": limit, "offset": offset}).all()


def count_of_player(connection: Connection, player_id: int) -> int:
    return connection.scalar(_COUNT, {"player_id": player_id}) or 0


def overdue(connection: Connection, now: int, *, of_dailies: bool) -> Sequence[int]:
    """Returns the games whose time has run out."""
    return connection.scalars(_OVERDUE_DAILIES if of_dailies else _OVERDUE_OTHERS, {"now": now}).all()


def next_closing_ms(connection: Connection) -> int | None:
    closes_ms: int | None = connection.scalar(_NEXT_CLOSING)
    return closes_ms


def mark_assisted(connection: Connection, info: GameInfo) -> None:
    connection.execute(update(games).where(games.c.id == info.id).values(assisted=True))
    changes.announce(connection, changes.player_subject(info.player_id), changes.game_subject(info.id))


def set_clocks_back(connection: Connection, set_back: SetBack) -> None:
    """Moves the starts of the games in play back with the clock, so that they keep the time that they have taken so
    far.
    """
    running = update(games).where(games.c.status.is_(None), games.c.started_ms > set_back.stamps_after_ms)
    connection.execute(running.values(started_ms=games.c.started_ms - set_back.by_ms))
    changes.announce(connection, changes.GAMES)


def _info(row: Row[*tuple[Any, ...]]) -> GameInfo:
    info = _info_ignoring_set_aside(row)
    if row.set_aside is None:
        return info
    return msgspec.structs.replace(info, result=SET_ASIDE, damage=str(row.set_aside), is_set_aside=True)


def _info_ignoring_set_aside(row: Row[*tuple[Any, ...]]) -> GameInfo:
    found = row._asdict()
    values = {name: found[name] for name in GameInfo.__struct_fields__ if name in found}
    values["cards"] = cards = read_cards(str(values["cards"]))
    values["result"] = None if row.status is None else (row.status, row.moves, row.home, row.time_ms)
    values["voided"], values["annulled"] = bool(row.voided), bool(row.annulled and row.ranked)
    values["won_by_lead"], values["is_secret"] = bool(row.won_by_lead), bool(row.is_secret)
    values["deal_from"] = row.deal_from or PRACTICE
    if len(cards) != len(DECK) or not _WHOLE_DECK.issubset(cards):
        values["cards"] = None
    try:
        return msgspec.convert(values, GameInfo)
    except msgspec.ValidationError:
        return _salvaged(values)


def _salvaged(values: dict[str, Any]) -> GameInfo:
    readable: dict[str, Any] = {}
    lost = []
    for field in msgspec.structs.fields(GameInfo):
        try:
            readable[field.name] = msgspec.convert(values.get(field.name, field.default), field.type)
        except msgspec.ValidationError:
            readable[field.name] = _STAND_INS.get(field.name)
            lost.append(field.name)
    damage = f"what is stored as its {' and '.join(lost)} can't be read"
    return msgspec.structs.replace(GameInfo(**readable), result=SET_ASIDE, damage=damage)
