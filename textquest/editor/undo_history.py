"""Undo and redo for immutable documents."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from textquest.core.geometry import Point
from textquest.editor.merging import MergeConflict

D = TypeVar("D")


class MapSpot(NamedTuple):
    """A cell on one of a document's maps."""

    map_index: int
    x: int
    y: int

    @property
    def cell(self) -> Point:
        return self.x, self.y


class UndoStep(NamedTuple, Generic[D]):
    document: D
    where: MapSpot | None
    rebases: int  # How many of the history's rebases `document` has been through.


class UndoHistory(Generic[D]):
    def __init__(self, first: D) -> None:
        self.now = first
        self._past: list[UndoStep[D]] = []
        self._future: list[UndoStep[D]] = []
        self._rebases: list[Callable[[D], D]] = []
        self._gesture: object = None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def change(self, document: D, gesture: object = None, where: MapSpot | None = None) -> None:
        """Record an edit. Consecutive edits with one `gesture`, such as a drag, are one step."""
        if document == self.now:
            return
        if gesture is None or gesture != self._gesture:
            self._past.append(UndoStep(self.now, where, len(self._rebases)))
        self.now, self._gesture, self._future = document, gesture, []
        if document == self._past[-1][0]:  # The gesture has come back to where it began.
            self.now, self._gesture = self._past.pop()[0], None

    def rebase(self, document: D, convert: Callable[[D], D]) -> None:
        """Make `document` current, and pass each other step through `convert` when it's reached.

        The history ends at a step for which `convert` raises `MergeConflict`.
        """
        self._rebases.append(convert)
        self.now, self._gesture = document, None

    def undo(self) -> MapSpot | None:
        """Undo one step, and return the map cell at which that edit was made."""
        return self._step(self._past, self._future)

    def redo(self) -> MapSpot | None:
        return self._step(self._future, self._past)

    def _step(self, source: list[UndoStep[D]], sink: list[UndoStep[D]]) -> MapSpot | None:
        if not source:
            return None
        document, where, rebases = source.pop()
        try:
            for convert in self._rebases[rebases:]:
                document = convert(document)
        except MergeConflict:
            source.clear()
            return None
        sink.append(UndoStep(self.now, where, len(self._rebases)))
        self.now, self._gesture = document, None
        return where
