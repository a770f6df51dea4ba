"""A map editor's screen: drawing the map and its bars, and handling keys, mouse and gamepad."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas, Viewport
from textquest.canvas.cell import Cell
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import Point, Rect
from textquest.editor import map_bars
from textquest.editor.base_map_editor import BaseMapEditor
from textquest.editor.brush_palette import Brush, Palette, PaletteBox
from textquest.editor.drawing_tools import ERASE, PAINT, PICK, TOOLS, Tool
from textquest.editor.file_menu import file_menu_rows
from textquest.editor.undo_history import D, MapSpot
from textquest.editor.warning_list import EditorWarning
from textquest.input.events import Input, Mouse
from textquest.ui import styles
from textquest.ui.buttons import Button, draw_buttons
from textquest.ui.forms import FormRow, ask_choice
from textquest.ui.menu import cycled
from textquest.ui.menu_input import key_name, menu_action, wheel_step

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
JUMPS = {"home": (-1, 0), "end": (1, 0), "page-up": (0, -1), "page-down": (0, 1)}
PAD_HINTS = [
    Button("(A)", "Use"),
    Button("(X)", "Erase"),
    Button("(Y)", "Palette"),
    Button("(L) (R)", "Tool"),
    Button("Start", "Menu"),
    Button("(B)", "Leave"),
]
HELP = """
# Drawing
Arrows\tMove the cursor. Home, End, PgUp and PgDn go half a screen.
Enter, Space\tUse the tool here, as a click does. A line, a rectangle and a move take two \
presses, or one drag.
Del\tErase here, whatever the tool. So does the right button.
Tab\tOpen the palette, and type a name to find it. Comma and full stop step through it.
Wheel\tScroll down the map and then along it. The arrows at its edges scroll too.
U, Y\tUndo and redo.
W\tList the warnings, and go to one.
S\tSave. Work that isn't finished can be saved too.

