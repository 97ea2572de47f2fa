"""What a game's view says of safe cards, against what `auto` then does."""

import random

import pytest

from fairdeal_rules.cards import DECK, RANK, SUIT
from fairdeal_rules.layout import Layout
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.auto_finish import auto_wins
from fairdeal_server.play.game import Game, Undo


def endgame(variant, chance):
    """A few cards in rough order, which lie in the waste too where there is one."""
    home = tuple(chance.randint(9, 12) for _ in range(4))
    cards = sorted((card for card in DECK if RANK[card] > home[SUIT[card]]), key=lambda c: chance.gauss(-RANK[c], 1))
    if variant.has_stock:
        position = Layout(tuple((card,) for card in cards[::3]), home, waste=(*cards[1::3], *cards[2::3]))
    else:
        position = Layout(tuple(tuple(cards[pile::3]) for pile in range(3)), home)
    return Game(variant, Undo.FREE, position, variant.legal(position))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_auto_wins_exactly_when_it_is_said_to(variant):
    chance, outcomes = random.Random(1), set()
    for _ in range(1500):
        game = endgame(variant, chance)
        wins = game.can_auto and game.play("auto").status == "won"
        assert auto_wins(variant, game.position) == wins, game.position
        assert bool(variant.safe_moves(game.position, game.legal)) == game.can_auto
        outcomes.add(wins)
    assert outcomes == {True, False}


def test_a_stock_is_never_looked_into():
    for stock in ("KS", "KH"), ("KH", "KS"):
        assert not auto_wins(VARIANTS["grandfather"], Layout((("KD",),), (13, 12, 12, 12), stock))


def test_a_card_that_another_may_need_can_go_home_but_is_not_safe():
    vineyard, position = VARIANTS["vineyard"], Layout((("3H",), ("2C",), ("AS",)), (1, 0, 2, 0))
    legal = vineyard.legal(position)
    assert "t1-f" in legal
    assert vineyard.safe_moves(position, legal) == ["t2-f", "t3-f"]
