"""The keyboard's repeat delay and rate are learned from held keys, and from nothing else."""

import pytest

from textquest.input.events import Key
from textquest.input.repeat_timing import RepeatMeter


def learned(*gaps, key=None):
    """Return each timing that a meter reports, for one key with these milliseconds between."""
    meter, now, found = RepeatMeter(), 0, []
    for gap in (0, *gaps):
        now += gap / 1000
        found.append(meter.feed(key or Key("right"), now))
    return [tuple(timing) for timing in found if timing]


@pytest.mark.parametrize("timing", [(250, 33), (400, 83), (660, 40)])
def test_one_hold_gives_the_timing(timing):
    assert learned(timing[0], *[timing[1]] * 20) == [timing]


def test_taps_before_a_hold_dont_count():
    assert learned(900, 200, 300, 400, *[33] * 5) == [(400, 33)]


def test_one_odd_hold_is_outvoted():
    holds = [gap for delay in (400, 400, 700) for gap in (delay, *[33] * 6, 2000)]
    assert learned(*holds)[-1] == (400, 33)


@pytest.mark.parametrize(
    "gaps",
    [
        (400, 120, 80, 115, 70, 110, 90),
        (400, 0, 0, 0, 0, 0, 0),
        (2000, *[33] * 6, 300, *[33] * 6),
    ],
    ids=["mashing", "a burst", "a hiccup in the link"],
)
def test_other_patterns_teach_nothing(gaps):
    assert learned(*gaps) == []


def test_a_terminal_with_releases_teaches_nothing():
    assert learned(400, *[33] * 9, key=Key("right", exact=True)) == []
