import pytest

from fairdeal_rules.cards import DECK
from fairdeal_rules.moves import IllegalMove
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.game import Undo
from tests.support.positions import game_at

RANKED = Undo.NOT_PAST_A_NEW_CARD


def test_the_deal_goes_in_rows_and_only_the_last_card_of_each_pile_is_face_up():
    start = VARIANTS["klondike"].deal(DECK)
    assert start.tableau == tuple((DECK[index],) for index in (0, 7, 13, 18, 22, 25, 27))
    assert (start.face_down[:3], start.stock) == (((), (DECK[1],), (DECK[2], DECK[8])), DECK[28:])


def test_a_run_or_its_upper_part_is_one_move_and_an_uncovered_card_turns_up_for_free():
    game = game_at("klondike", "2C 3C / 9H 8S 7D | TS | 9D")
    assert game.legal == ["t1-t3x2", "t1-t2x3", "t3-t2"]
    moved = game.play("t1-t2x3")
    assert (moved.moves, moved.position.tableau[0], moved.position.face_down[0]) == (1, ("3C",), ("2C",))
    assert moved.play("undo").position == game.position


def test_only_a_king_or_its_run_starts_an_empty_pile():
    game = game_at("klondike", "2C / KH QS | ", waste="KD")
    assert game.legal == ["t1-ex2", "w-e", "draw"]
    with pytest.raises(IllegalMove, match="Only a king"):
        game.play("t1-e")


def test_a_draw_turns_the_waste_over_counts_one_and_makes_the_stock_known():
    game = game_at("klondike", "KH", stock="2C 3C 4C").replay(["draw"] * 3)
    again = game.play("draw")
    assert (again.moves, again.position.waste, again.position.stock) == (4, ("2C",), ("3C", "4C"))
    assert (game.position.is_stock_known, again.position.is_stock_known) == (False, True)
    assert again.play("undo").position == game.position


@pytest.mark.parametrize("move", ["t1-f", "auto", "draw"])
def test_in_a_ranked_game_nothing_is_undone_past_a_new_card(move):
    game = game_at("klondike", "5C / AH | 9D | TS", stock="2C", undo=RANKED).play("t2-t3")
    assert game.undoable
    with pytest.raises(IllegalMove, match="showed you a new card"):
        game.play(move).play("undo")


def test_in_a_ranked_game_a_card_that_comes_round_again_can_be_put_back():
    game = game_at("klondike", "KH", stock="2C 3C", undo=RANKED).replay(["draw"] * 2)
    assert game.replay(["draw", "draw", "undo", "undo"]).position == game.position
