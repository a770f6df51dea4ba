"""Putting things on a level's maps, in the ways that are the same for every game."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from textquest.canvas.canvas import Canvas
from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.core.geometry import Point, Rect
from textquest.core.text import printable
from textquest.editor import drawing_tools
from textquest.editor.brush_palette import Brush
from textquest.editor.editor_scene import Refusal
from textquest.editor.levels.document_type import LevelCraft
from textquest.editor.levels.level_document import Plan, Sheet
from textquest.editor.map_editor import MapEditor
from textquest.editor.undo_history import Spot
from textquest.editor.warning_list import Caution
from textquest.ui import styles
from textquest.ui.prompts import TextAreaPrompt

START, SIGN = "@", "?"


class Layout(MapEditor[Plan]):
    """A brush's value is its mark and its label, if it has one."""

    craft: LevelCraft
    terrain: str  # The marks that are terrain,
    solid: str  # those of them that nothing can stand in,
    empty: str  # and what erasing terrain leaves.
    singles: Sequence[tuple[str, str]]  # What a level has just one of: their marks and names.
    sign_length: int
    sign_note: str

    @abstractmethod
    def under(self, sheet: Sheet, cell: Point) -> str:
        """The terrain that the game will put under the thing in this cell."""

    @abstractmethod
    def faults(self, plan: Plan) -> Sequence[Caution]:
        """Those that are worth saying in other words than the loader's."""

    def doubts(self, plan: Plan, level: Any) -> Sequence[Caution]:
        """Of a plan that has loaded as `level`."""
        return ()

    def tidied(self, plan: Plan) -> Plan:
        """Called after terrain has changed."""
        return plan

    @property
    def page(self) -> Sheet:
        return self.document.sheets[self.sheet]

    def sheets(self) -> Sequence[str]:
        return [sheet.name for sheet in self.document.sheets]

    def size(self) -> Point:
        return self.page.size

    def ground(self, cell: Point) -> object:
        return self.page.rows[cell[1]][cell[0]]

    def painted(self, document: Plan, cells: Sequence[Point], brush: Brush) -> Plan:
        """Only what is solid buries things."""
        sheet, mark = document.sheets[self.sheet], brush.value[0]
        if mark not in self.solid:
            cells = [(x, y) for x, y in cells if sheet.rows[y][x] in self.terrain]
        cells = [(x, y) for x, y in cells if sheet.rows[y][x] != mark]
        return self.tidied(document.with_sheet(self.sheet, sheet.put(cells, mark)))

    def erased(self, document: Plan, cell: Point) -> Plan:
        return self.tidied(self.without(document, Spot(self.sheet, *cell)))

    def without(self, plan: Plan, spot: Spot) -> Plan:
        if plan.at(spot) in self.terrain:
            return plan.put(spot, self.empty)
        return plan.put(spot, self.under(plan.sheets[spot.sheet], spot.cell))

    def with_thing(self, plan: Plan, spot: Spot, mark: str, label: str | None) -> Plan:
        if plan.at(spot) in self.solid:
            raise Refusal("That is solid. Put it in the open.")
        if plan.at(spot) not in self.terrain:
            raise Refusal("Something is there already.")
        for earlier in plan.find(mark) if mark in dict(self.singles) else ():
            plan = self.without(plan, earlier)
        return plan.put(spot, mark, label)

    def can_move(self, cell: Point) -> bool:
        return self.page.at(*cell) not in self.terrain

    def moved(self, document: Plan, start: Spot, end: Spot) -> Plan:
        mark, label = document.at(start), document.label(start)
        return self.with_thing(self.without(document, start), end, mark, label)

    def place(self, cell: Point, brush: Brush) -> None:
        (mark, label), spot, gesture = brush.value, Spot(self.sheet, *cell), object()
        if mark == SIGN == self.document.at(spot):
            self.edit(cell)
            return
        plan = self.document
        if label is None and mark == SIGN:
            plan, label = self._take_spare(plan, "signs")
        self.change(self.with_thing(plan, spot, mark, label), gesture)
        if mark == SIGN and brush.value[1] is None:
            self._write_sign(spot, gesture)

    def brush_at(self, cell: Point) -> Brush | None:
        mark, label = self.page.at(*cell), self.page.labels.get(cell)
        alike = [brush for brush in self.brushes() if brush.value[0] == mark]
        return next(
            (brush for brush in alike if brush.value[1] == label), alike[0] if alike else None
        )

    def pick(self, cell: Point) -> Brush | None:
        brush = self.brush_at(cell)
        if brush and brush.value[0] == SIGN:
            return brush._replace(name="Copy of a sign", value=(SIGN, self.page.labels.get(cell)))
        return brush

    def edit(self, cell: Point) -> None:
        if self.page.at(*cell) != SIGN:
            brush = self.brush_at(cell)
            raise Refusal(f"{brush.name} has no settings. {brush.note}" if brush else "Erase this.")
        self._write_sign(Spot(self.sheet, *cell), None)

    def describe(self, cell: Point) -> str:
        mark, brush = self.page.at(*cell), self.brush_at(cell)
        if mark == SIGN:
            return f"Sign: {printable(self.page.labels.get(cell, ''))}"
        return brush.name if brush else f"Unknown: {mark!r}"

    def check(self, document: Plan) -> Sequence[Caution]:
        found = [*self._common_faults(document), *self.faults(document)]
        if any(caution.fatal for caution in found):
            return found
        try:
            level = self.craft.load(self.craft.source_of(document))
        except BadFile as fault:
            return [self.craft.refusal(document, fault), *found]
        return [*found, *self.doubts(document, level)]

    def draw_link(self, canvas: Canvas, seen: Rect, start: Point, end: Point) -> None:
        """A dotted line between two things that work together."""
        for cell in drawing_tools.line(start, end)[1:-1]:
            self.draw_dot(canvas, seen, cell)

    def draw_dot(self, canvas: Canvas, seen: Rect, cell: Point) -> None:
        if seen.contains(*cell) and self.page.at(*cell) in self.terrain:
            x, y = (cell[0] - seen.x) * self.cell_width, cell[1] - seen.y
            canvas.stamp(
                x, y, "•" if self.shell.appearance.unicode else ".", styles.GOLD, bold=True
            )

    def _common_faults(self, plan: Plan) -> list[Caution]:
        found = []
        if not self.craft.name_of(plan).strip():
            found.append(Caution("The level has no title. Give it one under Level.", fatal=True))
        for mark, name in self.singles:
            spots = plan.find(mark)
            if not spots:
                found.append(Caution(f"There is no {name}. Place it from the palette.", fatal=True))
            found += (Caution(f"A second {name}: erase one.", at, True) for at in spots[1:2])
        for spot in plan.find(SIGN)[: limits.MAP_ACTORS]:
            if not (words := plan.label(spot)):
                found.append(Caution("This sign says nothing. Edit it.", spot, words is None))
        return found

    def _take_spare(self, plan: Plan, key: str) -> tuple[Plan, str]:
        """Words that the file had, with no sign for them."""
        sheet = plan.sheets[self.sheet]
        first, *rest = sheet.keys.get(key, [""])
        return plan.with_sheet(self.sheet, sheet.with_key(key, rest)), first

    def _write_sign(self, spot: Spot, gesture: object) -> None:
        def write(words: str) -> None:
            self.change(self.document.put(spot, SIGN, words), gesture)

        words = self.document.label(spot) or ""
        self.shell.push(
            TextAreaPrompt(
                self.shell, "The sign says", words, write, self.sign_length, self.sign_note
            )
        )
