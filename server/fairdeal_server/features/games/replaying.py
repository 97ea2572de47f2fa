"""Turning what is stored back into a game, and telling when that can't be done."""

from collections.abc import Container, Iterator

from fairdeal_server.features.games.stored_logs import StoredGame
from fairdeal_server.play.game import ENDINGS, Ending, Game
from fairdeal_server.play.record import GameInfo, Result
from fairdeal_server.rules.moves import IllegalMove, UnreadableMove
from fairdeal_server.rules.variants import VARIANTS

ENTRIES_A_SLICE = 50


class Damaged(Exception):
    """A game can't be replayed. The message says why, for the organiser, and names no card."""


def dealt(info: GameInfo) -> Game:
    return Game.deal(VARIANTS[info.variant], info.cards, info.undo)


def damage_of_row(info: GameInfo, contests: Container[str]) -> str | None:
    is_known = info.contest in contests and info.deal_from in contests
    return info.damage or (None if is_known else "what is stored as its contest can't be read")


def replay_in_slices(stored: StoredGame, game: Game) -> Iterator[Game]:
    """Plays the entries that `game` lacks, and gives the game now and then. The last that it gives is the whole.

    Raises `Damaged`.
    """
    if stored.damage:
        raise Damaged(stored.damage)
    for count, entry in enumerate(stored.entries[game.entry_count - stored.skipped :]):
        if count and count % ENTRIES_A_SLICE == 0:
            yield game
        game = _after(game, entry)
    _check_result(stored.info.result, game)
    yield game


def needs_no_replay(stored: StoredGame) -> bool:
    """Whether its seals show that it is just as it was written."""
    progress, result = stored.sealed_progress, stored.info.result
    if stored.damage or not progress:
        return False
    return progress[:3] == result[:3] if result else not progress.is_final


def _after(game: Game, entry: str) -> Game:
    if entry in ENDINGS:
        has_no_first_move = game.is_over and not game.entry_count
        if has_no_first_move if entry == Ending.NO_FIRST_MOVE else not game.is_over:
            return game.end(Ending(entry))
        raise Damaged(f"entry {game.entry_count} of its log ends a game that couldn't end so")
    try:
        return game.play(entry)
    except UnreadableMove:
        raise Damaged(f"entry {game.entry_count} of its log can't be read") from None
    except IllegalMove:
        raise Damaged(f"entry {game.entry_count} of its log can't be played") from None


def _check_result(result: Result | None, game: Game) -> None:
    if result and not (game.is_over and result == Result.of(game, result.time_ms)):
        raise Damaged("its log doesn't lead to its stored result")
    if not result and game.is_over and game.entry_count:
        raise Damaged("its log has ended, but no result is stored")
