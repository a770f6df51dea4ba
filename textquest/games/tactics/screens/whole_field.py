"""The screen that shows a whole battlefield at once."""

from textquest.canvas.canvas import Canvas
from textquest.canvas.tiles import TILE_WIDTH
from textquest.core.geometry import Rect
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules import goals
from textquest.games.tactics.rules.battlefield import Battlefield
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.battle_controller import BattleController
from textquest.games.tactics.screens.battle_panels import draw_hint_line
from textquest.games.tactics.screens.board import Board
from textquest.games.tactics.screens.board_key import DANGER, draw_key, key_entries
from textquest.games.tactics.screens.board_pieces import field_pieces
from textquest.games.tactics.screens.compact_board import CompactBoard, danger_sample
from textquest.games.tactics.screens.enemy_legend import LegendEntry, draw_legend, enemy_entries
from textquest.games.tactics.screens.goal_marks import with_goal_marks
from textquest.games.tactics.screens.help import help_text
from textquest.games.tactics.screens.hint_line import describe_cell
from textquest.games.tactics.screens.palette import Pieces
from textquest.input.events import Input, Key, Mouse, Phase
from textquest.ui import styles
from textquest.ui.buttons import Button, Hotspots, draw_buttons
from textquest.ui.menu_input import is_click
from textquest.ui.shell import Scene

BOTTOM_ROWS = 2  # These hold the hint line and the buttons.
LEGEND_COLUMNS = 30
BUTTON_COLUMNS = 42  # The key goes on either side of these.


class WholeField(Scene):
    """The whole map with the battle's own cursor. Leaving brings the cursor's cell into view."""

    needs_screen = "That is a picture. In the battle, type map."
    follows_pointer = True

    def __init__(self, controller: BattleController) -> None:
        super().__init__(controller.shell)
        self._controller = controller
        self._keymap = self.shell.keymap(KIT.name)
        self._spots = Hotspots()
        self._start = controller.cursor
        field = controller.field
        self.board: Board | CompactBoard = Board(field.quest.background, field.terrain)

    def help(self) -> str:
        return help_text(self.shell)

    def acts_once(self, key: Key) -> bool:
        return self._keymap.acts_once(key.name)

    def handle(self, event: Input) -> None:
        if isinstance(event, Mouse):
            self._handle_mouse(event)
        elif isinstance(event, Key) and event.phase is not Phase.RELEASE:
            self._handle_key(event)

    def draw(self, canvas: Canvas) -> None:
        controller, appearance = self._controller, self.shell.appearance
        field, cursor = controller.field, controller.cursor
        room = Rect(0, 0, canvas.width, canvas.height - BOTTOM_ROWS)
        canvas.fill(canvas.area, styles.BAR)
        overlay = controller.orders.overlay(cursor, controller.shows_danger)
        pieces = field_pieces(field, appearance, overlay.chosen)
        marks = with_goal_marks(field, overlay.marks)
        if field.terrain.width * TILE_WIDTH <= room.width and field.terrain.height <= room.height:
            self.board = Board(field.quest.background, field.terrain)
            self.board.fit(room, may_scroll=False)
        else:
            side = Rect(room.right - LEGEND_COLUMNS, 0, LEGEND_COLUMNS, room.height)
            self.board = CompactBoard(field.current_quest, room._replace(width=side.x))
            canvas.fill(side, styles.PANEL)
            entries = _legend_entries(field, pieces)
            if any(mark.warning for mark in overlay.marks.values()):
                entries.insert(0, LegendEntry(danger_sample(appearance), DANGER))
            draw_legend(canvas, side.inset(1, 0), entries, styles.TEXT, in_rows=False)
        self.board.draw(canvas, appearance, marks, pieces)
        self.board.draw_cursor(canvas, cursor, pieces)
        draw_hint_line(canvas, describe_cell(controller.orders, cursor), y=room.bottom)
        self._spots.clear()
        draw_buttons(canvas, canvas.height - 1, self._buttons(), self._spots)
        if isinstance(self.board, Board):
            left = Rect(0, canvas.height - 1, (canvas.width - BUTTON_COLUMNS) // 2, 1)
            key = key_entries(field, self.board.visible, appearance, overlay.marks, pieces)
            draw_key(canvas, [left, left._replace(x=canvas.width - left.width)], key)

    def _buttons(self) -> list[Button]:
        controller = self._controller

        def key(name: str) -> str:
            return self._keymap.hint(name, self.shell.appearance.unicode)

        return [
            Button(key("confirm"), "Look there", self._look_there),
            Button(key("danger"), "Danger", self._toggle_danger, True, controller.shows_danger),
            Button("Esc", "Back", self._back),
        ]

    def _handle_key(self, key: Key) -> None:
        action = self._keymap.action(key.name)
        name = action.name if action else ""
        if action and (action.dx or action.dy):
            self._controller.point_at(self._controller.cell_beside_cursor(action.dx, action.dy))
        elif key.phase is Phase.REPEAT:
            return
        elif key.name == "esc" or name in ("cancel", "whole_field"):
            self._back()
        elif name == "confirm":
            self._look_there()
        elif name == "danger":
            self._toggle_danger()

    def _handle_mouse(self, mouse: Mouse) -> None:
        if mouse.kind == "press" and mouse.button == "right":
            self._back()
        elif not self._spots.handle(mouse) and (cell := self.board.cell_at(mouse.x, mouse.y)):
            self._controller.point_at(cell)
            if is_click(mouse):
                self._look_there()

    def _toggle_danger(self) -> None:
        self._controller.do("danger")

    def _look_there(self) -> None:
        self._controller.view.board.centre_on(self._controller.cursor)
        self.shell.pop()

    def _back(self) -> None:
        self._controller.point_at(self._start)
        self.shell.pop()


def _legend_entries(field: Battlefield, pieces: Pieces) -> list[LegendEntry]:
    """Return the key to a compact board."""
    entries = [LegendEntry(pieces[ally.cell], ally.name) for ally in field.living_heroes()]
    if field.token:
        entries.append(LegendEntry(pieces[field.token], field.quest.goal_text))
    if field.destination:
        entries.append(LegendEntry(palette.DESTINATION_SAMPLE, f"Goal: {field.quest.goal.name}"))
    if (awaited := field.escorted) and awaited.absent and not field.unit_at(awaited.cell):
        entries.append(LegendEntry(pieces[awaited.cell], f"{awaited.name}, waiting"))
    if turn := goals.next_arrival(field):
        entries.append(LegendEntry(palette.ARRIVAL_SAMPLE, f"More on turn {turn}"))
    boxes = {palette.BOX_PIECE: "Treasure", palette.LOCKED_BOX_PIECE: "Locked treasure"}
    return [
        *entries,
        *(LegendEntry(piece, name) for piece, name in boxes.items() if piece in pieces.values()),
        LegendEntry(palette.PORTAL_PIECE, "Portal"),
        *enemy_entries(field, pieces),
    ]
