from fairdeal_rules.cards import read_cards
from fairdeal_rules.layout import Layout
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.game import Game, Undo


def game_at(variant, piles, *, home=(0, 0, 0, 0), stock="", waste="", cells="", undo=Undo.FREE):
    """A game from a sketch: `piles` is like "8S 7H | 9D |", bottom to top. `home` is in the order C, D, H, S.

    A pile's cards before a `/` are face down.
    """
    rules, parts = VARIANTS[variant], [pile.rpartition("/") for pile in piles.split("|")]
    position = Layout(
        tuple(read_cards(face_up) for _, _, face_up in parts),
        home,
        read_cards(stock),
        read_cards(waste),
        cells=(*read_cards(cells), *[None] * rules.cells)[: rules.cells],
        face_down=tuple(read_cards(face_down) for face_down, _, _ in parts) if rules.has_face_down else (),
    )
    return Game(rules, undo, position, rules.legal(position))


def cards_in_play(position):
    piles = (*position.tableau, *position.face_down, position.stock, position.waste, position.cells)
    return [card for pile in piles for card in pile if card]
