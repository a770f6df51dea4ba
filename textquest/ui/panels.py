"""The base of screens made of panels, and functions that divide an area and wrap text in it."""

from abc import abstractmethod

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style
from textquest.canvas.text_width import wrap
from textquest.core.geometry import Rect
from textquest.ui.buttons import Hotspots
from textquest.ui.shell import Scene, Shell


class PanelScene(Scene):
    """A screen of panels, whose clickable areas are recorded as each frame is drawn."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.hotspots = Hotspots()
        self.on_top = True  # This is false while the scene is drawn behind another.

    @abstractmethod
    def draw_panels(self, canvas: Canvas) -> None: ...

    def draw(self, canvas: Canvas, on_top: bool = True) -> None:
        self.on_top = on_top
        self.hotspots.clear()
        self.draw_panels(canvas)

    def draw_behind(self, canvas: Canvas) -> None:
        self.draw(canvas, on_top=False)


def split_columns(area: Rect, columns: int) -> tuple[Rect, Rect]:
    rest = area._replace(x=area.x + columns, width=area.width - columns)
    return area._replace(width=columns), rest


def below(area: Rect, rows: int) -> Rect:
    return area._replace(y=area.y + rows, height=area.height - rows)


def draw_wrapped(canvas: Canvas, area: Rect, text: str, style: Style, gap: int = 0) -> Rect:
    """Draw as much text as fits in `area`, and return the area left after `gap` more rows."""
    lines = wrap(text, area.width)[: max(area.height, 0)]
    for y, line in enumerate(lines, area.y):
        canvas.text(area.x, y, line, style)
    return below(area, len(lines) + gap * bool(lines))
