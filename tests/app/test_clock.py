"""The fixed timestep."""

import random

import pytest

from textquest.app.clock import TickClock

TICK = 1 / 30


def started():
    clock = TickClock()
    assert clock.ticks_due(0) == 0
    return clock


@pytest.mark.parametrize(("speed", "ticks"), [(100, 1800), (75, 1350), (50, 900)])
def test_a_minute_has_as_many_ticks_however_unevenly_it_is_asked(speed, ticks):
    rng = random.Random(1)
    moments = [0, *sorted(rng.uniform(0, 60) for _ in range(10_000)), 60.001]
    clock = TickClock()
    assert sum(clock.ticks_due(now, speed) for now in moments) == ticks


def test_a_short_stall_is_caught_up():
    assert started().ticks_due(3.5 * TICK) == 3


def test_a_long_stall_is_five_ticks_and_then_forgotten():
    clock = started()
    assert clock.ticks_due(10 + TICK / 2) == 5
    assert clock.ticks_due(10 + TICK * 0.9) == 0
    assert clock.ticks_due(10 + TICK * 1.1) == 1


def test_time_spent_stopped_is_not_owed():
    clock = started()
    clock.stop()
    assert clock.ticks_due(60) == 0
    assert clock.ticks_due(60 + 1.5 * TICK) == 1


def test_it_says_how_long_to_sleep():
    clock = started()
    assert clock.seconds_to_tick(TICK / 4) == pytest.approx(TICK * 3 / 4)
    assert clock.seconds_to_tick(2 * TICK) == 0
