"""The base of the launcher and of each game's title screen: a menu under a logo."""

import re

from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import Colour
from textquest.core.geometry import Rect, clamp
from textquest.ui import logo, styles
from textquest.ui.decorations import draw_hints
from textquest.ui.dialog import MenuScene
from textquest.ui.outline import Outline


class TitleScene(MenuScene):
    logo_text: str
    tagline = ""
    logo_colours: tuple[Colour, ...]
    width = 62
    back_hint = "leave"
    may_drop_padding = True

    def describe_in(self, outline: Outline) -> None:
        # A tagline that is spaced out, a letter at a time, is the rest of the name.
        is_spaced = self.tagline[1:2] == self.tagline[3:4] == " "
        rest = re.sub(r"(?<! ) ", "", self.tagline) if is_spaced else ""
        outline.say(" ".join([self.logo_text.title(), *rest.split()]), self.tagline * (not rest))
        self.draw_box(outline, outline.area)
        draw_hints(outline, self.hints())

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
