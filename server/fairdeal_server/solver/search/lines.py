"""Checks and measures lines of play, by the rules alone."""

from fairdeal_rules.cards import DECK
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import IllegalMove
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.answers import Line


def check_win(variant: Variant, position: Layout, line: Line) -> None:
    """Raises `IllegalMove` unless the line is legal and wins."""
    for text in line:
        position = position.after(variant.accept(text, position, variant.legal(position)))
    if position.home != len(DECK):
        raise IllegalMove("The line ends before the game is won")


def floor(position: Layout) -> int:
    """Returns the moves that every win makes: one for each card to go home, and one for each draw."""
    return len(DECK) - position.home + len(position.stock)


def detours(position: Layout, line: Line) -> int:
    """Returns the moves of a winning line beyond the floor."""
    return len(line) - floor(position)
