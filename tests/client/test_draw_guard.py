import pytest

from fairdeal_client.tui.table.draw_guard import REPEAT_SECONDS, DrawGuard


def draws(presses):
    """How many draws come of these (key, time) presses, with the guard's timer firing when it is due."""
    drawn = []
    guard = DrawGuard(lambda: drawn.append(1))
    for (key, at), (_, next_at) in zip(presses, [*presses[1:], (None, float("inf"))], strict=True):
        guard.press(key, at)
        if next_at - at >= REPEAT_SECONDS:
            guard.settle(at)
    return len(drawn)


def hold(start, delay, interval, repeats):
    return [("d", start), *(("d", start + delay + interval * repeat) for repeat in range(repeats))]


@pytest.mark.parametrize("delay", [0.03, 0.25, 0.5, 0.66, 1.0])
@pytest.mark.parametrize("interval", [0.025, 0.04, 0.1])
@pytest.mark.parametrize("repeats", [2, 3, 60])
def test_a_held_key_draws_once(delay, interval, repeats):
    assert draws(hold(5, delay, interval, repeats)) == 1


def test_a_gap_in_the_repeats_on_a_slow_link_draws_nothing():
    assert draws([*hold(5, 0.5, 0.03, 10), ("d", 6.1)]) == 1


@pytest.mark.parametrize("interval", [0.16, 0.3, 0.5, 2])
def test_each_deliberate_press_draws(interval):
    assert draws([("d", 5 + interval * press) for press in range(6)]) == 6


def test_the_two_draw_keys_in_turn_draw_at_any_speed():
    assert draws([(key, 5) for key in ["d", "space"] * 4]) == 8


def test_a_press_after_a_hold_draws_again():
    assert draws([*hold(5, 0.5, 0.03, 10), *hold(7, 0.5, 0.03, 10), ("d", 9)]) == 3


def test_a_late_timer_neither_loses_nor_doubles_a_draw():
    drawn = []
    guard = DrawGuard(lambda: drawn.append(1))
    for at in (5, 5.3, 5.6):
        guard.press("d", at)
    guard.settle(5.3)
    assert len(drawn) == 2
    guard.other_key()
    guard.settle(5.6)
    assert len(drawn) == 3
