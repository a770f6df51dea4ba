"""What a terminal says in answer to our questions."""

from typing import NamedTuple


class CursorReport(NamedTuple):
    """Where the cursor is, counted from 0. That it came at all matters more than what it says."""

    x: int
    y: int


class ModeReport(NamedTuple):
    mode: int
    supported: bool


class KeyboardReport(NamedTuple):
    """The terminal speaks the kitty keyboard protocol, and has these flags on."""

    flags: int


class DeviceReport(NamedTuple):
    """The number by which the terminal names its kind, in its secondary device attributes."""

    kind: int


Reply = CursorReport | ModeReport | KeyboardReport | DeviceReport
