"""The organiser's operations on ranked results."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db.ranking import League
from fairdeal_server.db.tables import games, players, results
from fairdeal_server.features.accounts import moderation
from fairdeal_server.features.accounts.players import by_id
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.leaderboards.results import RANKED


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


_LISTED = (
    select(
        *(results.c.period, results.c.variant, results.c.game_id, players.c.name, players.c.banned),
        *(games.c.status, games.c.moves, games.c.par, games.c.time_ms, results.c.flag, results.c.voided),
    )
    .join(players, players.c.id == results.c.player_id)
    .join(games, games.c.id == results.c.game_id)
)


def flagged_or_voided(connection: Connection) -> list[ListedResult]:
    """Oldest first. Asked apart, as each kind has an index of its own."""
    voided = _listed(connection, results.c.league == League.UNLISTED.value, results.c.voided)
    return sorted({*_listed(connection, results.c.flag.is_not(None)), *voided})


def of_player(connection: Connection, typed_name: str) -> list[ListedResult]:
    return sorted(_listed(connection, results.c.player_id == moderation.find(connection, typed_name).id))


def set_voided(connection: Connection, hooks: Hooks, game_id: int, voided: bool) -> ListedResult:
    """Gives the result as it was."""
    if not (info := stored_games.infos(connection, [game_id]).get(game_id)):
        message = f"There is no game {game_id}. `fairdeal-server results list NAME` shows a player's"
        raise Refusal(ErrorCode.NOT_FOUND, message)
    row = connection.execute(select(results).where(results.c.game_id == game_id)).mappings().first()
    if not (row and (owner := by_id(connection, info.player_id))):
        why = "isn't finished" if info.ranked else "isn't a ranked game"
        raise Refusal(ErrorCode.FORBIDDEN, f"Game {game_id} {why}, so it stands on no board")
    (before,) = _listed(connection, results.c.game_id == game_id)
    league = League.of(bot=owner.bot, hidden=voided or owner.banned)
    RANKED.replace(connection, [row], [{**row, "voided": voided, "league": league.value}])
    hooks.result_voided[info.contest].run(connection, info)
    return before


def _listed(connection: Connection, *conditions: ColumnElement[bool]) -> list[ListedResult]:
    return [ListedResult(*row) for row in connection.execute(_LISTED.where(*conditions))]
