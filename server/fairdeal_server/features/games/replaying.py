"""Turning what is stored back into a game, and telling why when that can't be done.

There are two reasons, and they must not be confused. A record is *damaged* if it shows that by itself, with no help
from the rules: a seal is broken, or the result isn't the one in the log. A record that only the rules refuse is
*unplayable*. The rules may be what is wrong then, so nothing is concluded about the game.
"""

from collections.abc import Iterator

from fairdeal_rules.moves import IllegalMove, UnreadableMove
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.features.games.stored_logs import StoredGame
from fairdeal_server.play.game import ENDINGS, Ending, Game
from fairdeal_server.play.record import PRACTICE, GameInfo, Result

ENTRIES_A_SLICE = 50


class Unplayable(Exception):
    """This release's rules can't replay a game. The message says why, for the organiser, and names no card."""


def damage_of(stored: StoredGame) -> str | None:
    """Returns what is wrong with the record itself, if anything. The rules aren't asked."""
    if damage := stored.info.damage or stored.damage:
        return damage
    progress, result = stored.sealed_progress, stored.info.result
    if progress and result and progress._replace(time_ms=result.time_ms) != result:
        return "its log doesn't lead to its stored result"
    if progress and progress.is_final and not result:
        return "its log has ended, but no result is stored"
    return None


def dealt(info: GameInfo) -> Game:
    """Returns the game before its first move. Raises `Unplayable`."""
    if info.variant not in VARIANTS:
        raise Unplayable("this release doesn't have its variant")
    try:
        game = Game.deal(VARIANTS[info.variant], info.cards, info.undo)
    except Exception as error:
        raise Unplayable(f"the rules fail on its deal ({type(error).__name__})") from error
    is_known_to_be_winnable = info.par is not None or info.deal_from != PRACTICE
    if game.is_over and is_known_to_be_winnable:
        raise Unplayable("the rules find no first move, though its deal can be won")
    return game


def replay_in_slices(stored: StoredGame, game: Game) -> Iterator[Game]:
    """Plays the entries that `game` lacks, and gives the game now and then. The last that it gives is the whole.

    Raises `Unplayable`. It doesn't look for damage, so ask `damage_of` first.
    """
    for count, entry in enumerate(stored.entries[game.entry_count - stored.skipped :]):
        if count and count % ENTRIES_A_SLICE == 0:
            yield game
        game = _after(game, entry)
    _check_result(stored.info.result, game)
    yield game


def replayed(stored: StoredGame) -> Game:
    """Returns the game after its whole log, in one go. Raises `Unplayable`."""
    *_, game = replay_in_slices(stored, dealt(stored.info))
    return game


def _after(game: Game, entry: str) -> Game:
    if entry in ENDINGS:
        has_no_first_move = game.is_over and not game.entry_count
        if has_no_first_move if entry == Ending.NO_FIRST_MOVE else not game.is_over:
            return game.end(Ending(entry))
        raise Unplayable(f"entry {game.entry_count} of its log ends a game that couldn't end so")
    try:
        return game.play(entry)
    except UnreadableMove:
        raise Unplayable(f"entry {game.entry_count} of its log can't be read") from None
    except IllegalMove:
        raise Unplayable(f"entry {game.entry_count} of its log can't be played") from None
    except Exception as error:
        raise Unplayable(f"the rules fail on entry {game.entry_count} of its log ({type(error).__name__})") from error


def _check_result(result: Result | None, game: Game) -> None:
    if result and not (game.is_over and result == Result.of(game, result.time_ms)):
        raise Unplayable("its log doesn't lead to its stored result")
    if not result and game.is_over and game.entry_count:
        raise Unplayable("its log has ended, but no result is stored")
