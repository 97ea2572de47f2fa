"""Replays every log, and recounts all that is kept up to date from them.

It only reads, a little at a time. What has to agree is read in one snapshot, so a server may be running meanwhile.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache
from itertools import product
from typing import NamedTuple

from sqlalchemy import Connection, RowMapping, Table, func, select

from fairdeal_protocol import OVERALL
from fairdeal_server.db import ranking
from fairdeal_server.db.database import Database
from fairdeal_server.db.ranking import Category, Scope
from fairdeal_server.db.tables import (
    days,
    games,
    players,
    results,
    standings,
    tallies,
    tournament_entrants,
    tournaments,
)
from fairdeal_server.features.dailies.days import IS_HOLIDAY
from fairdeal_server.features.games import stored_games, stored_logs
from fairdeal_server.features.games.replaying import Unplayable, damage_of, replayed
from fairdeal_server.features.games.stored_logs import StoredGame
from fairdeal_server.features.leaderboards import recounts, season_days
from fairdeal_server.features.leaderboards.results import RANKED as BOARDS
from fairdeal_server.features.leaderboards.standings import RANKED as SEASONS
from fairdeal_server.features.tournaments import entrants
from fairdeal_server.features.tournaments import stored as stored_tournaments
from fairdeal_server.operations import restoring_games
from fairdeal_server.play.record import DAILY, GameInfo
from fairdeal_server.scoring.order import score
from fairdeal_server.scoring.points import points_of_game
from fairdeal_server.scoring.rest_days import is_rest_day
from fairdeal_server.scoring.seasons import ALL_TIME, CountedDay, Span, Sums, month_of, week_of, year_of
from fairdeal_server.scoring.tournaments import Totals

Report = Callable[[str, int, int], None]  # a stage's name, and how many of how many things it has done

GAMES_AT_ONCE = 200
PLAYERS_AT_ONCE = 20


class Kind(Enum):
    DIFFERENCE = auto()
    DAMAGED = auto()  # a game whose record shows damage
    UNPLAYABLE = auto()  # a game whose seals hold, and which this release can't replay
    SET_ASIDE = auto()
    RESTORABLE = auto()  # a game that is set aside, and replays
    RESTORED = auto()


class Finding(NamedTuple):
    text: str
    kind: Kind = Kind.DIFFERENCE
    game: GameInfo | None = None
    reason: str = ""  # why the game can't be replayed


def findings(database: Database, report: Report) -> Iterator[Finding]:
    for ids in _in_pages(database, games, GAMES_AT_ONCE, "Replaying games", report):
        with database.reading() as connection:
            batches = stored_logs.in_batches(connection, ids)
        for batch in batches:
            yield from _of_games(database, batch)
    with database.reading() as connection:
        is_recounting = recounts.is_recounting(connection)
    if is_recounting:
        yield Finding("a day or the rest days have changed, and seasons differ until the server has recounted them")
    for ids in _in_pages(database, players, PLAYERS_AT_ONCE, "Recounting seasons", report):
        with database.reading() as connection:
            found = [*_of_players(connection, ids), *_of_entrants(connection, ids)]
        yield from map(Finding, found)
    yield from map(Finding, _of_tallies(database, report))


def _in_pages(database: Database, table: Table, size: int, stage: str, report: Report) -> Iterator[Sequence[int]]:
    """Yields, a page at a time, the ids that the table has at the start."""
    with database.reading() as connection:
        total, last = connection.execute(select(func.count(), func.max(table.c.id))).one()
    done, after = 0, 0
    while last and after < last:
        with database.reading() as connection:
            page = select(table.c.id).where(table.c.id.between(after + 1, last)).order_by(table.c.id).limit(size)
            ids = connection.scalars(page).all()
        if not ids:
            return
        yield ids
        done, after = min(total, done + len(ids)), ids[-1]
        report(stage, done, total)


def _of_games(database: Database, ids: Sequence[int]) -> Iterator[Finding]:
    query = select(results, players.c.bot, players.c.banned, days.c.rest_weekdays).join_from(results, players)
    query = query.add_columns(IS_HOLIDAY).outerjoin(days, days.c.date == results.c.period)
    query = query.where(results.c.game_id.in_(ids))
    with database.reading() as connection:
        loaded = stored_games.load(connection, ids)
        on_boards = {row["game_id"]: row for row in connection.execute(query).mappings()}
    for stored in loaded.values():
        if stored.info.is_set_aside:
            yield _of_set_aside(database, stored.info, is_on_board=stored.info.id in on_boards)
        elif failure := _of_replay(stored):
            yield failure
        else:
            texts = _of_result(stored, on_boards.get(stored.info.id))
            yield from (Finding(f"{_named(stored.info)} {text}") for text in texts)


def _named(info: GameInfo) -> str:
    return f"game {info.id} ({info.name})"


def _of_set_aside(database: Database, info: GameInfo, *, is_on_board: bool) -> Finding:
    with database.reading() as connection:
        if restoring_games.as_it_was(connection, info.id):
            return Finding(f"{_named(info)} is set aside, though it replays", Kind.RESTORABLE, info)
    if is_on_board:
        return Finding(f"{_named(info)} stands on a board, though it is set aside: {info.damage}")
    return Finding(f"{_named(info)} is set aside: {info.damage}", Kind.SET_ASIDE, info)


def _of_replay(stored: StoredGame) -> Finding | None:
    info = stored.info
    if damage := damage_of(stored):
        return Finding(f"{_named(info)} can't be replayed: {damage}", Kind.DAMAGED, info, damage)
    try:
        replayed(stored)
    except Unplayable as why:
        text = f"{_named(info)} can't be replayed, though its checksums hold: {why}"
        return Finding(text, Kind.UNPLAYABLE, info, str(why))
    return None


def _of_result(stored: StoredGame, row: RowMapping | None) -> Iterator[str]:
    info, result = stored.info, stored.info.result
    if result and stored.times_ms and result.time_ms != stored.times_ms[-1]:
        yield f"has the time {result.time_ms} ms, but its log ends at {stored.times_ms[-1]} ms"
    if not (result and info.contest == DAILY):
        yield from ["stands on a board, but is no finished ranked game"] if row else []
    elif not row:
        yield "is missing from its board"
    else:
        gives_none = row["is_holiday"] or is_rest_day(str(info.date), (row["rest_weekdays"] or "").split())
        due = {
            "player_id": info.player_id,
            "variant": info.variant,
            "period": info.date,
            "category": Category.of(bot=row["bot"], hidden=row["banned"] or row["voided"]).value,
            "score": score(result),
            "points": 0 if gives_none else points_of_game(info, result),
        }
        yield from (
            f"has the {name} {row[name]} on its board, not {due[name]}" for name in due if row[name] != due[name]
        )


def _of_players(connection: Connection, ids: Sequence[int]) -> Iterator[str]:
    started = select(func.count()).where(games.c.player_id == players.c.id).scalar_subquery()
    owners = select(players, started.label("games")).where(players.c.id.in_(ids), players.c.deleted.is_(None))
    due, stored = _recounted_seasons(connection, ids), defaultdict[int, dict[tuple[str, str], RowMapping]](dict)
    for row in connection.execute(select(standings).where(standings.c.player_id.in_(ids))).mappings():
        stored[row["player_id"]][row["variant"], row["period"]] = row
    for player in connection.execute(owners).all():
        if player.games != player.games_started:
            yield f"{player.name} has {player.games} games, but they are counted as {player.games_started}"
        category = Category.of(bot=player.bot, hidden=player.banned)
        for key in sorted(due[player.id].keys() | stored[player.id].keys()):
            shown, sums = stored[player.id].get(key), due[player.id].get(key, Sums())
            table = f"the {key[0]} table '{key[1]}'"
            if (found := Sums(*(shown[name] for name in Sums._fields)) if shown else Sums()) != sums:
                yield f"{player.name} has {_described(found)} in {table}, not {_described(sums)}"
            elif shown and (shown["category"], shown["score"]) != (category, -sums.points):
                yield f"{player.name} stands in the wrong place in {table}"


def _of_entrants(connection: Connection, player_ids: Sequence[int]) -> Iterator[str]:
    query = select(tournament_entrants, players.c.name, tournaments.c.code).select_from(tournament_entrants)
    query = query.join(players).join(tournaments, tournaments.c.id == tournament_entrants.c.tournament_id)
    for row in connection.execute(query.where(players.c.id.in_(player_ids))).mappings().all():
        due = entrants.counted_row(connection, stored_tournaments.by_code(connection, row["code"]), row["player_id"])
        if any(row[column] != due[column] for column in (*Totals._fields, "finished")):
            yield f"{row['name']}'s row in tournament {row['code']} doesn't match their games"


def _recounted_seasons(connection: Connection, ids: Sequence[int]) -> dict[int, dict[tuple[str, str], Sums]]:
    """Returns the seasons' sums by player, variant and period.

    It counts from scratch, where the server only ever adds a change.
    """
    counted = (
        select(results.c.player_id, results.c.variant, results.c.period, results.c.points, games.c.status)
        .join_from(results, games, games.c.id == results.c.game_id)
        .join(days, days.c.date == results.c.period)
        .where(results.c.player_id.in_(ids), ~results.c.voided)
    )
    calendar = season_days.between(connection)
    counting = cache(calendar.counting)
    by_span: dict[tuple[int, str, Span], list[CountedDay]] = defaultdict(list)
    for player_id, variant, date, day_points, status in connection.execute(counted):
        if not calendar.gives_points(date):
            continue
        for span in (week_of(date), month_of(date)):
            by_span[player_id, variant, span].append(CountedDay(date, day_points, status == "won"))
    due: dict[int, dict[tuple[str, str], Sums]] = defaultdict(dict)
    for (player_id, variant, span), within in by_span.items():
        total = counting(span).total(day.points for day in within)
        sums = Sums(total, len(within), sum(day.won for day in within))
        periods = [span.period, year_of(span.first).period, ALL_TIME] if span.kind == "week" else [span.period]
        for table in product((variant, OVERALL), periods):
            due[player_id][table] = Sums(*map(sum, zip(due[player_id].get(table, Sums()), sums, strict=True)))
    return due


def _described(sums: Sums) -> str:
    return f"{sums.points} points from {sums.played} played and {sums.wins} won"


def _of_tallies(database: Database, report: Report) -> Iterator[str]:
    with database.reading() as connection:
        tallied = {Scope(*row) for row in connection.execute(select(*tallies.c[Scope._fields]).distinct())}
        scopes = sorted(tallied | BOARDS.scopes(connection) | SEASONS.scopes(connection))
    for done, scope in enumerate(scopes, 1):
        with database.reading() as connection:
            due = BOARDS.recounted(connection, scope) + SEASONS.recounted(connection, scope)
            stored = ranking.bucket_sizes(connection, scope)
        if stored != dict(due):
            table = f"the {scope.variant} table '{scope.period}' ({scope.category})"
            tally = sum(stored.values())
            yield f"the ranks of {table} are off: it has {due.total()} rows, and its tallies count {tally}"
        report("Recounting ranks", done, len(scopes))
