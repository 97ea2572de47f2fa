import pytest

from fairdeal_server.play.record import Result
from fairdeal_server.scoring.divisions import division_at
from fairdeal_server.scoring.order import score, shared_ranks
from fairdeal_server.scoring.points import points
from fairdeal_server.scoring.seasons import month_of, week_of


def test_wins_by_moves_then_time_and_losses_by_cards_home_then_moves():
    best_first = [
        Result("won", 70, 52, 90_000_000),
        Result("won", 71, 52, 5),
        Result("won", 71, 52, 6),
        Result("won", 50_000, 52, 1),
        Result("lost", 900, 51, 9),
        Result("lost", 3, 2, 9),
        Result("lost", 4, 2, 1),
        Result("lost", 0, 0, 1),
    ]
    assert sorted(set(map(score, best_first))) == list(map(score, best_first))
    assert score(Result("lost", 4, 2, 1)) == score(Result("lost", 4, 2, 999))


def test_equal_scores_share_a_rank_also_across_pages():
    assert shared_ranks([5, 7, 7, 9]) == [1, 2, 2, 4]
    assert shared_ranks([7, 9], first_rank=2, offset=2) == [2, 4]


@pytest.mark.parametrize(
    ("status", "moves", "home", "worth"),
    [("won", 70, 52, 100), ("won", 69, 52, 100), ("won", 76, 52, 94), ("won", 500, 52, 50), ("lost", 9, 51, 38)],
)
def test_points(status, moves, home, worth):
    assert points(Result(status, moves, home, 0), par=70, step=1) == worth


def test_a_week_runs_from_monday_and_counts_four_days():
    week = week_of("2027-01-03")
    assert (week.first, week.last) == ("2026-12-28", "2027-01-03")
    assert week.total([90] * 4) == week.total([90] * 6 + [50]) == 360


def test_a_month_counts_just_over_half_its_days():
    month = month_of("2028-02-10")
    assert (month.first, month.last, month.total([1] * 29)) == ("2028-02-01", "2028-02-29", 15)


@pytest.mark.parametrize(
    ("players", "sizes"), [(10, [5, 5]), (16, [8, 8]), (17, [6, 6, 5]), (20, [7, 7, 6]), (25, [7, 6, 6, 6])]
)
def test_the_fewest_divisions_of_nearly_equal_size(players, sizes):
    assert [division_at(place, players) for place in range(players)] == [
        division for division, size in enumerate(sizes, 1) for _ in range(size)
    ]
