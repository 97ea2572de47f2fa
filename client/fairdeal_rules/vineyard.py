"""Vineyard: ten open piles, built down in alternating colours, one card at a time."""

from fairdeal_rules.cards import DECK, IS_RED, RANK, Card, Pile, rank_label
from fairdeal_rules.layout import Layout, next_home
from fairdeal_rules.moves import EMPTY_PILE, FOUNDATION, spell
from fairdeal_rules.variant import Variant

PILES = 10

_PARENTS = {
    card: tuple(other for other in DECK if RANK[other] == RANK[card] + 1 and IS_RED[other] != IS_RED[card])
    for card in DECK
}


class Vineyard(Variant):
    name = "vineyard"
    title = "Vineyard"
    how_to_play = (
        "Bring all 52 cards home to the four foundations, each suit from ace up to king.",
        "All cards lie face up in ten piles. Only a pile's top card moves, one card at a time: home, onto a card "
        "one rank higher and of the other colour, or into an empty pile.",
        "There is no stock and no redeal, so look before you move. An empty pile is worth a lot.",
        "Every move and every undo counts one. Auto plays home the cards that no other card can need.",
    )
    strategy = (
        "Guard your empty piles. Fill one only if you can see how to empty it again, or what it frees.",
        "Before your first move, find the aces and twos, and count what lies on them. Dig where it is shallow.",
        "A card that lies on a lower one of its own suit must move before either goes home. Plan a place for it.",
        "Runs don't move together, so a long one is hard to undo. Build on piles that hide no low card.",
    )
    has_stock = False
    moves_runs = False
    parents = _PARENTS

    def deal(self, cards: Pile) -> Layout:
        return Layout(tuple(cards[pile::PILES] for pile in range(PILES)))

    def legal(self, position: Layout) -> list[str]:
        tops = {pile[-1]: index for index, pile in enumerate(position.tableau) if pile}
        has_empty_pile = len(tops) < len(position.tableau)
        wanted = next_home(position.foundations)
        moves = []
        for card, source in tops.items():
            if card in wanted:
                moves.append(spell(source, FOUNDATION))
            for parent in _PARENTS[card]:
                if parent in tops:
                    moves.append(spell(source, tops[parent]))
            if has_empty_pile:
                moves.append(spell(source, EMPTY_PILE))
        return moves

    def is_safe(self, card: Card, position: Layout) -> bool:
        clubs, diamonds, hearts, spades = position.foundations
        other_colour = min(clubs, spades) if IS_RED[card] else min(diamonds, hearts)
        return RANK[card] <= 2 or other_colour >= RANK[card] - 1

    def describe_parents(self, card: Card) -> str:
        return f"a {'black' if IS_RED[card] else 'red'} {rank_label(RANK[card] + 1)}"
