"""The screen on which the author points out a cell or an area of the quest's map."""

from collections.abc import Callable

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Point, Rect, spanned
from textquest.editor import map_bars
from textquest.editor.map_editor import JUMPS, STEPS, MapEditor
from textquest.editor.undo_history import MapSpot
from textquest.games.tactics.files.quest_document import QuestDocument
from textquest.games.tactics.rules.quest_event import MAX_AREA_CELLS
from textquest.input.events import Input, Mouse
from textquest.ui import styles
from textquest.ui.decorations import draw_hints
from textquest.ui.menu_input import is_click, key_name, menu_action, wheel_step
from textquest.ui.shell import Scene


class AreaPicker(Scene):
    """The editor's map, on which two presses mark opposite corners, or one marks a single cell."""

    follows_pointer = True

    def __init__(
        self,
        editor: MapEditor[QuestDocument],
        question: str,
        take: Callable[[Rect], object],
        old: Rect | None = None,
        one_cell: bool = False,
    ) -> None:
        super().__init__(editor.shell)
        self._editor, self._question, self._take, self._one_cell = editor, question, take, one_cell
        self._corner: Point | None = None
        if old:
            editor.go_to(MapSpot(0, old.x, old.y))

    @property
    def _area(self) -> Rect:
        return spanned(self._corner or self._editor.cursor, self._editor.cursor)

    def handle(self, event: Input) -> None:
        editor, action = self._editor, menu_action(event)
        name, visible = key_name(event).removeprefix("pad:"), editor.viewport.visible
        if action == "back" and self._corner:
            self._corner = None
        elif action == "back":
            self.shell.pop()
        elif isinstance(event, Mouse):
            self._handle_mouse(event)
        elif action == "confirm":
            self._mark_corner()
        elif name in STEPS or name in JUMPS:
            (x, y), (dx, dy) = editor.cursor, (STEPS | JUMPS)[name]
            across, down = (1, 1) if name in STEPS else (visible.width // 2, visible.height // 2)
            editor.go_to(MapSpot(0, x + dx * across, y + dy * down))

    def draw(self, canvas: Canvas) -> None:
        editor, viewport, area = self._editor, self._editor.viewport, self._area
        editor.draw_behind(canvas)
        map_bars.draw_selection(canvas, viewport, area, self.shell.appearance.stark)
        if viewport.visible.contains(*editor.cursor):
            map_bars.draw_cursor(canvas, viewport, editor.cursor)
        top, (x, y) = canvas.height - editor.reserved_bottom_rows, editor.cursor
        canvas.fill(Rect(0, top, canvas.width, editor.reserved_bottom_rows), styles.PANEL)
        size = f"{area.width} × {area.height}" * bool(self._corner)
        map_bars.draw_status(canvas, top, f"{x},{y} {editor.describe((x, y))}", size, "")
        canvas.text(1, top + 1, self._question, styles.TITLE)
        verb = "here" if self._one_cell else "other corner" if self._corner else "first corner"
        draw_hints(canvas, [("Arrows", "move"), ("Enter", verb), ("Esc", "back")])

    def _handle_mouse(self, mouse: Mouse) -> None:
        viewport = self._editor.viewport
        if wheel_step(mouse):
            viewport.scroll_by_wheel(wheel_step(mouse))
        elif viewport.area.contains(mouse.x, mouse.y):
            self._editor.point_at(MapSpot(0, *viewport.cell_at(mouse.x, mouse.y)))
            dragged = mouse.kind == "release" and self._corner not in (None, self._editor.cursor)
            if is_click(mouse) or dragged:
                self._mark_corner()

    def _mark_corner(self) -> None:
        if self._area.width * self._area.height > MAX_AREA_CELLS:
            self.shell.notify(f"An area has at most {MAX_AREA_CELLS:,} cells.")
        elif self._corner or self._one_cell:
            self.shell.pop()
            self._take(self._area)
        else:
            self._corner = self._editor.cursor
