"""What the games have in common that build down in alternating colours."""

from fairdeal_rules.cards import DECK, IS_RED, RANK, Card, rank_label
from fairdeal_rules.layout import Layout
from fairdeal_rules.variant import Variant

PARENTS = {
    card: tuple(other for other in DECK if RANK[other] == RANK[card] + 1 and IS_RED[other] != IS_RED[card])
    for card in DECK
}


class AlternatingColours(Variant):
    parents = PARENTS

    def is_safe(self, card: Card, position: Layout) -> bool:
        clubs, diamonds, hearts, spades = position.foundations
        other_colour = min(clubs, spades) if IS_RED[card] else min(diamonds, hearts)
        return RANK[card] <= 2 or other_colour >= RANK[card] - 1

    def describe_parents(self, card: Card) -> str:
        return f"a {'black' if IS_RED[card] else 'red'} {rank_label(RANK[card] + 1)}"
