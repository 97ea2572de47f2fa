"""Tvete's Grandfather: twenty piles, built down in suit, and a stock that is drawn once.

Piles start with one card and only ever take what fits, so each pile is always a single run.
"""

from fairdeal_rules.cards import DECK, KING, RANK, SUIT, Card, Pile, card_of, label
from fairdeal_rules.layout import Layout, next_home
from fairdeal_rules.moves import DRAW, EMPTY_PILE, FOUNDATION, WASTE, Move, moves_into_empty_pile, read_move, spell
from fairdeal_rules.variant import Variant

_PARENT = {card: card_of(RANK[card] + 1, SUIT[card]) if RANK[card] < KING else "" for card in DECK}
_PARENTS: dict[Card, Pile] = {card: (parent,) if parent else () for card, parent in _PARENT.items()}
_BASICS = (
    "Bring all 52 cards home to the four foundations, each suit from ace up to king.",
    "Twenty piles start with one card each, and build down in suit. A card or a whole run moves as one move, and "
    "anything may go into an empty pile. Cards go home one at a time.",
    "The other 32 cards are the stock. A draw turns one onto the waste, whose top card can be played. There is no "
    "redeal, and in a ranked game or a race a draw can't be undone.",
)


class Grandfather(Variant):
    name = "grandfather"
    title = "Tvete's Grandfather"
    how_to_play = (
        *_BASICS,
        "You may draw at any time. Every move, draw and undo counts one, so the skill is in what you leave in the "
        "waste. 84 moves is the floor. Par knows the order of the stock, and you don't.",
    )
    strategy: tuple[str, ...] = (
        "Don't play every card out of the waste. From there it goes home in one move; by way of a pile, in two.",
        "A high card under lower ones can wait in the waste: they will be gone before it is wanted.",
        "Lift a card out when it covers a lower one of its own suit, and keep empty piles for that.",
        "Send home all that can go. Moving a run from pile to pile costs a move, so do it only when you need the room.",
    )
    piles = 20
    pile_rows = 2
    has_stock = True
    spreads_waste = True
    points_step = 4  # as good and poor play lie only a few moves apart
    moves_runs = True
    parents = _PARENTS
    draws_freely = True  # otherwise only while there is no useful move

    def deal(self, cards: Pile) -> Layout:
        return Layout(tuple((card,) for card in cards[: self.piles]), stock=cards[self.piles :])

    def legal(self, position: Layout) -> list[str]:
        moves, into_empty_pile = _card_moves(position)
        if position.stock and (self.draws_freely or not moves):
            moves.append("draw")
        return moves + into_empty_pile

    def is_safe(self, card: Card, position: Layout) -> bool:
        return True

    def describe_parents(self, card: Card) -> str:
        return f"the {label(_PARENT[card])}"


class StrictGrandfather(Grandfather):
    name = "grandfather-strict"
    title = "Tvete's Grandfather, strict"
    how_to_play = (
        *_BASICS,
        "You may draw only while there is no useful move. Every move is useful except one from a pile into an empty "
        "pile. Every move, draw and undo counts one. Par knows the order of the stock, and you don't.",
    )
    strategy = (
        "Send home all that can go before you build: a card that goes straight there takes one move, not two.",
        "When the waste's card can go onto its parent or into an empty pile, prefer the parent and keep the room.",
    )
    par_is_a_feat = False
    points_step = 1
    draws_freely = False

    def explain_refusal(self, position: Layout, move: Move) -> str | None:
        if move == DRAW and position.stock and (useful := _card_moves(position)[0]):
            card = position.step(read_move(useful[0])).cards[0]
            return f"No draw while there is a useful move: {label(card)} can be played"
        return super().explain_refusal(position, move)


def _card_moves(position: Layout) -> tuple[list[str], list[str]]:
    """Returns the useful moves, and the others: those from a pile into an empty pile."""
    tableau, wanted = position.tableau, next_home(position.foundations)
    tops = {pile[-1]: index for index, pile in enumerate(tableau) if pile}
    has_empty_pile = len(tops) < len(tableau)
    useful: list[str] = []
    into_empty_pile: list[str] = []
    if position.waste:
        card = position.waste[-1]
        if card in wanted:
            useful.append(spell(WASTE, FOUNDATION))
        if (target := tops.get(_PARENT[card])) is not None:
            useful.append(spell(WASTE, target))
        if has_empty_pile:
            useful.append(spell(WASTE, EMPTY_PILE))
    for card, source in tops.items():
        run = tableau[source]
        if card in wanted:
            useful.append(spell(source, FOUNDATION))
        # Part of a run lies on its only parent, so just the whole run can move onto another card.
        if _PARENT[run[0]] in tops:
            useful.append(spell(source, tops[_PARENT[run[0]]], len(run)))
        if has_empty_pile:
            into_empty_pile += moves_into_empty_pile(source, len(run))
    return useful, into_empty_pile
