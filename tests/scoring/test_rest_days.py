import pytest

from fairdeal_server.scoring.rest_days import WEEK, WEEKDAYS, step_in_week
from fairdeal_server.scoring.seasons import dates_from, month_of, week_of

MONDAY = "2027-02-01"


@pytest.mark.parametrize(
    ("resting", "levels"),
    [
        ((), "easy easy medium medium medium hard hard"),
        (("sat", "sun"), "easy medium medium medium hard medium medium"),
        (("mon", "wed", "fri", "sun"), "medium easy medium medium medium hard medium"),
        (WEEKDAYS[1:], " ".join(["medium"] * 7)),
    ],
)
def test_levels(resting, levels):
    assert [WEEK[step_in_week(day, resting)] for day in dates_from(MONDAY, "2027-02-07")] == levels.split()


@pytest.mark.parametrize(("resting", "week", "month"), [(0, 6, 24), (2, 4, 16), (5, 1, 4), (6, 1, 1)])
def test_a_span_counts_at_least_one_day(resting, week, month):
    opened = {"2027-02-03": WEEKDAYS[:resting]}
    assert week_of(MONDAY).without_rest_days(opened).counted_days == week
    assert month_of(MONDAY).without_rest_days(opened).counted_days == month


def test_a_later_change_leaves_a_past_week_alone():
    opened = {"2027-01-31": WEEKDAYS[1:], "2027-02-02": ("sun",), "2027-02-08": ()}
    assert week_of(MONDAY).without_rest_days(opened).counted_days == 5
