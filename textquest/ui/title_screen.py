"""The base of the launcher and of each game's title screen: a menu under a logo."""

from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import Colour
from textquest.core.geometry import Rect, clamp
from textquest.ui import logo, styles
from textquest.ui.decorations import draw_hints
from textquest.ui.dialog import MenuScene


class TitleScene(MenuScene):
    logo_text: str
    tagline: str
    logo_colours: tuple[Colour, ...]
    width = 62
    back_hint = "leave"
    may_drop_padding = True

    def draw(self, canvas: Canvas) -> None:
        appearance = self.shell.appearance
        self.draw_behind(canvas)
        # The blank rows around the tagline give way to a long menu, the lower one first.
        gaps = clamp(canvas.height - logo.HEIGHT - 3 - self.box_height(), 0, 2)
        heading = logo.HEIGHT + 1 + gaps
        box = min(self.box_height(), canvas.height - heading - 2)
        top = max((canvas.height - heading - box) * 2 // 5, 1)
        logo.draw_logo(canvas, top, self.logo_text, self.logo_colours, appearance)
        for x, letter in enumerate(self.tagline, (canvas.width - len(self.tagline)) // 2):
            canvas.stamp(x, top + logo.HEIGHT + bool(gaps), letter, styles.SILVER)
        self.draw_box(canvas, Rect(0, top + heading, canvas.width, box))
        draw_hints(canvas, self.hints())
