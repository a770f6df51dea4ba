"""Copying, moving or mirroring a rectangle of a level, with the objects in it."""

import re
from abc import ABC, abstractmethod

from textquest.core.geometry import Point, Rect
from textquest.editor.levels.level_document import LevelDocument, LevelMap
from textquest.editor.levels.placement_editor import PlacementEditor
from textquest.editor.rectangle_transfer import Outcome, Transfer, loss_notes, would_bury
from textquest.editor.undo_history import MapSpot


class LevelTransfer(ABC):
    """One transfer, worked out step by step in `document`. Each game adds its own links."""

    grounds: str  # A move leaves behind one of these, or of `walls`.
    walls: str

    def __init__(
        self, editor: PlacementEditor, document: LevelDocument, transfer: Transfer
    ) -> None:
        self.editor, self.transfer = editor, transfer
        self.before = self.document = document
        self.source = document.maps[transfer.source_map]
        self.carried: list[Point] = []  # The source's cells whose objects go to the target.
        self.notes: list[str] = []
        self.problems: list[str] = []

    @abstractmethod
    def repair(self) -> None:
        """Mend what the pasted rectangle has upset, or else add a note or a problem."""

    def unique_name(self, mark: str) -> str | None:
        """Return the name of an object that is never copied or pasted over, or else None."""
        name = dict(self.editor.unique_marks).get(mark)
        return name and f"the {name}"

    def stays_behind(self, cell: Point) -> bool:
        """Return whether the object in a cell of the source is left where it is."""
        return self.transfer.copies and bool(self.unique_name(self.source.at(*cell)))

    def ground_under(self, cell: Point) -> str:
        return self.editor.terrain_under(self.source, cell)

    def can_stay_on(self, mark: str, tile: str) -> bool:
        """Return whether a unique object can keep its cell when this tile is pasted there."""
        return tile not in self.editor.solid

    def prepared(self, source: LevelMap) -> LevelMap:
        """Return the source map with any changes that its tiles and labels need on the way."""
        return source

    @property
    def target(self) -> LevelMap:
        return self.document.maps[self.transfer.target_map]

    def set_target(self, level_map: LevelMap) -> None:
        self.document = self.document.with_map(self.transfer.target_map, level_map)

    def name_at(self, level_map: LevelMap, cell: Point) -> str:
        mark, label = level_map.at(*cell), level_map.labels.get(cell)
        alike = [brush for brush in self.editor.brushes() if brush.value[0] == mark]
        brush = min(alike, key=lambda brush: brush.value[1] != label, default=None)
        return self.unique_name(mark) or (brush.name if brush else repr(mark))

    def outcome(self) -> Outcome[LevelDocument]:
        objects = self._objects_in(self.source, self.transfer.source)
        staying = list(filter(self.stays_behind, objects))
        self.carried = [cell for cell in objects if cell not in staying]
        if not self.transfer.copies:
            self._vacate(staying)
        replaced = self._paste(staying)
        self.repair()
        left_out = {self.name_at(self.source, c): c for c in staying if self.transfer.copies}
        notes = [*loss_notes(replaced, list(left_out)), *self.notes, *self._new_warnings()[:1]]
        return Outcome(self.document, notes, self.problems)

    def _objects_in(self, level_map: LevelMap, area: Rect) -> list[Point]:
        """Return the cells in an area that hold an object, or terrain that has a label."""
        pattern = re.compile(f"[^{re.escape(self.editor.terrain)}]")
        marked = {
            (found.start(), y)
            for y in range(area.y, area.bottom)
            for found in pattern.finditer(level_map.rows[y], area.x, area.right)
        }
        return sorted(marked | {cell for cell in level_map.labels if area.contains(*cell)})

    def _vacate(self, staying: list[Point]) -> None:
        source, transfer = self.source, self.transfer
        labels = {c: text for c, text in source.labels.items() if not transfer.source.contains(*c)}
        left = LevelMap(
            source.keys, transfer.vacated(source.rows, self.grounds, self.walls), labels
        )
        for cell in staying:
            left = left.put([cell], source.at(*cell))
        self.document = self.document.with_map(transfer.source_map, left)

    def _paste(self, staying: list[Point]) -> list[str]:
        """Put the rectangle on the target, and return the names of the objects that it replaces."""
        source, old, transfer = self.source, self.target, self.transfer
        for cell in staying:
            source = source.put([cell], self.ground_under(cell))
        source = self.prepared(source)
        labels = {c: text for c, text in old.labels.items() if not transfer.target.contains(*c)}
        labels |= {
            transfer.destination(c): source.labels[c] for c in self.carried if c in source.labels
        }
        self.set_target(LevelMap(old.keys, transfer.pasted(source.rows, old.rows), labels))
        replaced = []
        for cell in self._objects_in(old, transfer.target):
            mark, new = old.at(*cell), self.target.at(*cell)
            if not (name := self.unique_name(mark)):
                if (mark, old.labels.get(cell)) != (new, labels.get(cell)):
                    replaced.append(self.name_at(old, cell))
            elif new in self.editor.terrain and cell not in labels and self.can_stay_on(mark, new):
                self.document = self.document.put(MapSpot(transfer.target_map, *cell), mark)
            else:
                self.problems.append(would_bury(name, cell))
        return replaced

    def _new_warnings(self) -> list[str]:
        if self.problems:
            return []
        known = {warning.text for warning in self.editor.document_warnings(self.before)}
        found = self.editor.document_warnings(self.document)
        return [f"New warning: {warning.text}" for warning in found if warning.text not in known]
