"""Painting terrain and placing objects on a level's maps, as every real-time game does."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, cast

from textquest.canvas.canvas import Canvas
from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.core.geometry import Point, Rect
from textquest.core.text import printable
from textquest.editor import drawing_tools
from textquest.editor.brush_palette import Brush
from textquest.editor.editor_scene import EditRefused
from textquest.editor.levels.document_type import LevelDocumentType
from textquest.editor.levels.level_document import LevelDocument, LevelMap
from textquest.editor.selection_editor import SelectionEditor
from textquest.editor.undo_history import MapSpot
from textquest.editor.warning_list import EditorWarning
from textquest.ui import styles
from textquest.ui.forms import FormRow
from textquest.ui.prompts import TextAreaPrompt

START, SIGN = "@", "?"


def next_of_pairs(ends: dict[str, int], plural: str) -> str:
    """Given how many ends each mark has, return one that lacks its second, or an unused one."""
    if free := [mark for wanted in (1, 0) for mark, count in ends.items() if count == wanted]:
        return free[0]
    raise EditRefused(f"The limit is {len(ends)} pairs of {plural}.")


class PlacementEditor(SelectionEditor[LevelDocument]):
    """A map editor for levels. Each brush's value is a mark, and a label or None."""

    terrain: str  # These marks are terrain.
    solid: str  # No object can stand in these kinds of terrain.
    empty: str  # Erasing terrain leaves this mark.
    unique_marks: Sequence[tuple[str, str]]  # A level has exactly one of each (mark, name).
    sign_length: int
    sign_note: str
    grows_upward: bool

    @abstractmethod
    def map_form_rows(self) -> Sequence[FormRow]: ...

    @abstractmethod
    def terrain_beyond(self, mark: str) -> str:
        """Return the terrain that is added past an edge with this mark, when a map grows."""

    @abstractmethod
    def terrain_under(self, level_map: LevelMap, cell: Point) -> str:
        """Return the terrain that the game will put under the object in a cell."""

    @abstractmethod
    def document_warnings(self, document: LevelDocument) -> Sequence[EditorWarning]:
        """Return the game's warnings that need no loaded level, in clearer words than errors."""

    def level_warnings(self, document: LevelDocument, level: Any) -> Sequence[EditorWarning]:
        """Return the game's warnings about a document that has loaded as `level`."""
        return ()

    def tidied(self, document: LevelDocument) -> LevelDocument:
        """Return the document with any repairs that the game needs after terrain has changed."""
        return document

    @property
    def doc_type(self) -> LevelDocumentType:
        return cast(LevelDocumentType, self.opened.doc_type)

    @property
    def current_map(self) -> LevelMap:
        return self.document.maps[self.map_index]

    def set_map_key(self, key: str, value: object) -> None:
        document = self.document.with_map(self.map_index, self.current_map.with_key(key, value))
        self.change(document, (self.shell.stack[-1], key))

    def map_names(self) -> Sequence[str]:
        return [level_map.name for level_map in self.document.maps]

    def size(self) -> Point:
        return self.current_map.size

    def fill_key(self, cell: Point) -> object:
        return self.current_map.rows[cell[1]][cell[0]]

    def painted(
        self, document: LevelDocument, cells: Sequence[Point], brush: Brush
    ) -> LevelDocument:
        """Return the document with cells painted. Only solid terrain replaces objects."""
        level_map, mark = document.maps[self.map_index], brush.value[0]
        if mark not in self.solid:
            cells = [(x, y) for x, y in cells if level_map.rows[y][x] in self.terrain]
        cells = [(x, y) for x, y in cells if level_map.rows[y][x] != mark]
        return self.tidied(document.with_map(self.map_index, level_map.put(cells, mark)))

    def erased(self, document: LevelDocument, cell: Point) -> LevelDocument:
        return self.tidied(self.without(document, MapSpot(self.map_index, *cell)))

    def without(self, document: LevelDocument, spot: MapSpot) -> LevelDocument:
        if document.at(spot) in self.terrain:
            return document.put(spot, self.empty)
        return document.put(spot, self.terrain_under(document.maps[spot.map_index], spot.cell))

    def with_thing(
        self, document: LevelDocument, spot: MapSpot, mark: str, label: str | None
    ) -> LevelDocument:
        if document.at(spot) in self.solid:
            raise EditRefused("That is solid. Put it in the open.")
        if document.at(spot) not in self.terrain:
            raise EditRefused("Something is there already.")
        for earlier in document.find(mark) if mark in dict(self.unique_marks) else ():
            document = self.without(document, earlier)
        return document.put(spot, mark, label)

    def can_move(self, cell: Point) -> bool:
        return self.current_map.at(*cell) not in self.terrain

    def moved(self, document: LevelDocument, start: MapSpot, end: MapSpot) -> LevelDocument:
        mark, label = document.at(start), document.label(start)
        return self.with_thing(self.without(document, start), end, mark, label)

    def place(self, cell: Point, brush: Brush) -> None:
        (mark, label), spot, gesture = brush.value, MapSpot(self.map_index, *cell), object()
        if mark == SIGN == self.document.at(spot):
            self.edit(cell)
            return
        document = self.document
        if label is None and mark == SIGN:
            # The file may hold words that had no sign, and the new sign takes the first of them.
            label, *unused = self.current_map.keys.get("signs", [""])
            document = document.with_map(self.map_index, self.current_map.with_key("signs", unused))
        self.change(self.with_thing(document, spot, mark, label), gesture)
        if mark == SIGN and brush.value[1] is None:
            self._write_sign(spot, gesture)

    def brush_at(self, cell: Point) -> Brush | None:
        mark, label = self.current_map.at(*cell), self.current_map.labels.get(cell)
        alike = [brush for brush in self.brushes() if brush.value[0] == mark]
        return min(alike, key=lambda brush: brush.value[1] != label, default=None)

    def pick(self, cell: Point) -> Brush | None:
        brush = self.brush_at(cell)
        if brush and brush.value[0] == SIGN:
            words = self.current_map.labels.get(cell)
            return brush._replace(name="Copy of a sign", value=(SIGN, words))
        return brush

    def edit(self, cell: Point) -> None:
        if self.current_map.at(*cell) != SIGN:
            brush = self.brush_at(cell)
            reason = f"{brush.name} has no settings. {brush.note}" if brush else "Erase this."
            raise EditRefused(reason)
        self._write_sign(MapSpot(self.map_index, *cell), None)

    def describe(self, cell: Point) -> str:
        mark, brush = self.current_map.at(*cell), self.brush_at(cell)
        if mark == SIGN:
            return f"Sign: {printable(self.current_map.labels.get(cell, ''))}"
        return brush.name if brush else f"Unknown: {mark!r}"

    def find_warnings(self, document: LevelDocument) -> Sequence[EditorWarning]:
        found = [*self._common_warnings(document), *self.document_warnings(document)]
        if any(warning.fatal for warning in found):
            return found
        try:
            level = self.doc_type.load(self.doc_type.source_of(document))
        except BadFile as error:
            return [self.doc_type.loader_warning(document, error), *found]
        return [*found, *self.level_warnings(document, level)]

    def draw_link(self, canvas: Canvas, visible: Rect, start: Point, end: Point) -> None:
        """Draw a dotted line between two objects that work together."""
        for cell in drawing_tools.line(start, end)[1:-1]:
            self.draw_dot(canvas, visible, cell)

    def draw_dot(self, canvas: Canvas, visible: Rect, cell: Point) -> None:
        if visible.contains(*cell) and self.current_map.at(*cell) in self.terrain:
            x, y = (cell[0] - visible.x) * self.cell_width, cell[1] - visible.y
            dot = "•" if self.shell.appearance.unicode else "."
            canvas.stamp(x, y, dot, styles.GOLD, bold=True)

    def _common_warnings(self, document: LevelDocument) -> Iterator[EditorWarning]:
        if not self.doc_type.name_of(document).strip():
            yield EditorWarning("The level has no title. Give it one under Level.", fatal=True)
        for mark, name in self.unique_marks:
            spots = document.find(mark)
            if not spots:
                yield EditorWarning(f"There is no {name}. Place it from the palette.", fatal=True)
            elif len(spots) > 1:
                yield EditorWarning(f"A second {name}: erase one.", spots[1], fatal=True)
        for spot in document.find(SIGN)[: limits.MAP_ACTORS]:
            if not (words := document.label(spot)):
                yield EditorWarning("This sign says nothing. Edit it.", spot, words is None)

    def _write_sign(self, spot: MapSpot, gesture: object) -> None:
        def write(words: str) -> None:
            self.change(self.document.put(spot, SIGN, words), gesture)

        words = self.document.label(spot) or ""
        length, note = self.sign_length, self.sign_note
        self.shell.push(TextAreaPrompt(self.shell, "The sign says", words, write, length, note))
