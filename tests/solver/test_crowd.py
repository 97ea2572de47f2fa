import pytest

from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver.answers import BANDS
from fairdeal_server.solver.catalogue import entries, lookup
from fairdeal_server.solver.games.levels_by_wins import difficulty_of, win_rate_within
from fairdeal_server.solver.games.vineyard import crowd_kernels as player
from fairdeal_server.solver.games.vineyard.crowd import CROWD, TASTES, draw_crowd, outcomes
from tests.solver.small import distances, small_position

VINEYARD = VARIANTS["vineyard"]


def share_won(numbers, crowd):
    games = [won for number in numbers for won in outcomes(VINEYARD, VINEYARD.deal(numbered_deal(number)), crowd)]
    return sum(games) / len(games)


def test_a_player_who_can_see_to_the_end_wins_just_the_games_that_can_be_won():
    starts = [small_position(VINEYARD, seed, cards=8) for seed in range(40)]
    winnable = [distances(VINEYARD, start)[start.with_sorted_piles()] is not None for start in starts]
    assert [next(outcomes(VINEYARD, start)) for start in starts] == winnable
    assert set(winnable) == {True, False}


def test_nobody_wins_a_deal_that_cannot_be_won():
    assert share_won((1, 2), CROWD) == 0


def test_players_who_see_further_win_more():
    numbers = [entry.number for entry in entries("vineyard", "medium")[:20]]
    near, far = (draw_crowd("test", 5, TASTES | {player.SIGHT: (sight, sight)}) for sight in (10, 300))
    assert share_won(numbers, near) + 0.3 < share_won(numbers, far)


@pytest.mark.parametrize("level", BANDS)
def test_another_crowd_finds_the_catalogue_as_hard_as_it_says(level):
    numbers = [entry.number for entry in entries("vineyard", level)[:30]]
    assert int(100 * share_won(numbers, draw_crowd("others", 20))) in BANDS[level]


def test_screening_gives_the_whole_crowds_rate_or_nothing():
    start, win_rate = VINEYARD.deal(numbered_deal(3)), lookup("vineyard", 3).win_rate
    assert win_rate_within(outcomes(VINEYARD, start), range(10, 101)) == win_rate
    assert win_rate_within(outcomes(VINEYARD, start), range(win_rate)) is None


def test_every_rate_has_a_label():
    labels = {rate: difficulty_of(rate) for rate in (0, 29, 30, 59, 60, 100)}
    assert labels == {0: "hard", 29: "hard", 30: "medium", 59: "medium", 60: "easy", 100: "easy"}
