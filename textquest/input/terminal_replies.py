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
    """The numbers of a terminal's kind and version, from its secondary device attributes."""

    kind: int
    version: int


class StyleReport(NamedTuple):
    """The SGR parameters of the colours and attributes in force, in reply to DECRQSS."""

    parameters: str


class VersionReport(NamedTuple):
    """A terminal's own name and version, in reply to XTVERSION."""

    name: str


Reply = CursorReport | ModeReport | KeyboardReport | DeviceReport | StyleReport | VersionReport
