"""The organiser's operations on ranked results."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs
from sqlalchemy import ColumnElement, Connection, Select, func, select, union, update

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import changes
from fairdeal_server.db.tables import evidence, games, players, results
from fairdeal_server.features.accounts import moderation
from fairdeal_server.features.games import stored_games
from fairdeal_server.scoring import plausibility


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
    flag: str | None  # a few words; several flags are joined by "; "
    voided: bool
    reason: str | None = None  # the flags in sentences and figures, which help with no deal
    spoiler: str | None = None  # more of the reason. It names moves, so it is as secret as this game's review


_HAS_RESULT = (games.c.ranked, games.c.status.is_not(None), games.c.set_aside.is_(None), players.c.deleted.is_(None))
# A result that stands on no daily board has its contest's name where the others have their date.
_LISTED = (
    select(
        func.coalesce(results.c.period, games.c.contest),
        games.c.variant,
        games.c.id,
        players.c.name,
        players.c.banned,
        games.c.status,
        games.c.moves,
        games.c.par,
        games.c.time_ms,
        results.c.flag,
        games.c.voided.is_not(None),
        evidence.c.reason,
        evidence.c.spoiler,
        evidence.c.flag.label("weighed_flag"),
    )
    .join_from(games, players)
    .outerjoin(results, results.c.game_id == games.c.id)
    .outerjoin(evidence, evidence.c.game_id == games.c.id)
    .where(*_HAS_RESULT)
)


def flagged_or_voided(connection: Connection) -> list[ListedResult]:
    """Returns the results that are flagged or voided, oldest first.

    Each kind is asked for apart, as it has an index of its own.
    """
    marks = (results.c.flag, evidence.c.flag, games.c.voided)
    return sorted({result for mark in marks for result in _listed(connection, mark.is_not(None))})


def marked_ids() -> Select[int]:
    """Returns a query for the games of `flagged_or_voided`, newest first."""
    marked = union(
        select(results.c.game_id).where(results.c.flag.is_not(None)),
        select(evidence.c.game_id).where(evidence.c.flag.is_not(None)),
        select(games.c.id).where(games.c.voided.is_not(None)),
    )
    return select(games.c.id).join(players).where(games.c.id.in_(marked), *_HAS_RESULT).order_by(games.c.id.desc())


def of_player(connection: Connection, typed_name: str) -> list[ListedResult]:
    return sorted(_listed(connection, games.c.player_id == moderation.find(connection, typed_name).id))


def of_games(connection: Connection, game_ids: Sequence[int]) -> list[ListedResult]:
    """Returns the results of these games in the order given, without the games that have no ranked result."""
    found = {result.game: result for result in _listed(connection, games.c.id.in_(game_ids))}
    return [found[game_id] for game_id in game_ids if game_id in found]


def set_voided(connection: Connection, actor: Actor, hooks: Hooks, game_id: int, voided: bool) -> ListedResult:
    """Returns the result as it was. Its contest sees to the rest."""
    if not (info := stored_games.infos(connection, [game_id]).get(game_id)):
        message = f"There is no game {game_id}. `fairdeal-server results list NAME` shows a player's"
        raise Refusal(ErrorCode.NOT_FOUND, message)
    if not (before := _listed(connection, games.c.id == game_id)):
        if info.is_set_aside:
            why = "is set aside"
        elif info.ranked:
            why = "isn't finished"
        else:
            why = "isn't a ranked game"
        raise Refusal(ErrorCode.FORBIDDEN, f"Game {game_id} {why}, so it stands on no board")
    connection.execute(update(games).where(games.c.id == game_id).values(voided=voided or None))
    hooks.result_voided[info.contest].run(connection, structs.replace(info, voided=voided))
    changes.announce(connection, changes.own_games_subject(info.player_id), changes.GAMES)
    if (was := before[0]).voided != voided:
        action = "voided a result of" if voided else "restored a result of"
        record(connection, actor, action, f"game {game_id}, {was.variant}, {was.date}", player_id=info.player_id)
    return was


def _listed(connection: Connection, *conditions: ColumnElement[bool]) -> list[ListedResult]:
    rows = connection.execute(_LISTED.where(*conditions))
    return [_with_both_flags(ListedResult(*row[:-1]), row.weighed_flag) for row in rows]


def _with_both_flags(result: ListedResult, weighed_flag: str | None) -> ListedResult:
    """Joins a result's two flags.

    One flag is given as a game ends, and the other once it has been weighed with the player's others.
    """
    reasons = (plausibility.reason_for(result.flag, result.time_ms), result.reason)
    return result._replace(
        flag="; ".join(filter(None, (result.flag, weighed_flag))) or None,
        reason=" ".join(filter(None, reasons)) or None,
    )
