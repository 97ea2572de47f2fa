"""Each player's one ranked game on a daily."""

from collections.abc import Iterator, Sequence
from functools import partial

from sqlalchemy import Connection, bindparam, func, select, text

from fairdeal_protocol import rows
from fairdeal_server.clock import to_iso
from fairdeal_server.db import changes
from fairdeal_server.db.dialect import insert_if_new
from fairdeal_server.db.tables import club_members, dailies, games, players
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.games.new_games import Start, Started, add_practice, count_started, safe_to_resend
from fairdeal_server.play.record import GameInfo

_OF_PLAYER = stored_games.INFOS.where(
    games.c.player_id == bindparam("player_id"),
    games.c.daily_id.in_(bindparam("daily_ids", expanding=True)),
    text("games.ranked"),  # SQLite uses a partial index only if its condition is spelled the same
)
_BEING_PLAYED = (
    select(games.c.id, players.c.name, func.count().over())
    .select_from(games.join(players))
    .where(games.c.status.is_(None), games.c.closes_ms == bindparam("closes_ms"))
    .where(games.c.daily_id == bindparam("daily_id"), players.c.bot == bindparam("bots"), ~players.c.banned)
    .order_by(games.c.id.desc())
    .limit(bindparam("most"))
)
_BEING_PLAYED_IN_CLUB = _BEING_PLAYED.where(
    games.c.player_id.in_(select(club_members.c.player_id).where(club_members.c.group_id == bindparam("club_id")))
)


def of_player(connection: Connection, player_id: int, daily_ids: Sequence[int]) -> list[GameInfo]:
    return stored_games.select_infos(connection, _OF_PLAYER, player_id=player_id, daily_ids=daily_ids)


def still_open(connection: Connection, player_id: int, today: str, now: int) -> list[rows.OpenAttempt]:
    """Returns the player's ranked games of an earlier day that can still be finished."""
    query = select(games.c.id, games.c.variant, dailies.c.date, games.c.closes_ms).join_from(games, dailies)
    query = query.where(games.c.player_id == player_id, games.c.status.is_(None), games.c.ranked)
    found = connection.execute(query.where(dailies.c.date < today, games.c.closes_ms > now).order_by(games.c.id))
    return [rows.OpenAttempt(game, variant, date, to_iso(closes_ms)) for game, variant, date, closes_ms in found]


def being_played(
    connection: Connection, daily_id: int, closes_ms: int, *, bots: bool, club_id: int | None, most: int
) -> tuple[int, list[tuple[int, str]]]:
    """How many ranked games on a daily are unfinished, and the id and player of the newest."""
    where = {"daily_id": daily_id, "closes_ms": closes_ms, "bots": bots, "club_id": club_id, "most": most}
    found = connection.execute(_BEING_PLAYED_IN_CLUB if club_id else _BEING_PLAYED, where).all()
    return found[0][2] if found else 0, [(game_id, name) for game_id, name, _ in found]


def _start(connection: Connection, starts: Sequence[Start], *, may_practise: bool) -> Iterator[Started]:
    """The unique index lets one ranked game a player and daily through."""
    adding = insert_if_new(connection, games, "player_id", "daily_id", "id")
    added = connection.execute(adding, [start.game.values() for start in starts])
    made = {(player_id, daily_id): game_id for player_id, daily_id, game_id in added}
    count_started(connection, [player_id for player_id, _ in made])
    changes.announce(connection, *{changes.board_subject(start.game.variant) for start in starts})
    changes.announce(connection, *(changes.own_games_subject(player_id) for player_id, _ in made))
    for start in starts:
        game_id = made.pop((start.game.player_id, start.game.daily_id), None)
        yield start.made(game_id, start.game) if game_id else _resume_or_practise(connection, start, may_practise)


def _resume_or_practise(connection: Connection, start: Start, may_practise: bool) -> Started:
    assert start.game.daily_id
    (attempt,) = of_player(connection, start.game.player_id, [start.game.daily_id])
    return add_practice(connection, start) if attempt.result and may_practise else attempt.id


START = safe_to_resend(partial(_start, may_practise=True))
START_ONLY_RANKED = safe_to_resend(partial(_start, may_practise=False))  # may give an attempt that is over
