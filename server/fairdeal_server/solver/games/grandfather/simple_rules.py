"""Ways to play Tvete's Grandfather without a thought. A good daily is one on which they all do poorly.

Each takes the first available of: a card home; the waste's card, if its rule says to lift it; a draw. Once the stock is
gone, it digs: the waste's card onto its parent, or into an empty pile, or else a whole pile onto its parent.
"""

from collections.abc import Callable

from fairdeal_rules.cards import DECK, RANK, SUIT
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import DRAW, EMPTY_PILE, WASTE, Move, read_move
from fairdeal_rules.variant import Variant

Rule = Callable[[Layout], bool]  # whether to lift the waste's top card before drawing


def draw_everything(position: Layout) -> bool:
    return False


def play_every_card(position: Layout) -> bool:
    return True


def lift_what_covers_its_suit(position: Layout) -> bool:
    *under, top = position.waste
    return any(SUIT[card] == SUIT[top] and RANK[card] < RANK[top] for card in under)


def lift_what_has_a_parent(position: Layout) -> bool:
    top = position.waste[-1]
    return any(pile and (SUIT[pile[-1]], RANK[pile[-1]]) == (SUIT[top], RANK[top] + 1) for pile in position.tableau)


def lift_low_cards(position: Layout) -> bool:
    return RANK[position.waste[-1]] <= 7


SIMPLE_RULES = (draw_everything, lift_what_covers_its_suit, lift_low_cards, lift_what_has_a_parent, play_every_card)


def moves_by(rule: Rule, variant: Variant, position: Layout) -> int | None:
    """Returns how many moves the rule takes to win, or None if it gets stuck."""
    moves = 0
    while position.home < len(DECK):
        move = _next_move(rule, variant, position)
        if move is None:
            return None
        position, moves = position.after(move), moves + 1
    return moves


def _next_move(rule: Rule, variant: Variant, position: Layout) -> Move | None:
    legal = variant.legal(position)
    if home := variant.safe_move(position, legal):
        return home
    if position.waste and (not position.stock or rule(position)):
        # The rules list the waste's moves first, onto its parent before into an empty pile.
        for move in map(read_move, legal):
            if move != DRAW and (move.source == WASTE or move.target != EMPTY_PILE):
                return move
    return DRAW if position.stock else None
