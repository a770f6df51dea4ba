"""A menu under a logo and a sky: the launcher, and each game's first screen."""

from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import Colour
from textquest.core.geometry import Rect, clamp
from textquest.ui import logo, styles
from textquest.ui.decorations import draw_hints
from textquest.ui.dialog import MenuScene


class TitleScene(MenuScene):
    word: str
    motto: str
    inks: tuple[Colour, ...]
    width = 62
    back_hint = "leave"

    def draw(self, canvas: Canvas) -> None:
        appearance = self.shell.appearance
        self.draw_behind(canvas)
        # The blank rows round the motto give way to a long menu, the lower one first.
        gaps = clamp(canvas.height - logo.HEIGHT - 3 - self.box_height(), 0, 2)
        heading = logo.HEIGHT + 1 + gaps
        box = min(self.box_height(), canvas.height - heading - 2)
        top = max((canvas.height - heading - box) * 2 // 5, 1)
        logo.draw_logo(canvas, top, self.word, self.inks, appearance)
        for x, letter in enumerate(self.motto, (canvas.width - len(self.motto)) // 2):
            canvas.stamp(x, top + logo.HEIGHT + bool(gaps), letter, styles.SILVER)
        self.draw_box(canvas, Rect(0, top + heading, canvas.width, box))
        draw_hints(canvas, self.hints())

    def squeezed(self, room: Rect) -> bool:
        return self.box_height() > room.height

    def draw_behind(self, canvas: Canvas) -> None:
        self.draw_sky(canvas)
