"""The picture in a window too large for it."""

from textquest.canvas.canvas import Canvas, Viewport
from textquest.canvas.cell import style
from textquest.canvas.colour import BLACK, WHITE
from textquest.input.events import Mouse
from textquest.term.window_fit import TerminalWindow

HUGE = TerminalWindow(420, 160, exact=True)


def test_the_picture_is_centred_with_its_hints():
    canvas = Canvas(400, 150)
    canvas.text(0, 0, "界x", style(WHITE, BLACK))
    canvas.viewport = Viewport(1, 149, 7, 8)
    whole = HUGE.add_margins(canvas)
    assert whole.lines()[5].rstrip() == " " * 10 + "界x"
    assert (whole.wide_rows, whole.viewport) == ({5}, Viewport(6, 154, 7, 8))


def test_a_drag_may_end_in_the_margin_but_not_begin_there():
    assert HUGE.to_picture(Mouse("press", 10, 5, "left")) == Mouse("press", 0, 0, "left")
    assert HUGE.to_picture(Mouse("press", 9, 5, "left")) is None
    assert HUGE.to_picture(Mouse("release", 419, 0, "left")) == Mouse("release", 399, 0, "left")
