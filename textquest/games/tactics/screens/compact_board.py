"""A board at half size, for showing the whole of a map that is too large for the screen."""

from collections.abc import Mapping
from functools import partial
from math import ceil

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell, blank, glyph, style, text_of
from textquest.canvas.colour import Colour
from textquest.core.geometry import Point, Rect
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.rules.terrain import GROUND, TALL
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.board import warning_cell
from textquest.games.tactics.screens.minimap import map_colour
from textquest.games.tactics.screens.palette import Highlight, Piece
from textquest.ui import styles

STACKED = ":"  # This stands for pieces in one screen cell that colour can't tell apart.
HALF_WALLS = {(True, True): "▓", (True, False): "▀", (False, True): "▄"}


class CompactBoard:
    """A map in which a screen cell holds two tiles, one above the other, or more if it must."""

    def __init__(self, quest: Quest, room: Rect) -> None:
        self._place, self._terrain = quest.background, quest.terrain
        across, down = quest.terrain.width, quest.terrain.height
        self._scale = scale = ceil(max(across / room.width, down / room.height / 2))
        self._area = room.centred(ceil(across / scale), ceil(down / scale / 2))
        self._pieces: dict[Point, list[Point]] = {}  # Each screen cell lists its pieces' tiles.

    def cell_at(self, x: int, y: int) -> Point | None:
        """Return the tile under a screen position, preferring one that holds a piece."""
        if not self._area.contains(x, y):
            return None
        halves = self._tiles_at(x, y)
        return self._pieces.get((x, y), sorted(halves, key=self._terrain.walkable))[-1]

    def screen_rect(self, cell: Point) -> Rect:
        x, y = cell[0] // self._scale, cell[1] // self._scale // 2
        return Rect(self._area.x + x, self._area.y + y, 1, 1)

    def draw(
        self,
        canvas: Canvas,
        appearance: Appearance,
        marks: Mapping[Point, Highlight],
        pieces: Mapping[Point, Piece],
    ) -> None:
        area = self._area
        by_shape = appearance.stark or not appearance.unicode
        ground = partial(self._ground_by_shape, appearance) if by_shape else self._ground
        for y in range(area.y, area.bottom):
            row = [ground(self._tiles_at(x, y), marks) for x in range(area.x, area.right)]
            canvas.paste(area.x, y, row)
        self._pieces = {}
        for cell in pieces:
            self._pieces.setdefault(self.screen_rect(cell)[:2], []).append(cell)
        for (x, y), cells in self._pieces.items():
            piece = pieces[cells[-1]]
            up, down = (pieces[end(cells, key=lambda cell: cell[1])] for end in (min, max))
            if up.bg != down.bg and not by_shape:
                canvas.text(x, y, "▄", style(down.bg, up.bg))
            else:
                letter = STACKED if cells[1:] else piece.letter
                canvas.text(x, y, letter, style(piece.fg, piece.bg, bold=True))

    def draw_cursor(self, canvas: Canvas, cell: Point, pieces: Mapping[Point, Piece]) -> None:
        x, y = self.screen_rect(cell)[:2]
        shown = text_of(canvas.rows[y][x]) if (x, y) in self._pieces else "+"
        canvas.text(x, y, shown, style(palette.BLACK, palette.WHITE, bold=True))
        for beside, bracket in ((x - 1, "["), (x + 1, "]")):
            if (beside, y) not in self._pieces:
                canvas.text(beside, y, bracket, style(palette.WHITE, palette.BLACK, bold=True))

    def _tiles_at(self, x: int, y: int) -> tuple[Point, Point]:
        column, row = (x - self._area.x) * self._scale, (y - self._area.y) * self._scale * 2
        return (column, row), (column, min(row + self._scale, self._terrain.height - 1))

    def _ground(self, tiles: tuple[Point, Point], marks: Mapping[Point, Highlight]) -> Cell:
        up, down = (self._colour(cell, marks.get(cell)) for cell in tiles)
        return blank(up) if up == down else style(down, up) | ord("▄")

    def _colour(self, cell: Point, mark: Highlight | None) -> Colour:
        if mark and mark.warning:
            return palette.RISKY_ON_MAP if mark.tints else palette.DANGER_ON_MAP
        if mark:
            return mark.tints[0]
        return map_colour(self._place, self._terrain.tile(cell), lit=True)

    def _ground_by_shape(
        self, appearance: Appearance, tiles: tuple[Point, Point], marks: Mapping[Point, Highlight]
    ) -> Cell:
        up, down = map(self._terrain.tile, tiles)
        if mark := marks.get(tiles[0]) or marks.get(tiles[1]):
            if mark.warning:
                return warning_cell(styles.BAR_BACKGROUND, appearance)
            return style(mark.fg, styles.BAR_BACKGROUND) | glyph("·")
        low = " " if up in GROUND and down in GROUND else "~"
        shape = HALF_WALLS.get((up in TALL, down in TALL), low)
        return style(styles.SLATE, styles.BAR_BACKGROUND) | glyph(shape)
