"""Reading a quest file's map, and the places of its objects, given as marks or as cells."""

import string

from textquest.core.geometry import Point, Rect, spanned
from textquest.core.text_map import Marks, TextMap
from textquest.core.toml_document import TomlTable
from textquest.games.tactics.files import file_kinds
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules.quest_event import MAX_AREA_CELLS
from textquest.games.tactics.rules.terrain import GROUND, TALL, TILES, Terrain

PORTAL, TOKEN = "@", "*"
MARKS = "".join(sorted(set(string.ascii_letters + string.digits + "$!?") - set(TILES)))


class QuestMap:
    def __init__(self, table: TomlTable, background: str, dense: bool) -> None:
        self._taken: dict[Point, str] = {}
        self._marks: Marks = {}
        self._drawing = TextMap.read(table) if "rows" in table else None
        known = {PORTAL, TOKEN}
        for entry in table.tables("enemies") + table.tables("boxes") + table.tables("allies"):
            if "mark" in entry:
                known.add(_read_mark(entry, known))
        if self._drawing:
            self._marks = self._drawing.marks(TILES + " ", known, "tactics-files")
            rows = rows_without_marks(self._drawing.rows, self._marks)
        else:
            rows = read_place(background).backgrounds["dense" if dense else "open"]
        self.terrain = Terrain(rows)

    def is_drawn(self, mark: str) -> bool:
        return bool(self._marks.get(mark))

    def place_one(self, table: TomlTable, key: str, mark: str, what: str) -> Point:
        """Claim and return the cell of the portal or the token."""
        drawn = self._marks.get(mark, [])
        if self._drawing and len(drawn) + (key in table) > 1:
            raise self._drawing.error(drawn[-1], f"{what} is placed twice; a quest has just one")
        if not drawn and key not in table:
            problem = f"{what} is missing; draw it as {mark!r}, or give {key} = [x, y]"
            raise table.error("rows", problem)
        cell = drawn[0] if drawn else file_kinds.read_cell(table, key)
        return self._claim(table, key, cell, what)

    def place(self, table: TomlTable, what: str) -> list[Point]:
        """Claim and return the cells of one [[enemies]], [[boxes]] or [[allies]] table."""
        if "mark" not in table and "at" not in table:
            raise table.error("at", f"{what} has no place; expected a 'mark', or at = [x, y]")
        cells = []
        if "mark" in table:
            mark = table.get("mark", str)
            if not self.is_drawn(mark):
                raise table.error("mark", f"{mark!r} is not drawn anywhere in 'rows'")
            cells += [self._claim(table, "mark", cell, what) for cell in self._marks[mark]]
        if "at" in table:
            cells += [self._claim(table, "at", c, what) for c in file_kinds.read_cells(table, "at")]
        return cells

    def read_area(self, table: TomlTable, key: str) -> Rect:
        """Return the area under `key`, which holds one cell or two opposite corners."""
        corners, terrain = file_kinds.read_cells(table, key), self.terrain
        if len(corners) > 2:
            problem = f"has {len(corners)} cells; expected one, or two opposite corners"
            raise table.error(key, f"{key!r} {problem}")
        for x, y in corners:
            if not (0 <= x < terrain.width and 0 <= y < terrain.height):
                problem = f"off the map, which is {terrain.width} × {terrain.height}"
                raise table.error(key, f"{key!r} has a corner at [{x}, {y}], {problem}")
        area = spanned(corners[0], corners[-1])
        if (cells := area.width * area.height) > MAX_AREA_CELLS:
            raise table.error(
                key, f"{key!r} covers {cells:,} cells; the limit is {MAX_AREA_CELLS:,}"
            )
        return area

    def _claim(self, table: TomlTable, key: str, cell: Point, what: str) -> Point:
        (x, y), terrain = cell, self.terrain
        if not (0 <= x < terrain.width and 0 <= y < terrain.height):
            problem = f"off the map, which is {terrain.width} × {terrain.height}"
        elif not terrain.walkable(cell):
            problem = f"on {terrain.tile(cell)!r}; expected ground that can be walked on"
        elif cell in self._taken:
            problem = f"where {self._taken[cell]} already is"
        else:
            self._taken[cell] = what
            return cell
        raise table.error(key, f"{what} is at [{x}, {y}], {problem}")


def area_data(area: Rect) -> list[int] | list[list[int]]:
    first, last = [area.x, area.y], [area.right - 1, area.bottom - 1]
    return first if first == last else [first, last]


def _read_mark(entry: TomlTable, known: set[str]) -> str:
    mark = entry.get("mark", str)
    if len(mark) != 1 or mark not in MARKS:
        problem = f"'mark' is {mark[:10]!r}; expected one digit, letter (not o), $, ! or ?"
        raise entry.error("mark", problem)
    if mark in known:
        raise entry.error("mark", f"the mark {mark!r} is already in use")
    return mark


def rows_without_marks(rows: tuple[str, ...], marks: Marks) -> tuple[str, ...]:
    """Return the rows with walls for blanks, and the commonest adjacent ground for each mark."""
    cleared = [row.replace(" ", TALL[0]) for row in rows]
    drawn = Terrain(rows)
    for x, y in (cell for cells in marks.values() for cell in cells):
        beside = [drawn.tile(cell) for cell in drawn.exits[x, y]]
        cleared[y] = cleared[y][:x] + max(GROUND, key=beside.count) + cleared[y][x + 1 :]
    return tuple(cleared)
