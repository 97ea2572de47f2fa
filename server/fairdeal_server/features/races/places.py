"""Each round's table. It is stored when the round ends, so that nobody's later leaving or deletion changes it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, case, delete, func, select, update

from fairdeal_protocol import rows
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import changes
from fairdeal_server.db.dialect import insert_if_new
from fairdeal_server.db.tables import IS_ATTEMPT, deals, games, players, race_places, races
from fairdeal_server.db.tables import rooms as room_rows
from fairdeal_server.features.accounts.players import GONE
from fairdeal_server.features.deals import secrecy
from fairdeal_server.features.races import rooms, rounds
from fairdeal_server.features.races.rounds import Round
from fairdeal_server.play.record import RACE, SET_ASIDE, FinishedGame, GameInfo, Result
from fairdeal_server.scoring.races import Entrant, Score, rule_on

# Why a racer stopped before their game had ended.
LEFT, CUT_SHORT = "left", "cut_short"


class Racer(NamedTuple):
    bot: bool
    stopped: str | None
    rank: int | None
    points: int | None


_has_place = and_(race_places.c.race_id == games.c.deal_id, race_places.c.player_id == games.c.player_id)
_OF_ROUND = (
    select(games.c.player_id)
    .select_from(games.join(players).outerjoin(race_places, _has_place))
    .where(games.c.deal_id == bindparam("race_id"), games.c.contest == RACE, players.c.deleted.is_(None))
)
_RACERS = _OF_ROUND.add_columns(players.c.bot, race_places.c.stopped, race_places.c.rank, race_places.c.points)
_RESULTS = _OF_ROUND.add_columns(
    games.c.id, games.c.set_aside, race_places.c.stopped, *(games.c[name] for name in Result._fields)
)
_with_winner = races.outerjoin(games, games.c.id == races.c.winning_game)


def racers(connection: Connection, race_id: int) -> dict[int, Racer]:
    """Returns a round's racers, by player id."""
    return {row[0]: Racer(*row[1:]) for row in connection.execute(_RACERS, {"race_id": race_id})}


def note_stopped(connection: Connection, race_id: int, player_ids: Collection[int], why: str) -> None:
    if player_ids:
        _add_rows(connection, race_id, [{"player_id": player_id} for player_id in player_ids])
        theirs = update(race_places).where(race_places.c.race_id == race_id, race_places.c.player_id.in_(player_ids))
        connection.execute(theirs.where(race_places.c.stopped.is_distinct_from(LEFT)).values(stopped=why))


def cut_short_by(connection: Connection, begun: Round) -> Sequence[str]:
    """Returns the names of those whose games of the round before were ended for this one to begin."""
    return connection.scalars(
        select(players.c.name)
        .select_from(race_places.join(races).join(players))
        .where(races.c.room_id == begun.room_id, races.c.round == begun.round - 1)
        .where(race_places.c.stopped == CUT_SHORT, players.c.deleted.is_(None))
        .order_by(players.c.name)
    ).all()


def were_cut_short(connection: Connection, player_id: int, room_ids: Collection[int]) -> set[tuple[int, int]]:
    """Returns the rooms and the rounds in which a rematch ended the player's game."""
    query = select(races.c.room_id, races.c.round).join_from(races, race_places).where(races.c.room_id.in_(room_ids))
    query = query.where(race_places.c.player_id == player_id, race_places.c.stopped == CUT_SHORT)
    return {(room_id, number) for room_id, number in connection.execute(query)}


def scores(connection: Connection, room_id: int) -> list[Score]:
    won = case((games.c.player_id == race_places.c.player_id, 1), else_=0)
    query = (
        select(players.c.name, players.c.bot, func.sum(race_places.c.points), func.sum(won), func.count())
        .select_from(_with_winner.join(race_places).join(players, players.c.id == race_places.c.player_id))
        .where(races.c.room_id == room_id, races.c.decided_by.is_not(None), ~players.c.banned)
        .where(race_places.c.points.is_not(None))
        .group_by(players.c.id)
    )
    return [Score(*row) for row in connection.execute(query)]


def settled_rounds(connection: Connection, room_id: int) -> list[rows.RaceRound]:
    is_winner = and_(players.c.id == games.c.player_id, players.c.deleted.is_(None))
    query = (
        select(races.c.round, races.c.winning_game, players.c.name, races.c.decided_by)
        .select_from(_with_winner.outerjoin(players, is_winner))
        .where(races.c.room_id == room_id, races.c.decided_by.is_not(None))
        .order_by(races.c.round)
    )
    return [
        rows.RaceRound(number, (name or GONE) if winning_game else None, decided_by)
        for number, winning_game, name, decided_by in connection.execute(query)
    ]


