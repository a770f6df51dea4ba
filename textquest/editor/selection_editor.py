"""A map editor's Select tool: marking a rectangle, and previewing its copy, move or mirror."""

from abc import abstractmethod
from functools import partial
from typing import Generic, NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Point, Rect, clamp, spanned
from textquest.editor import map_bars
from textquest.editor.base_map_editor import Stroke
from textquest.editor.drawing_tools import PLACE_SELECTION, SELECT
from textquest.editor.map_editor import MapEditor
from textquest.editor.rectangle_transfer import Outcome, Transfer
from textquest.editor.undo_history import D, MapSpot
from textquest.input.events import Input
from textquest.ui.buttons import Button
from textquest.ui.menu_input import key_name, menu_action

PAD_KEYS = {"C": "X", "M": "Y", "H": "L", "V": "R"}
HELP = """
# Rectangles
V Select\tMark two corners, or drag. The keys below then show a preview.
C Copy, M Move\tCarry it with the arrows or the mouse, on this map or any other.
H, V\tMirror it left-right or top-bottom, where it is or while you carry it.
Enter, Esc\tPut it down, or cancel. The status line names whatever it would replace.
"""


class Selection(NamedTuple, Generic[D]):
    document: D  # The selection lasts only until this document is changed.
    map_index: int
    area: Rect


class Preview(NamedTuple, Generic[D]):
    """A transfer that is on the screen, but not yet in the undo history, a draft or a file."""

    transfer: Transfer
    outcome: Outcome[D]
    grip: Point | None  # The cursor's place in the rectangle, or None if that stays where it is.


