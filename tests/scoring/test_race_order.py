import random

from fairdeal_server.play.record import SET_ASIDE, Result
from fairdeal_server.scoring.races import Entrant, Score, ranked_scores, rule_on

LIMIT = 60_000


def lost(game, home, moves=10, time_ms=5, has_left=False):
    return Entrant(game, Result("lost", moves, home, time_ms), has_left)


def won(game, time_ms, has_left=False):
    return Entrant(game, Result("won", 90, 52, time_ms), has_left)


def test_wins_come_first_and_leavers_last():
    entrants = [
        lost(1, 40, has_left=True),
        lost(2, 3),
        lost(3, 3),
        won(4, 20, has_left=True),
        won(5, 10),
        lost(6, 3, 9),
    ]
    ruling = rule_on([*entrants, Entrant(7, SET_ASIDE)], 4, LIMIT)
    assert ruling.places == [(4, 1, 7), (5, 2, 5), (6, 3, 4), (2, 4, 2), (3, 4, 2), (1, 6, 0), (7, 6, 0)]
    assert ruling[1:] == (4, "first_win")


def test_without_a_win_only_a_sole_leader_who_stayed_takes_it():
    assert rule_on([lost(1, 2), lost(2, 1, time_ms=LIMIT)], None, LIMIT)[1:] == (1, "time_limit")
    assert rule_on([lost(1, 2), lost(2, 2)], None, LIMIT)[1:] == (None, "all_out")
    assert rule_on([lost(1, 9, has_left=True)], None, LIMIT)[1:] == (None, "all_out")
    assert rule_on([lost(1, 9), Entrant(2, Result("stuck", 1, 0, 0))], None, LIMIT)[1:] == (None, None)


def test_nobody_wins_without_a_card_home_and_a_move_ranks_above_none():
    ruling = rule_on([lost(1, 0, moves=0), lost(2, 0, moves=1), lost(3, 5, has_left=True)], None, LIMIT)
    assert ruling == ([(2, 1, 2), (1, 2, 1), (3, 3, 0)], None, "all_out")
    assert rule_on([lost(1, 0, moves=0), lost(2, 1, moves=9)], None, LIMIT).winning_game == 2


def test_a_deleted_winner_keeps_the_first_place():
    assert rule_on([won(2, 30), lost(3, 1)], 1, LIMIT) == ([(2, 2, 1), (3, 3, 0)], 1, "first_win")


def test_a_better_rank_always_gives_more_points_in_any_order_of_entrants():
    chance = random.Random(1)
    for _ in range(200):
        entrants = [
            lost(n, chance.randrange(3), chance.randrange(2), has_left=chance.random() < 0.2) for n in range(1, 9)
        ]
        places = rule_on(entrants, None, LIMIT).places
        assert all((a.rank < b.rank) == (a.points > b.points) for a in places for b in places)
        assert set(rule_on(chance.sample(entrants, 8), None, LIMIT).places) == set(places)


def test_the_score_goes_by_points_and_then_by_rounds_won():
    scores = [Score(name, False, points, wins, 3) for name, points, wins in [("A", 4, 0), ("B", 4, 1), ("C", 4, 0)]]
    assert [(rank, score.name) for rank, score in ranked_scores(scores)] == [(1, "B"), (2, "A"), (2, "C")]
