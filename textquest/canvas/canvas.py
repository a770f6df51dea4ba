"""The `Canvas`, a grid of cells in which one frame is drawn."""

from functools import cache, lru_cache
from typing import NamedTuple

from textquest.canvas.cell import (
    EMPTY,
    GLYPH_MASK,
    SPACE,
    STYLE_MASK,
    TAIL,
    Cell,
    Style,
    glyph,
    style,
    text_of,
    unpack_style,
)
from textquest.canvas.colour import Colour
from textquest.canvas.text_width import NARROW, characters, width
from textquest.core.geometry import Rect
from textquest.core.lazy_dict import LazyDict

_CELL_TEXTS = LazyDict(text_of, max_size=50_000)  # With this, `lines` runs no Python for each cell.


class Viewport(NamedTuple):
    """A hint that rows `top` up to `bottom` show a world from its cell (`x`, `y`).

    From two frames' hints a display knows how far to shift what is already on screen. A wrong
    hint costs extra bytes, but never gives a wrong picture.
    """

    top: int
    bottom: int
    x: int
    y: int
    left: int = 0  # The columns before this one hold something else, and stay still.


class Canvas:
    """A grid of cells. Whatever is drawn past its edges is cut off."""

    __slots__ = ("height", "key_names", "rows", "viewport", "wide_rows", "width")

    def __init__(self, width: int, height: int, fill: Cell = EMPTY) -> None:
        self.width = width
        self.height = height
        self.rows = [[fill] * width for _ in range(height)]
        self.viewport: Viewport | None = None
        self.key_names: dict[str, str] = {}  # Hints show these in place of labels such as "Enter".
        self.wide_rows: set[int] = set()  # The rows that may hold a wide character.

    @property
    def area(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    def paste(self, x: int, y: int, cells: list[Cell]) -> None:
        """Copy a run of cells into a row."""
        start, end = x if x > 0 else 0, x + len(cells)
        if end > self.width:
            end = self.width
        if not 0 <= y < self.height or start >= end:
            return
        row = self.rows[y]
        if y in self.wide_rows:
            self._blank_if_split(row, start)
            self._blank_if_split(row, end)
        row[start:end] = cells if end - start == len(cells) else cells[start - x : end - x]

    def copy_row(self, y: int, line: "Canvas") -> None:
        """Replace a row with the only row of a canvas that is as wide as this one."""
        if 0 <= y < self.height:
            self.rows[y] = line.rows[0].copy()
            if line.wide_rows:
                self.wide_rows.add(y)

    def fill(self, area: Rect, cell: Cell) -> None:
        cells = [cell] * area.width
        for y in range(area.y, area.bottom):
            self.paste(area.x, y, cells)

    def stamp(self, x: int, y: int, character: str, fg: Colour, bold: bool = False) -> None:
        """Draw one narrow character, keeping the background. Any other character shows as `?`."""
        if 0 <= x < self.width and 0 <= y < self.height:
            bg = unpack_style(self.rows[y][x]).bg
            self.paste(x, y, [style(fg, bg, bold) | _narrow_glyph(character)])

    def text(self, x: int, y: int, text: str, style: Style) -> int:
        """Write one line of any text, and return the column after it."""
        if (narrow := _narrow_cells(text, style)) is not None:
            self.paste(x, y, narrow)
            return x + len(narrow)
        cells: list[Cell] = []
        for character, columns in characters(text):
            if columns == 1:
                cells.append(style | glyph(character))
            elif 0 <= x + len(cells) < self.width - 1 and 0 <= y < self.height:
                cells += (style | glyph(character), style | TAIL)
                self.wide_rows.add(y)
            else:
                cells += (style | SPACE, style | SPACE)
        self.paste(x, y, cells)
        return x + len(cells)

    def centre(self, area: Rect, y: int, text: str, style: Style) -> None:
        self.text(area.x + (area.width - width(text)) // 2, y, text, style)

    def lines(self) -> list[str]:
        """Return the canvas as plain text, one string for each row."""
        return ["".join(map(_CELL_TEXTS.__getitem__, row)) for row in self.rows]

    def _blank_if_split(self, row: list[Cell], x: int) -> None:
        """Blank the wide character, if any, that a cut before column `x` would halve."""
        if x < self.width and row[x] & GLYPH_MASK == TAIL:
            row[x - 1] = row[x] = row[x] & STYLE_MASK | SPACE


@lru_cache(maxsize=512)
def _narrow_cells(text: str, style: Style) -> list[Cell] | None:
    """Return the cells of plainly narrow text, or None. Most text is the same in every frame."""
    return [style | code for code in map(ord, text)] if NARROW.fullmatch(text) else None


@cache
def _narrow_glyph(character: str) -> int:
    return glyph(character if characters(character) == [(character, 1)] else "?")
