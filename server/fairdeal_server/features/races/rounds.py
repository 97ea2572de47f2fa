"""The rounds that a room plays."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, func, insert, select, update

from fairdeal_server.clock import SetBack
from fairdeal_server.db import changes
from fairdeal_server.db.tables import games, races, room_members, rooms
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.features.games import new_games
from fairdeal_server.play.record import RACE, GameInfo
from fairdeal_server.scoring.races import FIRST_WIN

MOST_ROUNDS = 100

IS_UNFINISHED = (games.c.contest == RACE) & games.c.status.is_(None)
IS_ON = exists().where(games.c.deal_id == races.c.id, IS_UNFINISHED)


class Round(NamedTuple):
    id: int
    room_id: int
    round: int
    starts_ms: int
    ends_ms: int
    winning_game: int | None  # the first to be won, or at the end the sole leader's
    decided_by: str | None  # set when its places are stored
    is_on: bool  # someone has a game to finish

    @property
    def limit_ms(self) -> int:
        return self.ends_ms - self.starts_ms

    @property
    def first_win(self) -> int | None:
        return self.winning_game if self.decided_by in (None, FIRST_WIN) else None

    def state(self, now: int) -> str:
        if not self.is_on:
            return "finished"
        return "countdown" if now < self.starts_ms else "running"


_ROUNDS = select(*(races.c[name] for name in Round._fields[:-1]), IS_ON)
_others = races.alias()
_LATEST = _ROUNDS.where(
    races.c.room_id.in_(bindparam("ids", expanding=True)),
    races.c.round == select(func.max(_others.c.round)).where(_others.c.room_id == races.c.room_id).scalar_subquery(),
)
_STILL_RACING = select(games.c.player_id).where(games.c.deal_id == bindparam("race_id"), IS_UNFINISHED)


def by_id(connection: Connection, race_id: int) -> Round | None:
    row = connection.execute(_ROUNDS.where(races.c.id == race_id)).first()
    return Round._make(row) if row else None


def numbered(connection: Connection, room_id: int, number: int) -> Round | None:
    if number > latest_number(connection, room_id):  # it may be too large for the column
        return None
    row = connection.execute(_ROUNDS.where(races.c.room_id == room_id, races.c.round == number)).first()
    return Round._make(row) if row else None


def latest_of(connection: Connection, room_ids: Collection[int]) -> dict[int, Round]:
    """Returns the latest round of each of these rooms that has begun one, by room."""
    return {row.room_id: Round._make(row) for row in connection.execute(_LATEST, {"ids": list(room_ids)})}


def latest(connection: Connection, room_id: int) -> Round | None:
    return latest_of(connection, [room_id]).get(room_id)


def latest_number(connection: Connection, room_id: int) -> int:
    return last.round if (last := latest(connection, room_id)) else 0


def still_racing(connection: Connection, race_id: int) -> set[int]:
    """Returns the ids of the players who have a game to finish in the round."""
    return set(connection.scalars(_STILL_RACING, {"race_id": race_id}))


def raced_by(connection: Connection, player_id: int) -> set[int]:
    """Returns the ids of the rounds in which the player has a game to finish."""
    return set(connection.scalars(select(games.c.deal_id).where(games.c.player_id == player_id, IS_UNFINISHED)))


def add(connection: Connection, room_id: int, deal: Deal, game: GameInfo, player_ids: Sequence[int]) -> None:
    """Begins a round on a stored deal. Each player gets a copy of the game, in a few statements for any number."""
    times = {"starts_ms": game.started_ms, "ends_ms": game.closes_ms}
    connection.execute(insert(races).values(id=deal.id, room_id=room_id, round=deal.place + 1, **times))
    rows = [new_games.columns(game) | {"player_id": player_id} for player_id in player_ids]
    # With RETURNING the rows go in one statement, which spares PostgreSQL's driver a turn for each.
    connection.execute(insert(games).returning(games.c.id), rows)
    new_games.count_started(connection, player_ids)
    changes.announce(connection, *map(changes.own_games_subject, player_ids))


def set_clocks_back(connection: Connection, set_back: SetBack) -> None:
    """Corrects the stored times after a false clock. A round that began under it keeps the time that it has left."""
    by_ms, is_false = set_back.by_ms, races.c.starts_ms > set_back.stamps_after_ms
    running = update(games).where(games.c.status.is_(None), games.c.deal_id.in_(select(races.c.id).where(is_false)))
    connection.execute(running.values(closes_ms=games.c.closes_ms - by_ms))
    times = {name: races.c[name] - by_ms for name in ("starts_ms", "ends_ms")}
    connection.execute(update(races).where(is_false, races.c.ends_ms > set_back.now_ms).values(times))
    for stamp in (rooms.c.active_ms, room_members.c.seen_ms):
        connection.execute(update(stamp.table).where(stamp > set_back.now_ms).values({stamp: set_back.now_ms}))
