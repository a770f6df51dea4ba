"""A menu under a logo and a sky: the launcher, and each game's first screen."""

from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import Colour
from textquest.core.geometry import Rect
from textquest.ui import logo, styles
from textquest.ui.dialog import MenuScene
from textquest.ui.frame import draw_backdrop, draw_hints

HEADING_ROWS = logo.HEIGHT + 3


class TitleScene(MenuScene):
    word: str
    motto: str
    inks: tuple[Colour, ...]
    width = 62

    def draw(self, canvas: Canvas) -> None:
        look = self.shell.look
        self.draw_behind(canvas)
        box = min(self.box_height(), canvas.height - HEADING_ROWS - 2)
        top = max((canvas.height - HEADING_ROWS - box) * 2 // 5, 1)
        logo.draw_logo(canvas, top, self.word, self.inks, look)
        for x, letter in enumerate(self.motto, (canvas.width - len(self.motto)) // 2):
            canvas.stamp(x, top + logo.HEIGHT + 1, letter, styles.SILVER)
        self.draw_box(canvas, Rect(0, top + HEADING_ROWS, canvas.width, box))
        draw_hints(canvas, self.hints())

    def draw_behind(self, canvas: Canvas) -> None:
        draw_backdrop(canvas, self.shell.look, self.sky)
