"""Making games. At midnight everyone starts at once, so ranked games are made in bulk."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select

from fairdeal_server.clock import MINUTE
from fairdeal_server.db import changes
from fairdeal_server.db.dialect import chunks, insert_if_new
from fairdeal_server.db.tables import games
from fairdeal_server.db.writer import Bulk
from fairdeal_server.features.games.stored_games import StoredGame, attempts, load
from fairdeal_server.play.game import Undo
from fairdeal_server.play.record import GameInfo
from fairdeal_server.rules.cards import Pile

KEY_LIFETIME = 10 * MINUTE


class NewGame(NamedTuple):
    player_id: int
    variant: str
    cards: Pile
    started_ms: int
    undo: Undo = Undo.FREE
    ranked: bool = False
    par: int | None = None
    daily_id: int | None = None
    number: int | None = None
    race_id: int | None = None
    closes_ms: int | None = None
    key_hash: str | None = None

    def values(self) -> dict[str, Any]:
        return self._asdict() | {"cards": " ".join(self.cards), "undo": self.undo.value, "assisted": False}


class Start(NamedTuple):
    game: NewGame
    name: str
    date: str | None
    most_open_practice: int

    def made(self, game_id: int, game: NewGame) -> StoredGame:
        """Saves reading back what was just written."""
        stored = {name: getattr(game, name) for name in NewGame._fields if name != "key_hash"}
        info = GameInfo(id=game_id, name=self.name, date=self.date, assisted=False, room=None, result=None, **stored)
        return StoredGame(info, [], [])


_RECENT_KEYS = select(games.c.player_id, games.c.key_hash, games.c.id).where(
    games.c.player_id.in_(bindparam("player_ids", expanding=True)),
    games.c.started_ms > bindparam("since"),
    games.c.key_hash.is_not(None),
)
_OPEN_PRACTICE = select(func.count()).where(
    games.c.player_id == bindparam("player_id"), games.c.status.is_(None), ~games.c.ranked, games.c.race_id.is_(None)
)
_ADD = insert(games).returning(games.c.id)


def add(connection: Connection, game: NewGame) -> int:
    game_id: int = connection.execute(_ADD, game.values()).scalar_one()
    return game_id


def _start_games(connection: Connection, starts: Sequence[Start]) -> list[StoredGame | None]:
    """For each start its game, which may be an earlier one, or None if the player has too many open."""
    return [stored for chunk in chunks(starts) for stored in _start_chunk(connection, chunk)]


def _start_chunk(connection: Connection, starts: Sequence[Start]) -> Iterator[StoredGame | None]:
    wanted = [start.game for start in starts]
    recent = {"player_ids": [game.player_id for game in wanted], "since": wanted[0].started_ms - KEY_LIFETIME}
    by_key = {(player_id, key): game_id for player_id, key, game_id in connection.execute(_RECENT_KEYS, recent)}
    made = _add_attempts(connection, [g for g in wanted if g.ranked and (g.player_id, g.key_hash) not in by_key])
    for start, game in zip(starts, wanted, strict=True):
        stored: StoredGame | None
        if game_id := by_key.get((game.player_id, game.key_hash)):
            stored = load(connection, [game_id])[game_id]
        elif game_id := made.pop((game.player_id, game.daily_id), None):
            stored = start.made(game_id, game)
        else:
            stored = _resume_or_practise(connection, start)
        if game.key_hash and stored:
            by_key[game.player_id, game.key_hash] = stored.info.id
        yield stored


def _add_attempts(connection: Connection, wanted: Sequence[NewGame]) -> dict[tuple[int, int | None], int]:
    """The unique index lets one ranked game a player and daily through."""
    if not wanted:
        return {}
    adding = insert_if_new(connection, games, "player_id", "daily_id", "id")
    rows = connection.execute(adding, [game.values() for game in wanted])
    changes.announce(connection, *{changes.board_subject(game.variant) for game in wanted})
    return {(player_id, daily_id): game_id for player_id, daily_id, game_id in rows}


def _resume_or_practise(connection: Connection, start: Start) -> StoredGame | None:
    game = start.game
    if game.ranked and game.daily_id:
        (attempt,) = attempts(connection, game.player_id, [game.daily_id])
        if not attempt.result:
            return load(connection, [attempt.id])[attempt.id]
    if connection.execute(_OPEN_PRACTICE, {"player_id": game.player_id}).scalar_one() >= start.most_open_practice:
        return None
    practice = game._replace(ranked=False, undo=Undo.FREE, closes_ms=None)
    return start.made(add(connection, practice), practice)


START = Bulk(_start_games)
