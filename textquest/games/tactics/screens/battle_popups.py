"""The battle's popups, which open beside or below the board so that the fight stays in view."""

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.games.tactics.rules.battlefield import Unit
from textquest.games.tactics.screens.battle_controller import BattleController
from textquest.games.tactics.screens.dialogs import WIDTH, Popup
from textquest.ui import styles
from textquest.ui.decorations import above_hints
from textquest.ui.menu import Item
from textquest.ui.outline import Outline

MIN_BOARD_ROWS = 9  # These include the frame. A longer menu scrolls.


class OrdersPopup(Popup):
    """A narrow menu that covers only the panels to the left of the board."""

    width = 23

    def draw_box(self, canvas: Canvas, room: Rect) -> None:
        canvas.fill(room._replace(width=self.width - 1), styles.PANEL)
        super().draw_box(canvas, room._replace(width=self.width))


class BattlePopup(Popup):
    """A menu at the foot of the screen, with the board round the chosen hero above it."""

    may_drop_padding = True

    def __init__(self, controller: BattleController, title: str, text: str, *answers: Item) -> None:
        super().__init__(controller.shell, title, text, *answers)
        self._controller = controller

    def draw_box(self, canvas: Canvas, room: Rect) -> None:
        hero, height = self._controller.orders.hero, self.box_height()
        super().draw_box(canvas, make_room_below_board(canvas, self._controller, hero, height))


class RequiredChoice(BattlePopup):
    """A popup that must be answered. Esc gives the last answer, and a click outside is ignored."""

    width = 66
    closes_on_outside_click = False

    def back(self) -> None:
        if choose := self.items()[-1].choose:
            choose()


def show_battle_popup(
    controller: BattleController, title: str, text: str, *answers: Item, width: int = WIDTH
) -> None:
    controller.shell.push(popup := BattlePopup(controller, title, text, *answers))
    popup.width = width


def make_room_below_board(
    canvas: Canvas, controller: BattleController, unit: Unit, height: int
) -> Rect:
    """Redraw the board round `unit` at the top, and return up to `height` free rows below it."""
    room = above_hints(canvas)
    if isinstance(canvas, Outline):
        return room
    top = max(room.height - height, MIN_BOARD_ROWS)
    appearance = controller.shell.appearance
    controller.view.draw_above_popup(canvas, controller.field, appearance, unit, top)
    return Rect(0, top, room.width, room.height - top)
