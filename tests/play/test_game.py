import pytest

from fairdeal_rules.moves import IllegalMove
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.game import Ending, Game, Undo
from tests.support.lines import LINES
from tests.support.positions import game_at


@pytest.mark.parametrize(("variant", "number"), LINES)
def test_known_lines_win(variant, number):
    game = Game.deal(VARIANTS[variant], numbered_deal(number)).replay(LINES[variant, number])
    assert (game.status, game.moves, game.position.home) == ("won", len(LINES[variant, number]), 52)
    with pytest.raises(IllegalMove, match="over"):
        game.play("undo")


def test_an_undo_counts_and_takes_back_the_last_action_not_yet_taken_back():
    start = game_at("vineyard", "9D 7H | 8S | AC")
    first = start.play("t1-t2")
    game = first.replay(["t3-f", "undo"])
    assert (game.position, game.moves) == (first.position, 3)
    game = game.play("undo")
    assert (game.position, game.moves, game.version) == (start.position, 4, 4)
    with pytest.raises(IllegalMove, match="nothing to undo"):
        game.play("undo")


def test_auto_counts_each_card_and_is_undone_as_one():
    start = game_at("vineyard", "3C 2C AC | AD | KS")
    game = start.play("auto")
    assert (game.position.foundations, game.moves, game.version) == ((2, 1, 0, 0), 3, 1)
    with pytest.raises(IllegalMove, match="No card is safe"):
        game.play("auto")
    assert (game.play("undo").position, game.play("undo").moves) == (start.position, 4)


def test_in_practice_a_draw_can_be_undone():
    start = game_at("grandfather", "9H | 8H", stock="KD 2C")
    assert start.replay(["draw", "undo"]).position == start.position


def test_in_competition_a_draw_fixes_all_before_it():
    game = game_at("grandfather", "9H | 8H", stock="KD 2C", undo=Undo.NOT_PAST_A_NEW_CARD)
    game = game.replay(["t2-t1", "draw", "w-e", "undo"])
    with pytest.raises(IllegalMove, match="draw can't be taken back"):
        game.play("undo")


@pytest.mark.parametrize(("undo", "status"), [(Undo.FREE, "stuck"), (Undo.OFF, "lost")])
def test_a_blocked_game_is_stuck_while_it_can_be_undone(undo, status):
    game = game_at("vineyard", "KD 7H | 8S", undo=undo).play("t1-t2")
    assert (game.status, game.is_over) == (status, status == "lost")


def test_undo_can_be_turned_off():
    with pytest.raises(IllegalMove, match="turned off"):
        game_at("vineyard", "7H | 8S", undo=Undo.OFF).replay(["t1-t2", "undo"])


@pytest.mark.parametrize("ending", Ending)
def test_an_ending_is_a_final_loss_and_no_move(ending):
    game = game_at("vineyard", "7H | 8S").replay(["t1-t2", ending.value])
    assert (game.status, game.version, game.moves, game.legal, game.ending) == ("lost", 1, 1, [], ending)
