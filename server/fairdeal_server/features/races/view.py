"""A room as its members and its followers see it: who leads, and no cards."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from fairdeal_protocol import replies, rows
from fairdeal_server.clock import to_iso
from fairdeal_server.features.accounts.players import GONE
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.races import places
from fairdeal_server.features.races.attendance import Attendance
from fairdeal_server.features.races.places import LEFT
from fairdeal_server.features.races.rounds import MOST_ROUNDS, Round
from fairdeal_server.play.record import GameInfo, Result
from fairdeal_server.scoring.races import Entrant, Place, Ruling, rule_on


class Table(NamedTuple):
    """What is stored of one round."""

    round: Round
    games: list[GameInfo]
    racers: dict[int, places.Racer]
    interrupted: Sequence[str]


def read_table(connection: Connection, shown: Round) -> Table:
    games, racers = stored_games.all_attempts(connection, shown.id), places.racers(connection, shown.id)
    games = [info for info in games if info.player_id in racers]  # one may be deleted between the two reads
    return Table(shown, games, racers, places.cut_short_by(connection, shown))


def race_view(attendance: Attendance, table: Table | None, progress: Sequence[Result], now: int) -> replies.Race:
    room = attendance.room
    view = replies.Race(
        code=room.code,
        variant=room.row["variant"],
        minutes=room.row["minutes"],
        difficulty=room.row["difficulty"],
        state="waiting",
        round=0,
        host=attendance.host.name,
        now=to_iso(now),
        starts_at=None,
        ends_at=None,
        winner=None,
        players=[],
        most_rounds=MOST_ROUNDS,
    )
    if table:
        _show_round(view, attendance, table, progress, now)
    others = [member for member in room.members if not table or member.id not in table.racers]
    view.players = [
        *view.players,
        *(rows.Racer(one.name, one.bot, present=True, away=attendance.is_away(one.id)) for one in others),
    ]
    return view


def _show_round(view: replies.Race, attendance: Attendance, table: Table, progress: Sequence[Result], now: int) -> None:
    shown = table.round._replace(is_on=not all(result.is_final for result in progress))
    games = {info.id: (info, so_far) for info, so_far in zip(table.games, progress, strict=True)}
    ruling = _ruling(table, progress)
    view.state, view.round = shown.state(now), shown.round
    view.starts_at, view.ends_at = to_iso(shown.starts_ms), to_iso(shown.ends_ms)
    view.decided_by, view.interrupted = ruling.decided_by, table.interrupted
    if ruling.winning_game:
        view.winner = games[ruling.winning_game][0].name if ruling.winning_game in games else GONE
    view.players = [_racer(attendance, table, place, *games[place.game], shown.is_on) for place in ruling.places]


def _ruling(table: Table, progress: Sequence[Result]) -> Ruling:
    shown = table.round
    if shown.decided_by:
        stored = ((info.id, table.racers[info.player_id]) for info in table.games)
        kept = [Place(game, racer.rank or len(table.games), racer.points or 0) for game, racer in stored]
        return Ruling(sorted(kept, key=lambda place: place.rank), shown.winning_game, shown.decided_by)
    entrants = [
        Entrant(info.id, so_far, table.racers[info.player_id].stopped == LEFT)
        for info, so_far in zip(table.games, progress, strict=True)
    ]
    # The round's row was read first, so it may not know of a win that the games show.
    wins = sorted((each.result.time_ms, each.game) for each in entrants if each.result.status == "won")
    return rule_on(entrants, shown.first_win or (wins[0][1] if wins else None), shown.limit_ms)


def _racer(
    attendance: Attendance, table: Table, place: Place, info: GameInfo, so_far: Result, is_on: bool
) -> rows.Racer:
    racer = table.racers[info.player_id]
    return rows.Racer(
        name=info.name,
        bot=racer.bot,
        present=attendance.room.has(info.player_id),
        game=info.id,
        rank=place.rank,
        status=so_far.status,
        home=so_far.home,
        moves=so_far.moves,
        time_ms=so_far.time_ms if so_far.is_final else None,
        set_aside=so_far.is_set_aside,
        away=attendance.is_away(info.player_id),
        stopped=racer.stopped if so_far.status != "won" else None,
        points=None if is_on else place.points,
    )
