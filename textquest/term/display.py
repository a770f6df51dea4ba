"""What the two displays have in common."""

from typing import Protocol

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.term.capabilities import Capabilities

DISPLAYS = ("ansi", "curses")


class Display(Protocol):
    """Turns frames into bytes for a terminal in raw mode. Sending them is the caller's job."""

    most_colours: int

    def adapt(self, capabilities: Capabilities) -> None:
        """Use these from now on. What is on screen stays."""

    def render(self, canvas: Canvas, appearance: Appearance) -> bytes:
        """What changes the last frame into this one, which fills the window."""

    def forget(self) -> None:
        """Assume nothing about the screen, the cursor or the colours in use."""


def open_display(name: str, capabilities: Capabilities) -> Display:
    """One of `DISPLAYS`. Only that one is imported."""
    if name == "curses":
        from textquest.term.curses_display import CursesDisplay

        return CursesDisplay(capabilities)
    from textquest.term.ansi_display import AnsiDisplay

    return AnsiDisplay(capabilities)
