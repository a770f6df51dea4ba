"""Characters are repeated only on a terminal that has been seen to repeat them."""

import re

import pytest

from tests.support.emulator import Screen
from tests.term.demo_driver import demo, shows


@pytest.mark.parametrize("can_repeat", [True, False])
def test_the_picture_is_right_whether_or_not_the_terminal_repeats(monkeypatch, can_repeat):
    if not can_repeat:
        monkeypatch.setattr(Screen, "repeat", lambda screen, count=1: None)
    with demo() as program:
        shows(program, "started")
        program.send("\x0c")
        shows(program, "ctrl+l press")
        repeats = len(re.findall(rb"\x1b\[\d+b", program.output))
        assert (repeats > 1) == can_repeat  # The probe is one.
