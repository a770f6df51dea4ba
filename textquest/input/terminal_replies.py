"""The replies that a terminal sends to queries."""

from typing import NamedTuple


class CursorReport(NamedTuple):
    """The cursor's position, counted from 0. Its arrival shows that earlier output was drawn."""

    x: int
    y: int


class ModeReport(NamedTuple):
    mode: int
    supported: bool


class KeyboardReport(NamedTuple):
    """A reply that the terminal supports the kitty keyboard protocol, with the flags in force."""

    flags: int


class DeviceReport(NamedTuple):
    """The number that identifies a terminal's kind, from its secondary device attributes."""

    kind: int


Reply = CursorReport | ModeReport | KeyboardReport | DeviceReport
