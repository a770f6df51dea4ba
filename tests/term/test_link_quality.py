"""Stepping the picture down on a slow link, and up again."""

import pytest

from tests.support.commands import TEXTQUEST
from tests.support.pty_program import PtyProgram
from tests.term.simulated_link import FRAME, Link
from textquest.core.errors import TextquestError
from textquest.term.link_quality import FIRST_HOLD, LINK_RATE, QUALITY_LEVELS, stated_rate
from textquest.term.pacing import SSH_OVERHEAD, Pacer

RICH, MIDDLING, PLAIN = QUALITY_LEVELS
WHOLE_SCREEN = 5_000


def opened(rate, round_trip=0.2):
    link = Link(rate, round_trip)
    link.send(60)
    link.send(WHOLE_SCREEN)
    return link


def levels_over(link, seconds):
    """Return each quality level that the link passes through, in turn."""
    levels = [link.pacer.quality.level]
    for _ in range(10 * seconds):
        link.play(0.1)
        if link.pacer.quality.level != levels[-1]:
            levels.append(link.pacer.quality.level)
    return levels


@pytest.mark.parametrize(("rate", "level"), [(4_000, PLAIN), (8_000, MIDDLING), (50_000, RICH)])
def test_the_first_screen_settles_it(rate, level):
    link = opened(rate)
    link.play(WHOLE_SCREEN / rate + 0.3)
    assert levels_over(link, 60) == [level]


def test_it_follows_a_link_that_slows_and_recovers():
    link = opened(1e6)
    link.play(5)
    link.rate = 4_000
    assert levels_over(link, 8)[-1] == PLAIN
    link.rate = 1e6
    assert levels_over(link, 2)[-1] == RICH


def test_stalls_and_jitter_on_a_fast_link_change_nothing():
    link = opened(1e6, round_trip=0.4)
    link.jitter = 0.04
    link.play(2)
    for stall in (0.3, 1, 2, 5):
        link.stall(stall)
        assert levels_over(link, 10) == [RICH]


def test_a_terminal_that_is_slow_to_wake_is_not_a_slow_link():
    link = Link(rate=1e7, round_trip=0.001)
    link.stall(1.5)
    link.send(60)
    link.send(WHOLE_SCREEN)
    link.play(1.4)
    link.send(60)
    link.play(0.1)
    link.send(60)
    assert levels_over(link, 3) == [RICH]


def test_a_link_that_allows_bursts_does_not_make_it_flicker():
    link, richer = opened(4_000), 0
    for _ in range(round(3 * FIRST_HOLD / 5)):
        link.rate = 4_000
        link.play(4)
        link.rate = 1e6
        richer += levels_over(link, 1)[-1] != PLAIN
    assert richer == 2


def test_a_larger_window_needs_a_faster_link():
    link = opened(8_000)
    link.pacer.quality.set_picture_size(160, 48)
    link.play(1)
    assert link.pacer.quality.level == PLAIN


def test_a_stated_rate_holds_though_a_multiplexer_answers_at_once():
    link = Link(rate=1e7, round_trip=0.001)
    link.pacer = Pacer(lambda: link.now, stated_rate=8_000)
    link.pacer.quality.set_picture_size(80, 24)
    assert 5_000 < link.play(30) * (FRAME + SSH_OVERHEAD) <= 6_000
    assert link.pacer.quality.level == MIDDLING


@pytest.mark.parametrize("text", ["fast", "0", "-4", "nan", "8kB"])
def test_a_rate_that_makes_no_sense_is_named(monkeypatch, text):
    monkeypatch.setenv(LINK_RATE, text)
    with pytest.raises(TextquestError, match=f"{LINK_RATE} is '{text}'; expected kB a second"):
        stated_rate()


def test_the_program_is_plain_from_its_first_frame_at_a_stated_slow_rate(tmp_path):
    command = [*TEXTQUEST, "--saves", tmp_path]
    with PtyProgram(command, env={LINK_RATE: "4", "TEXTQUEST_NO_DEVICES": "1"}) as program:
        program.wait_for("Quit")
        assert program.output.isascii() and b"8;5;" not in program.output
