"""Quest Creator's popup menus."""

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.games.tactics.screens.palette import DAWN
from textquest.input.events import Input, Mouse
from textquest.ui.dialog import Dialog
from textquest.ui.menu import Item
from textquest.ui.menu_input import is_click
from textquest.ui.shell import Shell

CANCEL = Item("Cancel")
WIDTH = 54


class Popup(Dialog):
    """A small menu over the battle or the town, which a click outside it closes."""

    sky = DAWN
    width = WIDTH
    closes_on_outside_click = True
    _screen = Rect(0, 0, 0, 0)

    def draw(self, canvas: Canvas) -> None:
        self._screen = canvas.area
        super().draw(canvas)

    def handle(self, event: Input) -> None:
        box = self._screen.centred(self.width, self.box_height() + 2)
        if isinstance(event, Mouse) and is_click(event) and not box.contains(event.x, event.y):
            if self.closes_on_outside_click:
                self.back()
        else:
            super().handle(event)


class RequiredChoice(Popup):
    """A popup that must be answered. Esc gives the last answer, and a click outside is ignored."""

    width = 66
    closes_on_outside_click = False

    def back(self) -> None:
        if choose := self.items()[-1].choose:
            choose()


def show_popup(shell: Shell, title: str, text: str, *answers: Item, width: int = WIDTH) -> None:
    shell.push(popup := Popup(shell, title, text, *answers))
    popup.width = width
