"""Pacing, on simulated links."""

import pytest

from tests.term.simulated_link import FRAME, TICK, Link
from textquest.term.pacing import FALLBACK_RATE, NARROWEST_WINDOW


def test_a_local_terminal_gets_every_frame():
    link = Link(rate=1e7, round_trip=0.001)
    assert link.play(10) == 30
    assert link.pacer.window == NARROWEST_WINDOW


def test_a_slow_link_stays_close_behind_and_is_kept_busy():
    link = Link(rate=8_000, round_trip=0.1)
    assert link.play(60) * FRAME > 0.9 * link.rate
    assert link.worst_lag < 0.5
    link.play(60)
    assert link.worst_lag < 0.35


@pytest.mark.parametrize("rate", [2_500, 4_000, 8_000])
def test_no_frame_is_sent_just_to_wait_in_a_queue(rate):
    link = Link(rate=rate, round_trip=0.2)
    link.send(60)  # The modes,
    link.send(5_000)  # and the whole screen.
    link.play(5)
    assert link.play(30) * FRAME > 0.75 * rate
    assert link.worst_lag < 0.1 + FRAME / rate + 0.1


def test_only_a_terminal_that_was_answering_can_stall():
    link = Link(rate=4_000, round_trip=0.2)
    link.play(3)
    link.send(8_000)
    link.play(1.8)
    assert not link.pacer.stalled, "a large frame is excused"
    link.play(3)
    link.stall(5)
    link.play(1.8)
    assert link.pacer.stalled
    mute = Link(rate=1e7, round_trip=0)
    mute.answers = False
    mute.play(1.8)
    assert not mute.pacer.stalled


@pytest.mark.parametrize("round_trip", [0.15, 0.3, 0.6])
def test_a_fast_but_distant_link_gets_every_frame(round_trip):
    link = Link(rate=1e6, round_trip=round_trip)
    link.play(3)
    assert link.play(10) == 30


def test_jitter_is_not_taken_for_a_slow_link():
    link = Link(rate=1e6, round_trip=0.2)
    link.jitter = 0.04
    link.play(3)
    assert link.play(30) > 29.5


def test_a_link_that_has_shown_its_speed_is_never_emptied_to_measure_it():
    link = Link(rate=1e6, round_trip=0.4)
    link.send(60)
    link.send(5_000)
    link.play(3)
    link.jitter, link.frame = 0.1, 100
    for _ in range(300):
        link.play(TICK)
        assert link.pacer.unanswered > 1


def test_a_link_that_speeds_up_gets_every_frame_again():
    link = Link(rate=4_000, round_trip=0.2)
    link.play(10)
    link.rate = 1e6
    link.play(6)
    assert link.play(10) == 30


def test_the_window_narrows_when_a_distant_link_slows():
    link = Link(rate=1e6, round_trip=0.3)
    link.play(5)
    link.rate = 6_000
    link.play(5)
    link.play(10)
    assert link.worst_lag < 0.5


def test_a_mute_terminal_is_held_to_a_byte_rate():
    link = Link(rate=1e7, round_trip=0)
    link.answers = False
    assert link.play(1) == 30
    assert link.play(60) * FRAME == pytest.approx(FALLBACK_RATE, rel=0.05)


def test_a_terminal_that_stops_answering_and_starts_again_is_followed():
    link = Link(rate=1e7, round_trip=0.001)
    link.play(1)
    link.answers = False
    link.play(3)
    assert link.play(10) > 20
    assert not link.pacer.answering
    link.answers = True
    link.play(3)
    assert link.play(10) == 30
    assert link.pacer.answering


def test_a_link_that_stalls_catches_up():
    link = Link(rate=100_000, round_trip=0.2)
    link.play(3)
    link.stall(6)
    link.play(12)
    assert link.play(10) == 30
    assert link.worst_lag < 0.15
    assert link.pacer.round_trip == pytest.approx(0.2, abs=0.02)


def test_the_delay_says_when_to_look_again():
    link = Link(rate=1e7, round_trip=0.001)
    link.play(1)
    while link.pacer.delay() == 0:
        link.pacer.sent(FRAME)
    link.now += link.pacer.delay() + 1e-9
    assert link.pacer.delay() == 0


def test_time_that_we_spent_busy_is_not_blamed_on_the_link():
    link = Link(rate=1e7, round_trip=0.2)
    link.send(FRAME)
    link.now = 0.2
    link.pacer.answered(timed=False)
    assert link.pacer.round_trip is None
