"""What the message line says about a game in play."""

from textual.content import Content

from fairdeal_client.tui.capabilities import Capabilities
from fairdeal_client.tui.table.moves import (
    EMPTY_PILE,
    FREE_CELL,
    HOME,
    card_move,
    describe,
    keys_for,
    name_run,
    pile_at,
    spot_keys,
)
from fairdeal_client.tui.table.pick import Pick
from fairdeal_client.wording import dotted
from fairdeal_protocol.replies import Game, Hint


def advice(capabilities: Capabilities, game: Game, pick: Pick | None) -> Content:
    way_out = "z takes back a move, x accepts the loss." if game.can_undo else "x accepts the loss."
    if game.status == "stuck":
        return Content.styled(f"No moves left. {way_out}", "bold $warning")
    if pick:
        return _about_pick(capabilities, game, pick)
    if game.dead_end:
        return Content.styled(f"Dead end: cards can only go to and fro. {way_out}", "bold $warning")
    if game.version == 0:
        return Content.styled("Press a pile's key, then where its card goes. Twice sends it home.", "$muted")
    return Content()


def hint_words(capabilities: Capabilities, game: Game, hint: Hint) -> str:
    if hint.verdict == "unwinnable":
        return _no_win(game)
    if hint.move is None:
        return "The solver found no answer in time."
    keys = keys_for(game, hint.move).split()
    move = card_move(hint.move)
    if move and move.target.startswith((EMPTY_PILE, "t")) and not pile_at(game, move.target):
        keys[1:1] = ["↓"] * (Pick.lift(game, move.source).length - move.length)
    reason = f" It {capabilities.suits_in(hint.reason)}." if hint.reason else ""
    return f"Hint: {describe(capabilities, game, hint.move)}.{reason} Keys: {' '.join(keys)}"


def _no_win(game: Game) -> str:
    if not game.can_undo:
        return f"This {'position' if game.par or game.moves else 'deal'} can't be won. n starts another deal."
    if game.par:  # only a deal with a par is known to have a win
        return "This position can't be won. Take back moves with z, and ask again."
    return "This position can't be won. z may help, unless the deal has no win. n starts another."


def _about_pick(capabilities: Capabilities, game: Game, pick: Pick) -> Content:
    targets = dict.fromkeys(move.target for move in pick.moves)
    keys = spot_keys(game)
    piles = " or ".join(keys.get(target, "?") for target in targets if target not in (HOME, EMPTY_PILE, FREE_CELL))
    options = dotted(
        "f home" if HOME in targets else None,
        f"pile {piles}" if piles else None,
        "c a cell" if FREE_CELL in targets else None,
        "any empty pile" if EMPTY_PILE in targets else None,
    )
    run = name_run(capabilities, pile_at(game, pick.source)[-pick.length :])
    rest = dotted("↑↓ more or fewer" if pick.can_split else None, "esc drops it")
    return Content.assemble(
        (run, "bold $accent"), f" → {options}" if options else " has no move", (f" · {rest}", "$muted")
    )
