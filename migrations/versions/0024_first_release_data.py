"""Brings what the first release stored up to date: seals its logs, scores its rounds, and drops its reviews

Its reviews judged by hindsight, and are made again when they are next asked for.
"""

import json
from typing import Any
from zlib import crc32

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"

# As in play/seals.py and scoring/races.py when such data was last written.
STATUSES = ("playing", "stuck", "won", "lost")
HOMES = 53
LAST_PLACE = (3, 0, 0)


def upgrade() -> None:
    for game in _rows("SELECT * FROM games WHERE id IN (SELECT game_id FROM moves WHERE seal IS NULL)"):
        _seal_log(game)
    has_game_in_play = "EXISTS (SELECT 1 FROM games WHERE race_id = races.id AND status IS NULL)"
    for race in _rows(f"SELECT * FROM races WHERE decided_by IS NULL AND NOT {has_game_in_play}"):
        _score_round(race)
    for game_id, review in _rows("SELECT game_id, review FROM reviews"):
        if _lacks_steps(review):
            _run("DELETE FROM reviews WHERE game_id = :game", {"game": game_id})


def _rows(query: str, **parameters: object) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query), parameters))


def _run(statement: str, parameters: Any) -> None:
    op.get_bind().execute(sa.text(statement), parameters)


def _lacks_steps(review: str) -> bool:
    try:
        return json.loads(review).get("steps") is None
    except ValueError:
        return True


def _seal_log(game: Any) -> None:
    """Only the last entry of a finished game gets its progress, as the others' would take a replay."""
    seal, seals = _next_seal(0, " ".join([str(game.variant), *str(game.cards).split()])), []
    for version, entry in _rows(
        "SELECT version, entry FROM moves WHERE game_id = :game ORDER BY version", game=game.id
    ):
        seal = _next_seal(seal, str(entry))
        seals.append({"game": game.id, "version": version, "seal": seal, "progress": None})
    if _has_result(game):
        seals[-1]["progress"] = (game.moves * HOMES + game.home) * len(STATUSES) + STATUSES.index(game.status)
    _run(
        "UPDATE moves SET seal = :seal, progress = :progress "
        "WHERE game_id = :game AND version = :version AND seal IS NULL",
        seals,
    )


def _next_seal(seal: int, entry: str) -> int:
    return crc32(entry.encode(), seal) & (2**31 - 1)


def _has_result(game: Any) -> bool:
    has_figures = all(isinstance(figure, int) for figure in (game.moves, game.home, game.time_ms))
    return game.set_aside is None and game.status in ("won", "lost") and has_figures


def _score_round(race: Any) -> None:
    games = _rows("SELECT * FROM games WHERE race_id = :race", race=race.id)
    stopped = dict(_rows("SELECT player_id, stopped FROM race_places WHERE race_id = :race", race=race.id))
    orders = {game.id: _order(game, race.winning_game, stopped.get(game.player_id)) for game in games}
    winning_game, decided_by = race.winning_game, "first_win"
    if not winning_game:
        ran_out = any(_has_result(game) and game.time_ms >= race.ends_ms - race.starts_ms for game in games)
        decided_by = "time_limit" if ran_out else "all_out"
        leaders = [game_id for game_id, order in orders.items() if order == min(orders.values()) != LAST_PLACE]
        winning_game = leaders[0] if len(leaders) == 1 else None
    decision = {"race": race.id, "game": winning_game, "decided_by": decided_by}
    _run("UPDATE races SET winning_game = :game, decided_by = :decided_by WHERE id = :race", decision)
    _run("DELETE FROM race_places WHERE race_id = :race", {"race": race.id})
    first_rank = 2 if race.winning_game and race.winning_game not in orders else 1  # a deleted winner keeps the first
    for game in games:
        place = {
            "race": race.id,
            "player": game.player_id,
            "stopped": stopped.get(game.player_id),
            "rank": first_rank + sum(order < orders[game.id] for order in orders.values()),
            "points": sum(order > orders[game.id] for order in orders.values()) + (game.id == winning_game),
        }
        _run(
            "INSERT INTO race_places (race_id, player_id, stopped, rank, points) "
            "VALUES (:race, :player, :stopped, :rank, :points)",
            place,
        )


def _order(game: Any, first_win: int | None, stopped: str | None) -> tuple[int, int, int]:
    if not _has_result(game):
        return LAST_PLACE
    if game.status == "won":
        return (0, 0, 0) if game.id == first_win else (1, game.time_ms, game.moves)
    return LAST_PLACE if stopped == "left" else (2, -game.home, game.moves)
