"""Each player's one ranked game on a daily."""

from collections.abc import Iterator, Sequence
from functools import partial

from sqlalchemy import Connection, bindparam, func, select

from fairdeal_protocol import rows
from fairdeal_server.clock import to_iso
from fairdeal_server.db import changes
from fairdeal_server.db.dialect import insert_if_new
from fairdeal_server.db.tables import club_members, deals, games, players
from fairdeal_server.features.games import new_games, stored_games
from fairdeal_server.features.games.new_games import Start, Started, add_practice, count_started, safe_to_resend

_BEING_PLAYED = (
    select(games.c.id, players.c.name, func.count().over())
    .select_from(games.join(players))
    .where(games.c.status.is_(None), games.c.closes_ms == bindparam("closes_ms"))
    .where(games.c.deal_id == bindparam("deal_id"), players.c.bot == bindparam("bots"), ~players.c.banned)
    .order_by(games.c.id.desc())
    .limit(bindparam("most"))
)
_BEING_PLAYED_IN_CLUB = _BEING_PLAYED.where(
    games.c.player_id.in_(select(club_members.c.player_id).where(club_members.c.group_id == bindparam("club_id")))
)


def still_open(connection: Connection, player_id: int, today: str, now: int) -> list[rows.OpenAttempt]:
    """Returns the player's ranked games of an earlier day that can still be finished."""
    query = select(games.c.id, games.c.variant, deals.c.date, games.c.closes_ms).join_from(games, deals)
    query = query.where(games.c.player_id == player_id, games.c.status.is_(None), games.c.ranked)
    found = connection.execute(query.where(deals.c.date < today, games.c.closes_ms > now).order_by(games.c.id))
    return [rows.OpenAttempt(game, variant, date, to_iso(closes_ms)) for game, variant, date, closes_ms in found]


def being_played(
    connection: Connection, deal_id: int, closes_ms: int, *, bots: bool, club_id: int | None, most: int
) -> tuple[int, list[tuple[int, str]]]:
    """Returns how many ranked games on a daily are unfinished, and the id and player of the newest."""
    where = {"deal_id": deal_id, "closes_ms": closes_ms, "bots": bots, "club_id": club_id, "most": most}
    found = connection.execute(_BEING_PLAYED_IN_CLUB if club_id else _BEING_PLAYED, where).all()
    return found[0][2] if found else 0, [(game_id, name) for game_id, name, _ in found]


def _start(connection: Connection, starts: Sequence[Start], *, may_practise: bool) -> Iterator[Started]:
    """Starts ranked games. The unique index lets through one for each player and deal."""
    adding = insert_if_new(connection, games, "player_id", "deal_id", "id")
    added = connection.execute(adding, [new_games.columns(start.game, start.key_hash) for start in starts])
    made = {(player_id, deal_id): game_id for player_id, deal_id, game_id in added}
    count_started(connection, [player_id for player_id, _ in made])
    changes.announce(connection, *{changes.board_subject(start.game.variant) for start in starts})
    changes.announce(connection, *(changes.own_games_subject(player_id) for player_id, _ in made))
    for start in starts:
        game_id = made.pop((start.game.player_id, start.game.deal_id), None)
        yield (
            new_games.with_id(start.game, game_id) if game_id else _resume_or_practise(connection, start, may_practise)
        )


def _resume_or_practise(connection: Connection, start: Start, may_practise: bool) -> Started:
    assert start.game.deal_id
    (attempt,) = stored_games.attempts(connection, start.game.player_id, [start.game.deal_id])
    return add_practice(connection, start) if attempt.result and may_practise else attempt.id


START = safe_to_resend(partial(_start, may_practise=True))
START_ONLY_RANKED = safe_to_resend(partial(_start, may_practise=False))  # may give an attempt that is over
