"""Brings back a game that was set aside, once its record is sound and this release can replay it."""

from msgspec import structs
from sqlalchemy import Connection, update

from fairdeal_server.core.hooks import Hooks
from fairdeal_server.db import changes
from fairdeal_server.db.tables import games
from fairdeal_server.features.games import entries, set_aside, stored_games
from fairdeal_server.features.games.replaying import Unplayable, damage_of, replayed
from fairdeal_server.features.games.stored_logs import StoredGame
from fairdeal_server.play.game import Ending
from fairdeal_server.play.record import SET_ASIDE, FinishedGame, GameInfo, Result


def as_it_was(connection: Connection, game_id: int) -> tuple[StoredGame, Result] | None:
    """Returns the game as it was before it was set aside, and how far it had come.

    None unless it is sound and replays.
    """
    if not (stored := stored_games.load_ignoring_set_aside(connection, game_id)):
        return None
    if stored.info.result == SET_ASIDE and not stored.ending:
        # It was in play, and was given this result only to get it out of the way.
        stored = stored._replace(info=structs.replace(stored.info, result=None))
    if damage_of(stored):
        return None
    try:
        game = replayed(stored)
    except Unplayable:
        return None
    return stored, Result.of(game, stored.times_ms[-1] if stored.entries else 0)


def restore(connection: Connection, hooks: Hooks, game_id: int, now: int) -> bool:
    """Makes the game count again, wherever it did. False if it isn't set aside, or still can't be replayed.

    A game that was in play can be played on, unless its contest is over by now. Then it ends as if time had run out.
    """
    marked = stored_games.infos(connection, [game_id]).get(game_id)
    if not marked or not marked.is_set_aside or not (found := as_it_was(connection, game_id)):
        return False
    stored, so_far = found
    info, actions = stored.info, len(stored.entries)
    # Whatever is left of it on a board goes first, or it would be counted twice.
    hooks.game_set_aside.run(connection, marked)
    result_columns = info.result._asdict() if info.result else dict.fromkeys(Result._fields)
    connection.execute(
        update(games).where(games.c.id == game_id).values(set_aside=None, set_aside_ms=None, **result_columns)
    )
    if not info.result and _is_too_late(info, now):
        last = entries.ending_of(stored, so_far, Ending.TIMEOUT, now)
        entries.add_last(connection, [last])
        info, actions = structs.replace(info, result=last.result), actions + 1
    hooks.game_restored.run(connection, info)
    if info.result:
        hooks.result_restored[info.contest].run(connection, [FinishedGame(info, info.result, actions)])
    if info.voided:
        hooks.result_voided[info.contest].run(connection, info)
    changes.announce(connection, set_aside.SUBJECT, changes.player_subject(info.player_id), *entries.subjects(info))
    return True


def _is_too_late(info: GameInfo, now: int) -> bool:
    """Returns whether a game's contest is over.

    A round or a challenge ends early once nobody is left to play, and then its deal is no longer secret.
    """
    return info.closes_ms is not None and (info.closes_ms <= now or not info.is_secret)
