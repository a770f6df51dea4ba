"""The pack editor's screen: its levels on the left, and the pack as a whole on the right."""

from collections.abc import Callable
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, wrap
from textquest.core.geometry import Rect
from textquest.core.text import counted
from textquest.editor.open_document import OpenDocument
from textquest.editor.packs.document_type import PackDocument
from textquest.editor.packs.pack_commands import GameParts, PackCommands
from textquest.input.events import Input, Mouse
from textquest.ui import styles
from textquest.ui.buttons import Button, draw_buttons
from textquest.ui.decorations import draw_panel
from textquest.ui.forms import FormRows
from textquest.ui.help_screen import show_help
from textquest.ui.menu_input import key_name, menu_action
from textquest.ui.panels import split_columns
from textquest.ui.shell import Shell

WIDTH, HEIGHT, LIST_WIDTH, NOTE_ROWS = 100, 30, 0.54, 3
MOVE_KEYS = {"[": -1, "]": 1, "pad:l": -1, "pad:r": 1}
HELP = """
# The pack editor
A pack is a campaign: {0}s in order, with a story and an ending. Each change is saved at once.
Tab\tGo between the {0}s and the pack. So do Left and Right.
Enter\tOn a {0}: edit it, play it, move it or take it out.
E, P\tEdit the {0}, or play it alone.
[ and ]\tMove it up or down (L and R on a pad). A password holds a place in the list, so this \
changes what passwords open.
Del\tTake it out. Its file is kept, and Add brings it back.
U, Y\tUndo and redo.

# Proof
A {0} is proved once it has a winning replay. Your own win is kept as one: in Play it through, in \
Play it, or from the start of the saved {0} in its editor. A changed {0} may need a new win.
"""


class PackEditor(PackCommands):
    def __init__(self, shell: Shell, opened: OpenDocument[PackDocument], game: GameParts) -> None:
        super().__init__(shell, opened, game)
        self._pack_list = FormRows(self.pack_rows)
        self._focus = self.level_list
        self._panes: dict[FormRows, Rect] = {}

    def help(self) -> str:
        return HELP.format(self.noun)

    def draw(self, canvas: Canvas) -> None:
        self.draw_behind(canvas)
        area = Rect(0, 1, canvas.width, canvas.height - 2)
        area = area.centred(min(WIDTH, area.width), min(HEIGHT, area.height))
        top = area._replace(height=area.height - NOTE_ROWS - 2)
        left, right = split_columns(top, int(top.width * LIST_WIDTH))
        self._panes = {self.level_list: left, self._pack_list: right}
        titles = f"{self.noun.capitalize()}s, in order", "The pack"
        for (rows, box), title in zip(self._panes.items(), titles, strict=True):
            rows.draw(canvas, draw_panel(canvas, box, title).inset(0, 1), rows is self._focus)
        self._draw_note(canvas, area._replace(y=top.bottom, height=NOTE_ROWS + 2))
        self.hotspots.clear()
        draw_buttons(canvas, canvas.height - 1, self._buttons(), self.hotspots)

    def draw_behind(self, canvas: Canvas) -> None:
        self.draw_sky(canvas)
        levels = self.document.levels
        proved = sum(self.status.of(entry).is_proved for entry in levels)
        counts = counted(len(levels), self.noun) + f", {proved} proved" * bool(levels)
        canvas.fill(Rect(0, 0, canvas.width, 1), styles.BAR)
        title = clip(self.document.text("title") or "Untitled pack", canvas.width - 34)
        x = canvas.text(1, 0, title, styles.BAR_KEY)
        is_unsaved = self.opened.unsaved and not self.needs_ticks
        canvas.text(x, 0, " * not saved" * is_unsaved, styles.BAR_TEXT)
        canvas.text(canvas.width - len(counts) - 1, 0, counts, styles.BAR_TEXT)

    def handle(self, event: Input) -> None:
        action, name = menu_action(event), key_name(event)
        if isinstance(event, Mouse):
            under = (rows for rows, box in self._panes.items() if box.contains(event.x, event.y))
            self._focus = next(under, self._focus)
            if not self.hotspots.handle(event):
                self._focus.handle(event)
        elif name in MOVE_KEYS:
            self._on_level(self.move_level, MOVE_KEYS[name])
        elif name in ("tab", "shift+tab"):
            self._switch_pane()
        elif action in ("left", "right"):
            self._focus = self.level_list if action == "left" else self._pack_list
        elif action == "remove":
            self._on_level(self.take_out_level)
        elif action and action != "back":
            self._focus.handle(event)
        elif name == "ctrl+s":
            self.save(partial(self.shell.notify, "Saved. Each change is saved as you make it."))
        elif name != "w":
            self.handle_buttons(event, [*self._buttons(), *self.common_buttons()])

    @property
    def _is_on_level(self) -> bool:
        return self._focus is self.level_list and self.level_list.index < len(self.document.levels)

    def _on_level(self, command: Callable[..., None], *arguments: int) -> None:
        if self._is_on_level:
            command(self.level_list.index, *arguments)

    def _buttons(self) -> list[Button]:
        def on_level(key: str, label: str, command: Callable[..., None], *more: int) -> Button:
            return Button(key, label, partial(self._on_level, command, *more))

        undo, redo, _, leave = self.common_buttons()
        on_pad, is_left = self.shell.on_pad, self._focus is self.level_list
        choose = Button("Enter", "Choose", self._focus.choose)
        other = "Pack" if is_left else f"{self.noun.capitalize()}s"
        switch = Button(self.arrows("←→") if on_pad else "Tab", other, self._switch_pane)
        ends = [switch, leave, Button("?", "Help", partial(show_help, self.shell))]
        if not self._is_on_level:
            return [choose, *[undo, redo] * (not on_pad), *ends]
        changes = [
            on_level("L" if on_pad else "[", "Up", self.move_level, -1),
            on_level("R" if on_pad else "]", "Down", self.move_level, 1),
            on_level("Del", "Out", self.take_out_level),
        ]
        if on_pad:
            return [choose, *changes, *ends]
        uses = on_level("E", "Edit", self.edit_level), on_level("P", "Play", self.play_level)
        return [*uses, *changes, undo, *ends]

    def _switch_pane(self) -> None:
        self._focus = self._pack_list if self._focus is self.level_list else self.level_list

    def _draw_note(self, canvas: Canvas, box: Rect) -> None:
        inside, row = draw_panel(canvas, box, ""), self._focus.selected
        problem = row.note if row.alarm else self.status.problem
        lines = wrap(self.shell.hide_host_paths(problem or row.note), inside.width)
        for y, line in enumerate(lines[: inside.height], inside.y):
            canvas.text(inside.x, y, line, styles.ALARM if problem else styles.TEXT)
