"""A list on the left, and a page about the selected entry on the right."""

from abc import abstractmethod
from collections.abc import Sequence

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.input.events import Input
from textquest.ui.decorations import Hints, above_hints, draw_hints, draw_panel
from textquest.ui.menu import Item, Menu
from textquest.ui.menu_input import menu_action
from textquest.ui.shell import Scene, Shell

WIDTH = 76
UNKNOWN_NAME = "· · ·"  # In place of a name not yet learnt.


class ListWithDetails(Scene):
    title = ""
    list_width = 27
    min_height = 0

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu(self.items)

    @abstractmethod
    def items(self) -> Sequence[Item]: ...

    @abstractmethod
    def draw_details(self, canvas: Canvas, page: Rect) -> None: ...

    def hints(self) -> Hints:
        return [("↑↓" if self.shell.appearance.unicode else "Up Down", "select"), ("Esc", "back")]

    def handle(self, event: Input) -> None:
        if menu_action(event) == "back":
            self.shell.pop()
        else:
            self.menu.handle(event)

    def draw(self, canvas: Canvas) -> None:
        self.draw_behind(canvas)
        room = above_hints(canvas)
        height = min(max(len(self.items()) + 4, self.min_height), room.height - 2)
        inside = draw_panel(canvas, room.centred(WIDTH, height), self.title).inset(1, 1)
        self.menu.draw(canvas, inside._replace(width=self.list_width))
        gap = self.list_width + 4
        self.draw_details(canvas, inside._replace(x=inside.x + gap, width=inside.width - gap - 1))
        draw_hints(canvas, self.hints())

    def draw_behind(self, canvas: Canvas) -> None:
        if not self.overlay:
            self.draw_sky(canvas)