class SelectionEditor(MapEditor[D]):
    _selection: Selection[D] | None = None
    _preview: Preview[D] | None = None

    @abstractmethod
    def transferred(self, document: D, transfer: Transfer) -> Outcome[D]:
        """Return the result of a transfer whose target lies inside its map."""

    @property
    def document(self) -> D:
        return self._preview.outcome.document if self._preview else super().document

    @property
    def selection(self) -> Selection[D] | None:
        """The rectangle that is being marked, or that has been."""
        now, stroke = self.opened.history.now, self.stroke
        if stroke and stroke.tool is SELECT:
            return Selection(now, self.map_index, spanned(stroke.start.cell, self.cursor))
        return self._selection if self._selection and self._selection.document is now else None

    def help(self) -> str:
        return super().help() + HELP

    def point_at(self, spot: MapSpot) -> None:
        super().point_at(spot)
        if not (preview := self._preview) or not (grip := preview.grip):
            return
        (x, y), (width, height), source = self.cursor, self.size(), preview.transfer.source
        left = clamp(x - grip[0], 0, width - source.width)
        top = clamp(y - grip[1], 0, height - source.height)
        super().point_at(MapSpot(self.map_index, left + grip[0], top + grip[1]))
        transfer = preview.transfer._replace(target_map=self.map_index, corner=(left, top))
        if transfer != preview.transfer:
            self._show_preview(transfer, grip)

    def go_to(self, spot: MapSpot) -> None:
        self.point_at(spot)
        if self._preview and self._preview.grip:
            self.viewport.show_area(self._preview.transfer.target)
        self.viewport.show(self.cursor)

    def switch_map(self, step: int) -> None:
        if self._preview and not self._preview.grip:
            self._carry(copies=False)
        super().switch_map(step)

    def end_stroke(self) -> None:
        if self._preview:
            self._put_down(self._preview)
        else:
            self._selection = self.selection
            super().end_stroke()

    def cancel_stroke(self) -> None:
        self.message = "" if self.selection else self.message
        self._selection = self._preview = None
        super().cancel_stroke()

    def handle(self, event: Input) -> None:
        name = key_name(event)
        if not (name and self.selection and self._handle_selection_key(name, menu_action(event))):
            super().handle(event)

    def show_warnings(self, title: str = "Warnings") -> None:
        if self.accepts_commands():
            super().show_warnings(title)

    def draw(self, canvas: Canvas) -> None:
        if self._preview:
            outcome = self._preview.outcome
            self.message = self.message or " ".join(outcome.problems[:1] or outcome.notes)
        super().draw(canvas)

    def draw_over_map(self, canvas: Canvas) -> None:
        stark = self.shell.appearance.stark
        if preview := self._preview:
            is_refused = bool(preview.outcome.problems)
            map_bars.draw_selection(
                canvas, self.viewport, preview.transfer.target, stark, is_refused
            )
        elif (selection := self.selection) and selection.map_index == self.map_index:
            map_bars.draw_selection(canvas, self.viewport, selection.area, stark)

    def hint(self) -> str:
        if not (selection := self.selection):
            return super().hint()
        hint = super().hint() if self.stroke else "Copy, move or mirror it"
        return f"{selection.area.width} by {selection.area.height}. {hint}"

    def button_rows(self) -> tuple[list[Button], list[Button]]:
        tools, commands = super().button_rows()
        if not self.selection:
            return tools, commands
        on_pad = self.shell.on_pad
        confirm, back = ("(A)", "(B)") if on_pad else ("Enter", "Esc")
        actions = [
            button._replace(key=f"({PAD_KEYS[button.key]})") if on_pad else button
            for button in self._selection_buttons()
        ]
        if not self._preview:
            leave = Button(back, "Cancel" if self.stroke else "Done", self.cancel_stroke)
            return actions, [*commands[:-1], leave]
        commands = [Button(confirm, "Put it down", self.end_stroke)]
        if len(self.map_names()) > 1 and not on_pad:
            commands.append(Button("[ ]", "Another map", partial(self.switch_map, 1)))
        return actions, [*commands, Button(back, "Cancel", self.cancel_stroke)]

    def accepts_commands(self) -> bool:
        if self._preview:
            self.message = "First put the rectangle down, or cancel it."
        return not self._preview

    def _selection_buttons(self) -> list[Button]:
        preview = self._preview
        moves = bool(preview and preview.grip and not preview.transfer.copies)
        copies = bool(preview and preview.transfer.copies)
        across = bool(preview and preview.transfer.left_right)
        down = bool(preview and preview.transfer.top_bottom)
        return [
            Button("C", "Copy", partial(self._carry, copies=True), highlighted=copies),
            Button("M", "Move", partial(self._carry, copies=False), highlighted=moves),
            Button("H", "Mirror left-right", partial(self._mirror, True), highlighted=across),
            Button("V", "Mirror top-bottom", partial(self._mirror, False), highlighted=down),
        ]

    def _handle_selection_key(self, name: str, action: str | None) -> bool:
        """Act on a key that has its own meaning for a selection, and return whether it has."""
        for button in self._selection_buttons():
            if button.press and name in (button.key.lower(), f"pad:{PAD_KEYS[button.key].lower()}"):
                self.message = ""
                button.press()
                return True
        if action == "back" or (name == "u" and self._preview):
            self.cancel_stroke()
            return True
        if action == "remove":
            self.message = (
                "Del doesn't erase a selection. To clear a rectangle, paint it with Rect."
            )
        return action == "remove"

    def _lift(self) -> tuple[Transfer, Point | None]:
        """Return the previewed transfer and grip, or begin with the selection where it is."""
        if self._preview:
            return self._preview.transfer, self._preview.grip
        self.end_stroke()
        assert self._selection
        document, number, area = self._selection
        x, y = self.cursor
        x, y = clamp(x, area.x, area.right - 1), clamp(y, area.y, area.bottom - 1)
        self.go_to(MapSpot(number, x, y))
        self.stroke = Stroke(PLACE_SELECTION, self.here, self.cursor, document, object())
        return Transfer(number, area, number, (area.x, area.y)), None

    def _carry(self, copies: bool) -> None:
        transfer, grip = self._lift()
        (x, y), (left, top, width, height) = self.cursor, transfer.target
        grip = grip or (clamp(x - left, 0, width - 1), clamp(y - top, 0, height - 1))
        self._show_preview(transfer._replace(copies=copies), grip)
        self.go_to(MapSpot(transfer.target_map, left + grip[0], top + grip[1]))

    def _mirror(self, left_right: bool) -> None:
        transfer, grip = self._lift()
        if left_right:
            self._show_preview(transfer._replace(left_right=not transfer.left_right), grip)
        else:
            self._show_preview(transfer._replace(top_bottom=not transfer.top_bottom), grip)

    def _show_preview(self, transfer: Transfer, grip: Point | None) -> None:
        document, (width, height) = self.opened.history.now, self.size()
        if transfer.source.width > width or transfer.source.height > height:
            outcome = Outcome(document, (), [f"It doesn't fit: this map is {width} by {height}."])
        else:
            outcome = self.transferred(document, transfer)
        self._preview, self.message = Preview(transfer, outcome, grip), ""

    def _put_down(self, preview: Preview[D]) -> None:
        transfer, outcome, grip = preview
        if outcome.problems:
            return
        self._preview = self.stroke = None
        self.change(outcome.document)
        self._selection = Selection(self.document, transfer.target_map, transfer.target)
        verb = "Copied." if transfer.copies else "Moved." if grip else "Mirrored."
        self.message = " ".join([verb, *outcome.notes])
