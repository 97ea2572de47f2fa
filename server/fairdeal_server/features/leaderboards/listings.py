"""What the organiser looks through: players, doubtful results, and totals."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, func, select

from fairdeal_server.db.ranking import League
from fairdeal_server.db.tables import dailies, games, players, results


class ListedPlayer(NamedTuple):
    name: str
    bot: bool
    banned: bool
    joined_ms: int
    games: int
    last_game_ms: int | None


class ListedResult(NamedTuple):
    date: str
    variant: str
    game: int
    name: str
    banned: bool
    status: str
    moves: int
    par: int
    time_ms: int
    flag: str | None
    voided: bool


class Totals(NamedTuple):
    players: int
    bots: int
    banned: int
    games: int
    unfinished: int
    flagged: int  # and still on a board


_RESULTS = (
    select(
        *(results.c.period, results.c.variant, results.c.game_id, players.c.name, players.c.banned),
        *(games.c.status, games.c.moves, games.c.par, games.c.time_ms, results.c.flag, results.c.voided),
    )
    .join(players, players.c.id == results.c.player_id)
    .join(games, games.c.id == results.c.game_id)
)
_IS_FLAGGED = results.c.flag.is_not(None)


def players_matching(connection: Connection, part_of_name_key: str) -> list[ListedPlayer]:
    """In the order of joining."""
    played = (
        select(total).where(games.c.player_id == players.c.id).scalar_subquery()
        for total in (func.count(), func.max(games.c.started_ms))
    )
    query = select(players.c.name, players.c.bot, players.c.banned, players.c.joined_ms, *played)
    query = query.where(players.c.name_key.contains(part_of_name_key, autoescape=True)).order_by(players.c.id)
    return [ListedPlayer(*row) for row in connection.execute(query)]


def flagged_or_voided(connection: Connection) -> list[ListedResult]:
    """Oldest first. Asked apart, as each kind has an index of its own."""
    voided = _results(connection, results.c.league == League.UNLISTED.value, results.c.voided)
    return sorted({*_results(connection, _IS_FLAGGED), *voided})


def results_of_player(connection: Connection, player_id: int) -> list[ListedResult]:
    return sorted(_results(connection, results.c.player_id == player_id))


def totals(connection: Connection) -> Totals:
    def count(table: Table, *conditions: ColumnElement[bool]) -> int:
        return connection.execute(select(func.count()).select_from(table).where(*conditions)).scalar_one()

    return Totals(
        players=count(players),
        bots=count(players, players.c.bot),
        banned=count(players, players.c.banned),
        games=count(games),
        unfinished=count(games, games.c.status.is_(None)),
        flagged=count(results, _IS_FLAGGED, results.c.league != League.UNLISTED.value),
    )


def last_prepared_date(connection: Connection) -> str | None:
    date: str | None = connection.scalar(select(func.max(dailies.c.date)))
    return date


def _results(connection: Connection, *conditions: ColumnElement[bool]) -> list[ListedResult]:
    return [ListedResult(*row) for row in connection.execute(_RESULTS.where(*conditions))]
