"""The base of the screens that show one of several boards of scores at a time."""

from abc import abstractmethod

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.input.events import Input, Mouse
from textquest.ui import styles
from textquest.ui.decorations import Hints
from textquest.ui.dialog import MenuScene
from textquest.ui.menu_input import is_click, menu_action


class BoardMenu(MenuScene):
    """A menu of one board's runs. Left, Right or a click on the board's name turns to another."""

    width = 76
    _name_area = Rect(0, 0, 0, 0)

    @abstractmethod
    def board_count(self) -> int: ...

    @abstractmethod
    def turn(self, step: int) -> None:
        """Show the board that is `step` places on."""

    def draw_heading(self, canvas: Canvas, inside: Rect, name: str, columns: str) -> None:
        self._name_area = inside._replace(height=1)
        shown = f"◂ {name} ▸" if self.board_count() > 1 else name
        canvas.centre(inside, inside.y, shown, styles.VALUE)
        canvas.text(inside.x + 2, inside.y + 2, columns, styles.MUTED)

    def hints(self) -> Hints:
        hints = list(super().hints())
        if self.board_count() > 1:
            hints.insert(-2, (self.arrows("←→"), "other boards"))
        return hints

    def handle(self, event: Input) -> None:
        step, name = {"left": -1, "right": 1}.get(menu_action(event) or ""), self._name_area
        if isinstance(event, Mouse) and is_click(event) and name.contains(event.x, event.y):
            step = -1 if event.x < name.x + name.width // 2 else 1
        if step and self.board_count():
            self.turn(step)
        else:
            super().handle(event)
