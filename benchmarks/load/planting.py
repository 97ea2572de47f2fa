"""Fills a scratch database with dailies, players and half-played games, so that a run starts in a steady state."""

import json
import random
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import func, insert, select

from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS as RULES
from fairdeal_server.clock import DAY, HOUR, system_clock, to_datetime
from fairdeal_server.core.codes import digest
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import tables
from fairdeal_server.db.database import Database
from fairdeal_server.features.dailies import days
from fairdeal_server.features.deals import secrecy
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.features.games import new_games
from fairdeal_server.play.game import Game, Undo
from fairdeal_server.play.record import DAILY
from fairdeal_server.play.seals import next_seal, packed_progress, seal_of_deal

VARIANTS = ("vineyard", "grandfather")
_CASES = map(json.loads, (Path(__file__).parents[2] / "tests/data/winning-lines.jsonl").read_text().splitlines())
LINES: dict[tuple[str, int], list[str]] = {
    (case["variant"], case["deal"]): case["line"] for case in _CASES if case["variant"] in VARIANTS
}
_DAILY_NUMBERS = {"vineyard": 11, "grandfather": 1}


class Account(NamedTuple):
    id: int
    token: str
    game: int = 0
    line: Sequence[str] = ()
    version: int = 0

    @property
    def player(self) -> Player:
        return Player(
            self.id, f"Player {self.id}", bot=False, banned=False, joined_ms=0, password_hash=None, key_hash=None
        )


def daily_line(variant: str) -> tuple[str, ...]:
    return tuple(LINES[variant, _DAILY_NUMBERS[variant]])


def date_of(days_ago: int) -> str:
    return str(to_datetime(system_clock()).date() - timedelta(days=days_ago))


def plant_dailies(database: Database, date: str) -> None:
    with database.writing() as connection:
        for variant, number in _DAILY_NUMBERS.items():
            cards, line = numbered_deal(number), daily_line(variant)
            daily = Deal(DAILY, variant, bytes(32), "easy", date=date, cards=cards, candidate=0, line=line)
            days.add_daily(connection, daily)


def plant_day(database: Database, days_ago: int = 0, ends_in_ms: int = 12 * HOUR) -> days.Day:
    """Days are planted oldest first. A day's bounds are stored, so a midnight can be put where a run needs it."""
    date, ends_ms = date_of(days_ago), system_clock() + ends_in_ms
    plant_dailies(database, date)
    with database.writing() as connection:
        is_closed = ends_in_ms < -HOUR
        days.open_day(
            connection, days.Day(date, ends_ms - DAY, ends_ms, ends_ms + HOUR, True, is_closed, False, {}), VARIANTS
        )
        secrecy.set_secret(connection, tables.deals.c.date == date, is_secret=not is_closed)
        day = days.find(connection, date)
    assert day
    return day


def plant_players(database: Database, count: int) -> list[Account]:
    with database.writing() as connection:
        first = 1 + (connection.scalar(select(func.max(tables.players.c.id))) or 0)
        accounts = [Account(number, f"token {number}") for number in range(first, first + count)]
        same = {"bot": False, "banned": False, "joined_ms": 0}
        players = [
            {"id": one.id, "name": f"Player {one.id}", "name_key": f"player {one.id}", **same} for one in accounts
        ]
        connection.execute(insert(tables.players), players)
        tokens = [{"hash": digest(one.token), "player_id": one.id, "issued_ms": 0} for one in accounts]
        connection.execute(insert(tables.tokens), tokens)
    return accounts


def plant_games(
    database: Database, day: days.Day, accounts: Sequence[Account], variants: Sequence[str] = VARIANTS
) -> list[Account]:
    """Gives each a ranked game, played to a random point of its winning line."""
    chance, playing, started_ms = random.Random(1), [], system_clock() - HOUR
    logs = {variant: _sealed_log(day.dailies[variant]) for variant in variants}
    with database.writing() as connection:
        for account in accounts:
            daily = day.dailies[variants[account.id % len(variants)]]
            game = daily.attempt(account.player, started_ms=started_ms, closes_ms=day.closes_ms, may_undo=True)
            game_id = new_games.add(connection, game)
            playing.append(account._replace(game=game_id, line=daily.line, version=chance.randrange(1, daily.par)))
            rows = [row | {"game_id": game_id} for row in logs[daily.variant][: playing[-1].version]]
            connection.execute(insert(tables.moves), rows)
    return playing


def _sealed_log(daily: Deal) -> list[dict[str, object]]:
    game, rows = Game.deal(RULES[daily.variant], daily.cards, Undo.NOT_PAST_A_NEW_CARD), []
    seal = seal_of_deal(daily)
    for version, move in enumerate(daily.line):
        game, seal = game.play(move), next_seal(seal, move)
        sealed = {"seal": seal, "progress": packed_progress(game)}
        rows.append({"version": version, "entry": move, "at_ms": 3000 * version, **sealed})
    return rows