def count_results(connection: Connection, finished: Sequence[FinishedGame]) -> None:
    """Counts finished games. The first to win takes the round, and the last to finish ends it."""
    for info, result, _ in finished:
        changes.announce(connection, changes.own_rooms_subject(info.player_id))
        if result.status == "won":
            undecided = update(races).where(races.c.id == info.deal_id, races.c.winning_game.is_(None))
            connection.execute(undecided.values(winning_game=info.id))
    for race_id in {info.deal_id for info, _, _ in finished if info.deal_id}:
        if not rounds.still_racing(connection, race_id):
            _settle(connection, race_id)


def rule_again(connection: Connection, set_aside: GameInfo) -> None:
    """Decides a round again after one of its games was set aside. That game comes last, even if it had won."""
    its_round = select(games.c.deal_id).where(games.c.id == set_aside.id, games.c.contest == RACE)
    if not (race_id := connection.scalar(its_round)):
        return
    wins = select(games.c.id).where(games.c.deal_id == race_id, games.c.contest == RACE, games.c.status == "won")
    next_win = wins.where(games.c.set_aside.is_(None)).order_by(games.c.time_ms).limit(1).scalar_subquery()
    connection.execute(update(races).where(races.c.winning_game == set_aside.id).values(winning_game=next_win))
    changes.announce(connection, changes.own_rooms_subject(set_aside.player_id))
    if not rounds.still_racing(connection, race_id):
        _settle(connection, race_id)


def count_restored(connection: Connection, restored: Sequence[FinishedGame]) -> None:
    """Counts results that had been set aside. One that was its round's first win takes the round back."""
    for info, result, _ in restored:
        if result.status == "won" and info.deal_id and _came_before_first_win(connection, info.deal_id, result):
            its_round = update(races).where(races.c.id == info.deal_id)
            connection.execute(its_round.values(winning_game=info.id, decided_by=None))
    count_results(connection, restored)
    changes.announce(connection, changes.GAMES)  # another game may have been shown as won by its lead


def _came_before_first_win(connection: Connection, race_id: int, win: Result) -> bool:
    """Returns whether this win was quicker than the round's first.

    It isn't if the winner has been erased since, as what is decided stays so.
    """
    its_round = rounds.by_id(connection, race_id)
    if not its_round or not its_round.first_win:
        return True
    winning_ms = connection.scalar(select(games.c.time_ms).where(games.c.id == its_round.first_win))
    return winning_ms is not None and win.time_ms < winning_ms


def carry_on_without(connection: Connection, erased: Player) -> None:
    """Ends the rounds that wait only for this player."""
    for race_id in rounds.raced_by(connection, erased.id):
        if rounds.still_racing(connection, race_id) == {erased.id}:
            _settle(connection, race_id, without=erased.id)


def _settle(connection: Connection, race_id: int, without: int | None = None) -> None:
    if not (ended := rounds.by_id(connection, race_id)):
        return
    found = {row.id: row for row in connection.execute(_RESULTS, {"race_id": race_id}) if row.player_id != without}
    entrants = [Entrant(row.id, _result(row[-4:], row.set_aside), row.stopped == LEFT) for row in found.values()]
    ruling = rule_on(entrants, ended.first_win, ended.limit_ms)
    deciding = update(races).where(races.c.id == race_id)
    connection.execute(deciding.values(winning_game=ruling.winning_game, decided_by=ruling.decided_by))
    secrecy.set_secret(connection, deals.c.id == race_id, is_secret=False)
    is_leader = (games.c.id == (ruling.winning_game or 0)) & (games.c.status == "lost")
    connection.execute(update(games).where(games.c.deal_id == race_id, IS_ATTEMPT).values(won_by_lead=is_leader))
    connection.execute(delete(race_places).where(race_places.c.race_id == race_id))
    placed = [
        {"player_id": found[game].player_id, "stopped": found[game].stopped, "rank": rank, "points": points}
        for game, rank, points in ruling.places
    ]
    _add_rows(connection, race_id, placed)
    changes.announce(connection, changes.ROUND_ENDED)
    if ruling.winning_game in found:  # their game may have ended earlier, as a loss
        changes.announce(connection, changes.own_games_subject(found[ruling.winning_game].player_id))
    rooms.announce(connection, connection.scalars(select(room_rows.c.code).where(room_rows.c.id == ended.room_id)))


def _result(stored: Sequence[object], set_aside: str | None) -> Result:
    """Reads a stored result. A damaged row may not have been set aside yet, and must not keep the round from ending."""
    status, *figures = stored
    is_sound = set_aside is None and status in ("won", "lost") and all(isinstance(each, int) for each in figures)
    return Result._make(stored) if is_sound else SET_ASIDE


def _add_rows(connection: Connection, race_id: int, new: Sequence[Mapping[str, object]]) -> None:
    if new:
        adding = insert_if_new(connection, race_places, "player_id")
        connection.execute(adding, [{"race_id": race_id, **row} for row in new])
