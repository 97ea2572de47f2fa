import random

import pytest
from msgspec import structs

from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import read_move
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver.catalogue import lookup
from fairdeal_server.solver.games.grandfather.careful import careful_line, outlook
from fairdeal_server.solver.games.grandfather.careful_kernels import STUCK
from tests.solver.small import after_line, distances, small_position

FREE = VARIANTS["grandfather"]
both_games = pytest.mark.parametrize("name", ["grandfather", "grandfather-strict"])


@both_games
def test_the_order_of_the_stock_changes_no_choice(name):
    variant, chance = VARIANTS[name], random.Random(1)
    position = variant.deal(numbered_deal(7))
    while position.stock:
        other = structs.replace(position, stock=tuple(chance.sample(position.stock, len(position.stock))))
        real, shuffled = outlook(variant, position, 5, 16), outlook(variant, other, 5, 16)
        assert list(real.needed) == variant.legal(position)
        assert [real.after(move) for move in real.needed] == [shuffled.after(move) for move in real.needed]
        assert real.best == shuffled.best
        position = position.after(read_move(real.best))


@both_games
def test_it_wins_within_a_few_moves_of_par(name):
    variant, over_par = VARIANTS[name], []
    for number in range(1, 7):
        start = variant.deal(numbered_deal(number))
        line = careful_line(variant, start, shuffles=64)
        assert after_line(variant, start, line).home == 52
        over_par.append(len(line) - lookup(name, number).par)
    assert min(over_par) >= 0
    assert sum(over_par) <= 3 * len(over_par)


@both_games
def test_with_one_card_unseen_it_never_expects_less_than_the_fewest_and_mostly_just_that(name):
    variant, exact, judged = VARIANTS[name], 0, 0
    for seed in range(40):
        start = small_position(variant, seed, cards=8)
        start = structs.replace(start, stock=start.stock[:1], waste=start.waste + start.stock[1:])
        fewest, view = distances(variant, start), outlook(variant, start, shuffles=2)
        for move in view.needed:
            truth, expected = fewest[start.after(read_move(move)).with_sorted_piles()], view.after(move)
            assert expected.mean >= (STUCK if truth is None else truth)
            assert expected.error == 0
            judged += truth is not None
            exact += expected.mean == truth
    assert exact >= 0.9 * judged > 20


def test_burying_a_card_that_could_go_home_costs_and_more_reshuffles_are_surer():
    position = Layout(((), (), ()), (9, 11, 11, 13), stock=("KC", "QC", "JC", "KD", "QD", "KH", "QH"), waste=("TC",))
    few, many = outlook(FREE, position, shuffles=50), outlook(FREE, position, shuffles=800)
    assert many.best == "w-f"
    assert many.cost("w-f") == (0, 0)
    assert many.cost("draw").mean > 3 * many.cost("draw").error > 0
    assert many.after("draw").error < few.after("draw").error / 2


def test_a_game_that_is_lost_has_no_line():
    assert careful_line(FREE, Layout((("KC",),), (10, 13, 13, 11), waste=("JC", "QS", "QC", "KS"))) is None
