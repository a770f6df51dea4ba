"""The form for one of a level's maps: its name, its size, and deleting it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textquest.core import limits
from textquest.core.geometry import Point
from textquest.editor.levels.level_document import Sheet, setting
from textquest.editor.map_resizing import resized_rows
from textquest.ui import form_fields
from textquest.ui.forms import Form, FormRow

if TYPE_CHECKING:
    from textquest.editor.levels.level_editor import LevelEditor

SMALLEST = 3
SIZE_NOTE = "Type a number, or step it. Undo brings back what is cut off."
SIDE_NOTE = "The side that grows or shrinks."


class SheetForm(Form):
    def __init__(self, editor: "LevelEditor") -> None:
        super().__init__(
            editor.shell, editor.craft.sheet_noun.capitalize(), self._entries, width=62
        )
        self._editor = editor
        self._at_left, self._at_top = False, editor.grows_upward
        self._whole: Sheet = editor.page  # What shrinking cuts off comes back, until this closes.

    def _entries(self) -> list[FormRow]:
        editor, shell, span = self._editor, self.shell, (SMALLEST, limits.MAP_SIDE, SIZE_NOTE)
        (width, height), noun = editor.size(), editor.craft.sheet_noun
        name = setting(editor.page.keys, "name", "")
        across, down = {False: "the right", True: "the left"}, {False: "the foot", True: "the top"}
        turn_x, turn_y = partial(self._turn, "x"), partial(self._turn, "y")

        def rename(new: str) -> None:
            editor.set_sheet_key("name", new or name)

        return [
            form_fields.text(
                shell, "Name", name, rename, note="Shown at the top while it is played."
            ),
            *editor.sheet_entries(),
            form_fields.number(shell, "Width", width, lambda w: self._resize((w, height)), *span),
            form_fields.number(shell, "Height", height, lambda h: self._resize((width, h)), *span),
            form_fields.choice(shell, "Width changes at", self._at_left, turn_x, across, SIDE_NOTE),
            form_fields.choice(shell, "Height changes at", self._at_top, turn_y, down, SIDE_NOTE),
            FormRow(f"Delete this {noun}", self._delete, note="Undo brings it back."),
        ]

    def _turn(self, axis: str, side: bool) -> None:
        self._whole = self._editor.page
        self._at_left, self._at_top = (side, self._at_top) if axis == "x" else (self._at_left, side)

    def _resize(self, size: Point) -> None:
        editor = self._editor
        if size != editor.size():
            whole = self._whole._replace(keys=editor.page.keys)
            sheet = resized(whole, size, self._at_left, self._at_top, editor.beyond)
            editor.change(editor.tidied(editor.document.with_sheet(editor.sheet, sheet)), self)

    def _delete(self) -> None:
        editor = self._editor
        plan, at = editor.document, editor.sheet
        if len(plan.sheets) == 1:
            self.shell.notify(f"A level needs at least one {editor.craft.sheet_noun}.")
            return
        editor.close_boxes()
        editor.remark = f"{editor.page.name} is deleted. U brings it back."
        editor.change(plan._replace(sheets=plan.sheets[:at] + plan.sheets[at + 1 :]))
        editor.go_to(editor.here)


def resized(
    sheet: Sheet, size: Point, at_left: bool, at_top: bool, beyond: Callable[[str], str]
) -> Sheet:
    (width, height), (old_width, old_height) = size, sheet.size
    dx, dy = (width - old_width) * at_left, (height - old_height) * at_top
    moved = {(x + dx, y + dy): label for (x, y), label in sheet.labels.items()}
    labels = {
        (x, y): label for (x, y), label in moved.items() if 0 <= x < width and 0 <= y < height
    }
    return Sheet(sheet.keys, resized_rows(sheet.rows, size, (dx, dy), beyond), labels)
