"""The base of boxes that open over a screen and have a row of buttons."""

from abc import abstractmethod
from collections.abc import Sequence

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import wrap
from textquest.core.geometry import Rect
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.buttons import Button, Hotspots, draw_buttons
from textquest.ui.decorations import above_hints, draw_panel
from textquest.ui.menu_input import menu_action
from textquest.ui.outline import Outline
from textquest.ui.shell import Scene, Shell


class PopupBox(Scene):
    overlay = True

    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell)
        self.title = title
        self.hotspots = Hotspots()

    @abstractmethod
    def size(self) -> tuple[int, int]:
        """Return the width and height that the box wants inside its border."""

    @abstractmethod
    def draw_inside(self, canvas: Canvas, inside: Rect) -> None: ...

    @abstractmethod
    def buttons(self) -> Sequence[Button]: ...

    def handle_other(self, event: Input) -> None:
        """Handle an input that neither clicks a button nor means going back."""

    def back(self) -> None:
        self.shell.pop()

    def draw(self, canvas: Canvas) -> None:
        self.hotspots.clear()
        room, (width, height) = above_hints(canvas), self.size()
        box = room.centred(min(width + 4, room.width), min(height + 4, room.height))
        if box.y == 0:  # Otherwise parts of the heading behind would show at the box's corners.
            canvas.fill(Rect(0, 0, canvas.width, 1), styles.BAR)
        self.draw_inside(canvas, draw_panel(canvas, box, self.title).inset(0, 1))
        draw_buttons(canvas, canvas.height - 1, self.buttons(), self.hotspots)

    def draw_behind(self, canvas: Canvas) -> None:
        """Draw nothing, so that two boxes never show at once."""

    def handle(self, event: Input) -> None:
        if menu_action(event) == "back":
            self.back()
        elif not self.hotspots.handle(event):
            self.handle_other(event)


def draw_note(canvas: Canvas, area: Rect, note: str) -> None:
    if isinstance(canvas, Outline):  # The note is part of its row's details.
        return
    for y, line in enumerate(wrap(note, area.width)[: area.height], area.y):
        canvas.centre(area, y, line, styles.MUTED)