# Tools
D Draw\tPaint terrain, or place anything else.
L Line, R Rect\tPaint a line, or a solid rectangle.
F Fill\tPaint the whole patch that the cursor is in.
C Copy\tTake what is under the cursor as the brush.
M Move\tPick something up, and put it down elsewhere.
E Edit\tChange something that has been placed.
X Erase\tTake something away.
"""


class MapEditor(BaseMapEditor[D]):
    follows_pointer = True
    reserved_bottom_rows = 4
    _dragging = False
    _return_spot: MapSpot | None = None  # The cursor returns here if the pointer leaves the map.

    @abstractmethod
    def draw_map(self, canvas: Canvas, visible: Rect) -> None:
        """Draw the visible cells of the map on a canvas of exactly their size."""

    @abstractmethod
    def swatch(self, brush: Brush) -> list[Cell]:
        """Return two or three screen cells that picture a brush."""

    @abstractmethod
    def describe(self, cell: Point) -> str: ...

    @abstractmethod
    def commands(self) -> Sequence[Button]:
        """Return this editor's own buttons for the bottom row, such as Test."""

    def menu(self) -> Sequence[FormRow]:
        """Return this editor's own rows for the More menu."""
        return ()

    def help(self) -> str:
        return HELP

    def draw_over_map(self, canvas: Canvas) -> None:
        """Draw whatever goes between the map and the cursor."""

    def accepts_commands(self) -> bool:
        """Return whether keys may now choose a tool or run a command; if not, say why."""
        return True

    def show_message(self, message: str) -> None:
        self.message = message

    def go_to_warning(self, warning: EditorWarning) -> None:
        super().go_to_warning(warning)
        self.message = warning.text

    def switch_map(self, step: int) -> None:
        self.go_to(MapSpot((self.map_index + step) % len(self.map_names()), *self.cursor))

    def open_palette(self) -> None:
        self.shell.push(PaletteBox(self.shell, self._palette()))

    def _palette(self) -> Palette:
        return Palette(self.brushes(), self.brush, self.swatch, self.select_brush)

    def on_uncovered(self) -> None:
        self._dragging = False

    def tick(self) -> None:
        if not self.stroke:
            super().tick()

    @property
    def needs_ticks(self) -> bool:
        return not self.stroke and super().needs_ticks

    def handle(self, event: Input) -> None:
        name, action = key_name(event).removeprefix("pad:"), menu_action(event)
        if isinstance(event, Mouse):
            self._handle_mouse(event)
            return
        if not name:
            return
        self.message, self._dragging, self._return_spot = "", False, None
        visible, pad = self.viewport.visible, key_name(event).startswith("pad:")
        if name in STEPS:
            self._step(*STEPS[name])
        elif name in JUMPS:
            self._step(JUMPS[name][0] * visible.width // 2, JUMPS[name][1] * visible.height // 2)
        elif pad and name in ("l", "r", "y", "start"):
            self._handle_pad(name)
        elif action == "confirm":
            self._use_tool_by_key(self.tool)
        elif action == "back" and self.stroke:
            self.cancel_stroke()
        elif action == "remove":
            self.cancel_stroke()
            self._use_tool_by_key(ERASE)
        elif name in ("[", "]"):
            self.switch_map(1 if name == "]" else -1)
        elif name in (",", ".") and self.accepts_commands():
            self._step_brush(1 if name == "." else -1)
        elif self.accepts_commands():
            palette = Button("Tab", "", self.open_palette)
            self.handle_buttons(event, [palette, *self._tool_buttons(), *self._buttons()])

    def draw(self, canvas: Canvas) -> None:
        self.draw_behind(canvas)
        bottom, viewport = canvas.height - self.reserved_bottom_rows, self.viewport
        self.draw_over_map(canvas)
        viewport.draw_arrows(canvas, self.hotspots, self.shell.appearance.stark)
        if viewport.visible.contains(*self.cursor):
            map_bars.draw_cursor(canvas, viewport, self.cursor)
        x, y = self.cursor
        place = f"{x},{y} {self.describe((x, y))}"
        map_bars.draw_status(canvas, bottom, place, self.hint(), self.message)
        key = "(Y)" if self.shell.on_pad else "Tab"
        palette, row = self._palette(), bottom + 1
        map_bars.draw_brush_strip(canvas, row, palette, key, self.open_palette, self.hotspots)
        tools, commands = self.button_rows()
        draw_buttons(canvas, bottom + 2, tools, self.hotspots, raised=True)
        draw_buttons(canvas, bottom + 3, commands, self.hotspots)

    def draw_behind(self, canvas: Canvas) -> None:
        self.hotspots.clear()
        canvas.fill(canvas.area, map_bars.OUTSIDE_MAP)
        viewport, room = self.viewport, Rect(0, 1, canvas.width, canvas.height - 5)
        viewport.fit(room, self.size(), self.cursor)
        area, visible = viewport.area, viewport.visible
        picture = Canvas(area.width, area.height)
        self.draw_map(picture, visible)
        map_bars.draw_outline(canvas, area, room)
        for y, row in enumerate(picture.rows, area.y):
            canvas.paste(area.x, y, row)
        canvas.wide_rows |= {area.y + y for y in picture.wide_rows}
        canvas.viewport = Viewport(area.y, area.bottom, visible.x * self.cell_width, visible.y)
        self._draw_map_name(canvas, self.draw_heading(canvas, 26 if self.map_names()[0] else 40))

    def _draw_map_name(self, canvas: Canvas, room: Rect) -> None:
        maps = self.map_names()
        count = f" {self.map_index + 1}/{len(maps)}" * (len(maps) > 1)
        name = clip(maps[self.map_index], room.width - len(count) - 8) + count
        x = room.x + (room.width - width(name)) // 2
        end = canvas.text(x, 0, name, styles.BAR_TEXT)
        if count:
            for left, arrow, step in ((x - 4, "[ ◂", -1), (end + 1, "▸ ]", 1)):
                canvas.text(left, 0, arrow, styles.BAR_KEY)
                self.hotspots.add(Rect(left, 0, 3, 1), partial(self.switch_map, step))

    def button_rows(self) -> tuple[list[Button], list[Button]]:
        """Return the two rows of buttons under the map. The last button is the one to leave."""
        if self.shell.on_pad:
            return [tool._replace(key="") for tool in self._tool_buttons()], PAD_HINTS
        return self._tool_buttons(), self._buttons()

    def hint(self) -> str:
        press, back = ("(A)", "(B)") if self.shell.on_pad else ("Enter or a click", "Esc")
        if self.stroke and self.stroke.tool.second_verb:
            how = "Letting go" if self._dragging else press
            return f"{how} {self.stroke.tool.second_verb}; {back} cancels"
        placing = self.tool is PAINT and not self.brush.terrain
        return f"{press} {'places it' if placing else self.tool.verb}"

    def _tool_buttons(self) -> list[Button]:
        return [
            Button(t.key, t.label, partial(self.select_tool, t), highlighted=t is self.tool)
            for t in TOOLS
        ]

    def _buttons(self) -> list[Button]:
        undo, redo, save, leave = self.common_buttons()
        rest = [*self.commands(), Button("O", "More", self._open_menu), save, leave]
        return [undo, redo, *(b._replace(press=partial(self._run_command, b)) for b in rest)]

    def _run_command(self, button: Button) -> None:
        self.end_stroke()
        if button.press:
            button.press()

    def _open_menu(self) -> None:
        ask_choice(self.shell, "More", [*self.menu(), *file_menu_rows(self)])

    def _handle_pad(self, button: str) -> None:
        if button == "y":
            self.open_palette()
        elif button != "start":
            self.select_tool(cycled(TOOLS, self.tool, 1 if button == "r" else -1))
        elif self.accepts_commands():
            self.end_stroke()
            buttons = [FormRow(button.label, button.press) for button in self._buttons()]
            ask_choice(self.shell, "Menu", buttons)

    def _step(self, dx: int, dy: int) -> None:
        x, y = self.cursor
        self.go_to(MapSpot(self.map_index, x + dx, y + dy))

    def _step_brush(self, step: int) -> None:
        brushes = self.brushes()
        at = brushes.index(self.brush) + step if self.brush in brushes else 0
        self.select_brush(brushes[at % len(brushes)])

    def _use_tool_by_key(self, tool: Tool) -> None:
        """Use a tool at the cursor. Keys can't drag, so a two-point tool takes two presses."""
        self.viewport.show(self.cursor)
        if self.stroke:
            self.end_stroke()
            return
        self.begin_stroke(tool)
        if not tool.second_verb:
            self.end_stroke()

    def _handle_mouse(self, mouse: Mouse) -> None:
        viewport = self.viewport
        over = viewport.area.contains(mouse.x, mouse.y)
        spot = MapSpot(self.map_index, *viewport.cell_at(mouse.x, mouse.y))
        if wheel_step(mouse):
            viewport.scroll_by_wheel(wheel_step(mouse))
        elif mouse.kind == "press":
            self.message, self._return_spot = "", None
            if not self.hotspots.handle(mouse) and over:
                self.point_at(spot)
                self._handle_mouse_button(mouse.button)
        elif mouse.kind == "drag" and self._dragging:
            self.point_at(spot)
            if not over or mouse.x in (viewport.area.x, viewport.area.right - 1):
                viewport.show(self.cursor)
        elif mouse.kind == "release" and self._dragging:
            self._dragging, stroke = False, self.stroke
            # After a click without a drag, a two-point tool waits for a second click.
            if stroke and not (stroke.tool.second_verb and stroke.start == self.here):
                self.end_stroke()
        elif mouse.kind == "move" and over and spot != self.here:
            self.message = "" if self.stroke else self.message
            self._return_spot = self._return_spot or self.here
            self.point_at(spot)
        elif mouse.kind == "move" and not over and self._return_spot and not self.stroke:
            self.point_at(self._return_spot)

    def _handle_mouse_button(self, button: str) -> None:
        if self.stroke and self.stroke.tool.second_verb:
            (self.end_stroke if button == "left" else self.cancel_stroke)()
        else:
            self.begin_stroke({"right": ERASE, "middle": PICK}.get(button, self.tool))
            self._dragging = self.stroke is not None
