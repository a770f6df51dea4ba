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
    _room = Rect(0, 0, 0, 0)

    def draw_box(self, canvas: Canvas, room: Rect) -> None:
        self._room = room
        super().draw_box(canvas, room)

    def handle(self, event: Input) -> None:
        box = self._room.centred(self.width, min(self.box_height(), self._room.height) + 2)
        if isinstance(event, Mouse) and is_click(event) and not box.contains(event.x, event.y):
            if self.closes_on_outside_click:
                self.back()
        else:
            super().handle(event)


def show_popup(shell: Shell, title: str, text: str, *answers: Item, width: int = WIDTH) -> None:
    shell.push(popup := Popup(shell, title, text, *answers))
    popup.width = width
