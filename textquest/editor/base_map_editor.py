"""The logic of a map editor, without its screen: the cursor, the brush and each tool's effect."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple

from textquest.core.geometry import Point, clamp
from textquest.editor import drawing_tools as tools
from textquest.editor.brush_palette import Brush
from textquest.editor.editor_scene import EditorScene, EditRefused
from textquest.editor.map_viewport import MapViewport
from textquest.editor.open_document import OpenDocument
from textquest.editor.undo_history import D, MapSpot
from textquest.ui.shell import Shell


class Stroke(NamedTuple, Generic[D]):
    """One use of a tool, from the press of a button until its release."""

    tool: tools.Tool
    start: MapSpot
    last: Point
    before: D
    gesture: object


class BaseMapEditor(EditorScene[D]):
    cell_width = 1

    def __init__(self, shell: Shell, opened: OpenDocument[D]) -> None:
        super().__init__(shell, opened)
        self.viewport = MapViewport(self.cell_width)
        self.tool = tools.PAINT
        self.brush = self._terrain_brush = self.brushes()[0]
        self.stroke: Stroke[D] | None = None
        self.message = ""  # Takes the hint's place until the next input.
        self._at = MapSpot(0, 0, 0)

    @abstractmethod
    def brushes(self) -> Sequence[Brush]:
        """Return every brush, group by group, beginning with terrain."""

    @abstractmethod
    def size(self) -> Point:
        """Return the width and height of the map that is shown."""

    @abstractmethod
    def fill_key(self, cell: Point) -> object:
        """Return a value that is equal for cells that the Fill tool treats as alike."""

    @abstractmethod
    def painted(self, document: D, cells: Sequence[Point], brush: Brush) -> D: ...

    @abstractmethod
    def erased(self, document: D, cell: Point) -> D: ...

    @abstractmethod
    def moved(self, document: D, start: MapSpot, end: MapSpot) -> D: ...

    @abstractmethod
    def can_move(self, cell: Point) -> bool: ...

    @abstractmethod
    def place(self, cell: Point, brush: Brush) -> None:
        """Place an object by calling `change`, perhaps after opening a form."""

    @abstractmethod
    def pick(self, cell: Point) -> Brush | None: ...

    @abstractmethod
    def edit(self, cell: Point) -> None:
        """Open the form for the object in a cell."""

    def map_names(self) -> Sequence[str]:
        return ("",)

    @property
    def map_index(self) -> int:
        return min(self._at.map_index, len(self.map_names()) - 1)

    @property
    def cursor(self) -> Point:
        width, height = self.size()
        return clamp(self._at.x, 0, width - 1), clamp(self._at.y, 0, height - 1)

    @property
    def here(self) -> MapSpot:
        return MapSpot(self.map_index, *self.cursor)

    def go_to(self, spot: MapSpot) -> None:
        self.point_at(spot)
        self.viewport.show(self.cursor)

    def point_at(self, spot: MapSpot) -> None:
        """Move the cursor without scrolling the map."""
        changes_map = spot.map_index != self.map_index
        carrying = (tools.MOVE, tools.PLACE_SELECTION)
        if self.stroke and changes_map and self.stroke.tool not in carrying:
            self.cancel_stroke()
        self._at = spot
        if self.stroke and (changes_map or self.stroke.last != self.cursor):
            self._extend(self.stroke)

    def select_tool(self, tool: tools.Tool) -> None:
        self.cancel_stroke()
        self.tool = tool
        if tool in tools.FOR_TERRAIN:
            self.brush = self._terrain_brush

    def select_brush(self, brush: Brush) -> None:
        self.cancel_stroke()
        self.brush = brush
        if brush.terrain:
            self._terrain_brush = brush
        if not brush.terrain or self.tool not in tools.FOR_TERRAIN:
            self.tool = tools.PAINT

    def begin_stroke(self, tool: tools.Tool) -> None:
        """Start to use a tool at the cursor."""
        cell = self.cursor
        try:
            if tool is tools.PAINT and not self.brush.terrain:
                self.place(cell, self.brush)
            elif tool is tools.FILL:
                cells = tools.flood_fill(cell, self.size(), self.fill_key)
                self.change(self.painted(self.document, cells, self.brush))
            elif tool is tools.PICK:
                self.select_brush(self.pick(cell) or self.brush)
            elif tool is tools.EDIT:
                self.edit(cell)
            elif tool is tools.MOVE and not self.can_move(cell):
                raise EditRefused("There is nothing here to move.")
            else:
                self.stroke = Stroke(tool, self.here, cell, self.document, object())
                self._extend(self.stroke)
        except EditRefused as error:
            self.message = str(error)

    def end_stroke(self) -> None:
        self.stroke = None

    def cancel_stroke(self) -> None:
        if stroke := self.stroke:
            self.change(stroke.before, stroke.gesture)
            self.stroke = None

    def undo(self) -> None:
        if self.stroke:
            self.cancel_stroke()
        else:
            super().undo()

    def redo(self) -> None:
        self.cancel_stroke()
        super().redo()

    def _extend(self, stroke: Stroke[D]) -> None:
        """Extend a stroke to the cursor. A line or a rectangle is redrawn from its start."""
        tool, cell, document = stroke.tool, self.cursor, self.document
        self.stroke = stroke._replace(last=cell)
        if tool in (tools.SELECT, tools.PLACE_SELECTION):
            return
        try:
            if tool is tools.PAINT:
                document = self.painted(document, tools.line(stroke.last, cell), self.brush)
            elif tool is tools.ERASE:
                for passed in tools.line(stroke.last, cell)[stroke.last != cell :]:
                    document = self.erased(document, passed)
            elif tool is not tools.MOVE:
                shape = tools.line if tool is tools.LINE else tools.rectangle
                document = self.painted(stroke.before, shape(stroke.start.cell, cell), self.brush)
            elif self.here == stroke.start:
                document = stroke.before
            else:
                document = self.moved(stroke.before, stroke.start, self.here)
        except EditRefused as error:
            self.message = str(error)
            document = stroke.before if tool.second_verb else document
        self.change(document, stroke.gesture)
