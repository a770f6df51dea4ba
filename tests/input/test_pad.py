"""Sticks, repeats, and a pad's escape sequences."""

import pytest

from textquest.input.decoder import Decoder
from textquest.input.events import PAD_BUTTONS, Key, PadPlugged, Phase
from textquest.input.gamepad import PadState, PressTracker, encode


def test_every_event_survives_the_wire_a_byte_at_a_time():
    keys = [Key(name, phase=phase, exact=True) for name in PAD_BUTTONS for phase in Phase]
    events, decoder = [PadPlugged(True), *keys, PadPlugged(False)], Decoder()
    wire = "".join(map(encode, events)).encode()
    assert [event for byte in wire for event in decoder.feed(bytes([byte]), 0)] == events


@pytest.mark.parametrize("sequence", [b"\x1b[=13;1g", b"\x1b[=1;4g", b"\x1b[=;1g", b"\x1b[=999;1g"])
def test_a_button_that_we_do_not_know_is_dropped(sequence):
    assert Decoder().feed(sequence + b"z", 0) == [Key("z", "z")]


@pytest.mark.parametrize(
    ("path", "held"),
    [
        ([(0.45, -0.3)], ""),  # Drift.
        ([(0.6, 0)], "right"),
        ([(0.6, 0), (0.4, 0)], "right"),  # A tremble at the edge of the dead zone.
        ([(0.6, 0), (0.3, 0)], ""),
        ([(-1, -0.55)], "left"),  # A little off straight, which in Crystal must not jump.
        ([(-0.7, -0.7)], "left up"),
        ([(1, 0), (-1, 0)], "left"),
        ([(0, 1)], "down"),
    ],
)
def test_the_stick(path, held):
    pad = PadState()
    for x, y in path:
        pad.move("x", x)
        pad.move("y", y)
    assert pad.held == {f"pad:{way}" for way in held.split()}


def test_only_a_direction_repeats_and_only_after_a_pause():
    presses = PressTracker()
    heard = [
        (moment, key.name, key.phase.value)
        for moment in range(0, 700, 50)
        for key in presses.update({"pad:a", "pad:up"} if moment < 600 else set(), moment / 1000)
    ]
    assert heard == [
        (0, "pad:a", "press"),
        (0, "pad:up", "press"),
        *((moment, "pad:up", "repeat") for moment in (350, 450, 550)),
        (600, "pad:a", "release"),
        (600, "pad:up", "release"),
    ]
