"""The `Display` protocol, and opening either of the two displays by name."""

from typing import Protocol

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.term.capabilities import Capabilities

DISPLAYS = ("ansi", "curses")


class Display(Protocol):
    """A converter of frames to bytes for a terminal in raw mode. The caller sends the bytes."""

    most_colours: int

    def adapt(self, capabilities: Capabilities) -> None:
        """Use these capabilities from now on, leaving the screen as it is."""

    def render(self, canvas: Canvas, appearance: Appearance) -> bytes:
        """Return the bytes that change the last frame into `canvas`, which fills the window."""

    def forget(self) -> None:
        """Forget the screen's cells, cursor and colours, so that the next frame is sent whole."""


def open_display(name: str, capabilities: Capabilities) -> Display:
    """Return the display called `name`, one of `DISPLAYS`, without importing the other."""
    if name == "curses":
        from textquest.term.curses_display import CursesDisplay

        return CursesDisplay(capabilities)
    from textquest.term.ansi_display import AnsiDisplay

    return AnsiDisplay(capabilities)
