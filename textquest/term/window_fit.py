"""Centring the picture in the terminal's window, and mapping mouse positions back to it."""

from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.core import limits
from textquest.core.geometry import Rect, clamp
from textquest.input.events import Mouse
from textquest.term.tty import Tty

LARGEST_WINDOW = (1_000, 500)  # A tty may claim any size, and the margins cost memory too.


class TerminalWindow(NamedTuple):
    width: int
    height: int
    exact: bool  # Whether the terminal's right edge is really where we take it to be.
    largest: tuple[int, int] = limits.LARGEST_SCREEN  # The largest size of the picture.

    @classmethod
    def measure(cls, tty: Tty, largest: tuple[int, int]) -> "TerminalWindow":
        measured = size = tty.size()
        if size is None:
            import shutil  # It is slow to import, and nearly every tty knows its size.

            size = shutil.get_terminal_size(limits.SMALLEST_SCREEN)  # It reads COLUMNS and LINES.
        width, height = map(min, size, LARGEST_WINDOW)
        return cls(width, height, (width, height) == measured, largest)

    @property
    def picture(self) -> Rect:
        """Return the part of the window that is drawn on."""
        width, height = map(min, (self.width, self.height), self.largest)
        return Rect(0, 0, self.width, self.height).centred(width, height)

    def add_margins(self, canvas: Canvas) -> Canvas:
        """Return `canvas`, centred on a canvas of the window's size if it is smaller."""
        if (canvas.width, canvas.height) == (self.width, self.height):
            return canvas
        left, top, _, _ = self.picture
        whole = Canvas(self.width, self.height)
        for y, row in enumerate(canvas.rows, top):
            whole.paste(left, y, row)
        whole.wide_rows = {top + y for y in canvas.wide_rows}
        if view := canvas.viewport:
            whole.viewport = view._replace(
                top=top + view.top, bottom=top + view.bottom, left=view.left and left + view.left
            )
        return whole

    def to_picture(self, mouse: Mouse) -> Mouse | None:
        """Return a mouse event in the picture's coordinates, or None for a press in the margin."""
        picture = self.picture
        if mouse.kind == "press" and not picture.contains(mouse.x, mouse.y):
            return None
        return mouse._replace(
            x=clamp(mouse.x - picture.x, 0, picture.width - 1),
            y=clamp(mouse.y - picture.y, 0, picture.height - 1),
        )
