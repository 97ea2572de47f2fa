import pytest

from fairdeal_server.scoring.rest_days import WEEK, WEEKDAYS, count_among, step_in_week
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


@pytest.mark.parametrize(
    ("resting", "by_first_scoring", "week", "month"),
    [(0, True, 6, 24), (2, True, 4, 16), (5, True, 1, 4), (6, True, 1, 1), (0, False, 4, 15), (7, False, 1, 1)],
)
def test_a_span_counts_at_least_one_day(resting, by_first_scoring, week, month):
    def counted_days(span):
        rest_days = count_among(dates_from(span.first, span.last), {"2027-02-03": WEEKDAYS[:resting]}, holidays=())
        return span.counting(rest_days=rest_days, by_first_scoring=by_first_scoring).counted_days

    assert (counted_days(week_of(MONDAY)), counted_days(month_of(MONDAY))) == (week, month)


def test_a_later_change_leaves_a_past_week_alone_and_a_holiday_counts_once():
    opened = {"2027-01-31": WEEKDAYS[1:], "2027-02-02": ("sun",), "2027-02-08": ()}
    week = dates_from(MONDAY, "2027-02-07")
    assert count_among(week, opened, holidays=()) == 1
    assert count_among(week, opened, holidays=("2027-02-06", "2027-02-07")) == 2
