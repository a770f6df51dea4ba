"""The form for one of a level's maps: its name, its size, and deleting it."""

from collections.abc import Callable
from functools import partial

from textquest.core import limits
from textquest.core.geometry import Point, Rect
from textquest.editor.levels.level_document import LevelMap, value_or
from textquest.editor.levels.placement_editor import PlacementEditor
from textquest.editor.map_resizing import resized_rows
from textquest.ui import form_fields
from textquest.ui.forms import Form, FormRow

SMALLEST = 3
NAME_NOTE = "Shown at the top while it is played."
SIZE_NOTE = "Type a number, or step it. Undo brings back what is cut off."
SIDE_NOTE = "The side that grows or shrinks."


class MapForm(Form):
    def __init__(self, editor: PlacementEditor) -> None:
        title = editor.doc_type.map_noun.capitalize()
        super().__init__(editor.shell, title, self._all_rows, width=62)
        self._editor = editor
        self._at_left, self._at_top = False, editor.grows_upward
        self._whole = editor.current_map  # Growing restores what shrinking cut off this map.

    def _all_rows(self) -> list[FormRow]:
        editor, shell, span = self._editor, self.shell, (SMALLEST, limits.MAP_SIDE, SIZE_NOTE)
        (width, height), noun = editor.size(), editor.doc_type.map_noun
        name = value_or(editor.current_map.keys, "name", "")
        across, down = {False: "the right", True: "the left"}, {False: "the foot", True: "the top"}
        turn_x, turn_y = partial(self._set_side, "x"), partial(self._set_side, "y")

        def rename(new: str) -> None:
            editor.set_map_key("name", new or name)

        return [
            form_fields.text(shell, "Name", name, rename, note=NAME_NOTE),
            *editor.map_form_rows(),
            form_fields.number(shell, "Width", width, lambda w: self._resize((w, height)), *span),
            form_fields.number(shell, "Height", height, lambda h: self._resize((width, h)), *span),
            form_fields.choice(shell, "Width changes at", self._at_left, turn_x, across, SIDE_NOTE),
            form_fields.choice(shell, "Height changes at", self._at_top, turn_y, down, SIDE_NOTE),
            FormRow(f"Delete this {noun}", self._delete, note="Undo brings it back."),
        ]

    def _set_side(self, axis: str, side: bool) -> None:
        self._whole = self._editor.current_map
        self._at_left, self._at_top = (side, self._at_top) if axis == "x" else (self._at_left, side)

    def _resize(self, size: Point) -> None:
        editor = self._editor
        if size != editor.size():
            whole = self._whole._replace(keys=editor.current_map.keys)
            level_map = resized(whole, size, self._at_left, self._at_top, editor.terrain_beyond)
            document = editor.document.with_map(editor.map_index, level_map)
            editor.change(editor.tidied(document), self)

    def _delete(self) -> None:
        editor = self._editor
        document, at = editor.document, editor.map_index
        if len(document.maps) == 1:
            self.shell.notify(f"A level needs at least one {editor.doc_type.map_noun}.")
            return
        editor.close_boxes()
        editor.message = f"{editor.current_map.name} is deleted. U brings it back."
        editor.change(document._replace(maps=document.maps[:at] + document.maps[at + 1 :]))
        editor.go_to(editor.here)


def resized(
    level_map: LevelMap, size: Point, at_left: bool, at_top: bool, beyond: Callable[[str], str]
) -> LevelMap:
    (width, height), (old_width, old_height) = size, level_map.size
    dx, dy = (width - old_width) * at_left, (height - old_height) * at_top
    moved = {(x + dx, y + dy): label for (x, y), label in level_map.labels.items()}
    labels = {cell: label for cell, label in moved.items() if Rect(0, 0, *size).contains(*cell)}
    return LevelMap(level_map.keys, resized_rows(level_map.rows, size, (dx, dy), beyond), labels)
