"""What each lesson tells a newcomer is checked against the rules and the solver."""

import pytest

from fairdeal_rules.cards import DECK, RANK, SUIT
from fairdeal_rules.moves import WASTE, read_move
from fairdeal_server.play.lessons import GRANDFATHER, LESSONS, VINEYARD
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.solving import solve
from tests.support.positions import cards_in_play


def solved(game):
    return solve(game.variant, game.position, Budget(positions=100_000), par=True)


def fewest_moves(game):
    solution = solved(game)
    assert solution.proven
    return game.moves + len(solution.line)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_is_a_whole_deck_and_ends_in_a_win(lesson):
    start = lesson.start
    home = [card for card in DECK if RANK[card] <= start.foundations[SUIT[card]]]
    assert sorted([*home, *cards_in_play(start)]) == sorted(DECK)
    assert len(start.tableau) == len(lesson.games[0].variant.deal(DECK).tableau)
    assert lesson.games[-1].status == "won"
    for game, step in zip(lesson.games, lesson.steps, strict=False):
        assert step.move in ("undo", "auto", *game.legal)
        assert set(step.mistakes) <= set(game.legal)


def test_the_king_in_the_empty_pile_loses_and_the_nine_wins():
    choice = VINEYARD.games[2]
    king, nine = choice.play("t5-e"), choice.play("t4-e")
    assert (king.position.tableau[1], king.legal, solved(king).verdict) == (("KS",), [], "unwinnable")
    assert (nine.position.tableau[1], solved(nine).verdict) == (("9D",), "winnable")
    assert VINEYARD.games[7].position.tableau[1] == ()  # the pile came back


def test_the_grandfather_lesson_is_the_shortest_win_and_each_needless_lift_costs_a_move():
    best = GRANDFATHER.games[-1].moves
    assert fewest_moves(GRANDFATHER.games[0]) == best
    for index in (2, 3):
        game = GRANDFATHER.games[index]
        lifts = [move for move in game.legal if read_move(move).source == WASTE]
        assert set(lifts) == set(GRANDFATHER.steps[index].mistakes)
        assert {fewest_moves(game.play(move)) for move in lifts} == {best + 1}


def test_the_nine_that_covers_its_seven_cannot_stay_in_the_waste():
    left = GRANDFATHER.games[4].replay(["draw", "draw", "auto"])
    assert (left.position.waste[-1], "7C" in left.position.waste, left.can_auto) == ("9C", True, False)
