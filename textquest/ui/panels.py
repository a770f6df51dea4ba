"""Screens made of panels, and ways to share out the room in them."""

from abc import abstractmethod

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style
from textquest.canvas.text_width import wrap
from textquest.core.geometry import Rect
from textquest.ui.buttons import Hotspots
from textquest.ui.shell import Scene, Shell


class PanelScene(Scene):
    """What can be clicked is noted afresh as each frame is drawn."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.hotspots = Hotspots()
        self.on_top = True  # As the frame is drawn. Only then is the selection shown.

    @abstractmethod
    def draw_panels(self, canvas: Canvas) -> None: ...

    def draw(self, canvas: Canvas) -> None:
        self._draw(canvas, on_top=True)

    def draw_behind(self, canvas: Canvas) -> None:
        self._draw(canvas, on_top=False)

    def _draw(self, canvas: Canvas, on_top: bool) -> None:
        self.on_top = on_top
        self.hotspots.clear()
        self.draw_panels(canvas)


def split_columns(area: Rect, columns: int) -> tuple[Rect, Rect]:
    rest = area._replace(x=area.x + columns, width=area.width - columns)
    return area._replace(width=columns), rest


def below(area: Rect, rows: int) -> Rect:
    return area._replace(y=area.y + rows, height=area.height - rows)


def draw_wrapped(canvas: Canvas, area: Rect, text: str, style: Style, gap: int = 0) -> Rect:
    """Wrap as much as fits into `area`, and return what is left, `gap` rows further down."""
    lines = wrap(text, area.width)[: max(area.height, 0)]
    for y, line in enumerate(lines, area.y):
        canvas.text(area.x, y, line, style)
    return below(area, len(lines) + gap * bool(lines))
