"""A screen with a list on the left, and details of the selected entry on the right."""

from abc import abstractmethod

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.ui.decorations import Hints, above_hints, draw_hints, draw_panel
from textquest.ui.dialog import MenuScene
from textquest.ui.outline import Outline

UNKNOWN_NAME = "· · ·"  # This stands for a name that the player has not yet learnt.


class ListWithDetails(MenuScene):
    width = 76
    list_width = 27
    min_height = 0

    @abstractmethod
    def draw_details(self, canvas: Canvas, page: Rect) -> None: ...

    def hints(self) -> Hints:
        return [(self.arrows("↑↓"), "select"), ("Esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        self.draw_behind(canvas)
        room = above_hints(canvas)
        height = min(max(len(self.items()) + 4, self.min_height), room.height - 2)
        inside = draw_panel(canvas, room.centred(self.width, height), self.title).inset(1, 1)
        self.menu.draw(canvas, inside._replace(width=self.list_width))
        gap = self.list_width + 4
        page = inside._replace(x=inside.x + gap, width=inside.width - gap - 1)
        if isinstance(canvas, Outline):
            canvas.begin_panel(page, "", details=True)
        self.draw_details(canvas, page)
        draw_hints(canvas, self.hints())
