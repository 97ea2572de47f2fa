from fairdeal_rules.cards import read_cards
from fairdeal_rules.layout import Layout
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.game import Game, Undo


def game_at(variant, piles, *, home=(0, 0, 0, 0), stock="", waste="", undo=Undo.FREE):
    """A game from a sketch: `piles` is like "8S 7H | 9D |", bottom to top. `home` is in the order C, D, H, S."""
    position = Layout(tuple(map(read_cards, piles.split("|"))), home, read_cards(stock), read_cards(waste))
    return Game(VARIANTS[variant], undo, position, VARIANTS[variant].legal(position))
