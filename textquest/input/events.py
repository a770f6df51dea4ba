"""The input events that come from the keyboard, the mouse, pads and the terminal's window."""

from enum import Enum
from typing import Literal, NamedTuple


class Phase(Enum):
    PRESS = "press"
    REPEAT = "repeat"
    RELEASE = "release"


class Key(NamedTuple):
    """A key of the keyboard or a button of a pad.

    `name` is what bindings use, whatever Caps Lock or the layout: a lower-case letter, a digit or
    a sign (`z`, `7`, `?`), one of `NAMED_KEYS`, either of those after `ctrl+` or `alt+`, or a pad
    button (`pad:a`). `text` is what the key types, if anything.
    """

    name: str
    text: str = ""
    phase: Phase = Phase.PRESS
    exact: bool = False  # Whether the device reports releases, and so marks repeats itself.
    shifted: bool = False  # Whether this is an arrow that was pressed with Shift.


class Mouse(NamedTuple):
    """A mouse event at a cell, whose coordinates count from 0."""

    kind: Literal["press", "release", "drag", "move", "wheel-up", "wheel-down"]
    x: int
    y: int
    button: Literal["left", "middle", "right", ""] = ""


class Paste(NamedTuple):
    text: str
    cut_short: bool = False  # Whether the paste was longer than `limits.PASTE_BYTES`.


class Focus(NamedTuple):
    gained: bool


class PadPlugged(NamedTuple):
    """The event of a pad being plugged in or unplugged."""

    present: bool


Input = Key | Mouse | Paste | Focus | PadPlugged

NAMED_KEYS = (
    *("left", "right", "up", "down", "home", "end", "page-up", "page-down", "centre"),
    *("enter", "esc", "tab", "shift+tab", "space", "backspace", "insert", "delete"),
    *(f"f{number}" for number in range(1, 13)),
    "print-screen",
    *(f"{side}-{key}" for side in ("left", "right") for key in ("shift", "ctrl", "alt")),
)
PAD_BUTTONS = tuple(
    f"pad:{button}"
    for button in ("left", "right", "up", "down", "a", "b", "x", "y", "l", "r", "start", "select")
)
