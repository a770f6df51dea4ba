"""A board at half size, for showing the whole of a map that is too large for the screen."""

from functools import partial
from itertools import product
from math import ceil

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell, blank, glyph, style
from textquest.canvas.colour import Colour
from textquest.core.geometry import Point, Rect
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.rules.terrain import GROUND, TALL
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.board import warning_cell
from textquest.games.tactics.screens.board_pieces import piece_cells, set_apart
from textquest.games.tactics.screens.minimap import map_colour
from textquest.games.tactics.screens.palette import Highlight, Marks, Piece, Pieces
from textquest.ui import styles

# A piece whose screen cells are taken goes to the first of these offsets that is free.
OFFSETS = sorted(product(range(-12, 13), range(-6, 7)), key=lambda at: at[0] ** 2 + 4 * at[1] ** 2)
HALF_WALLS = {(True, True): "▓", (True, False): "▀", (False, True): "▄"}


def danger_sample(appearance: Appearance) -> Piece:
    """Return a piece that looks as threatened ground does on a compact board."""
    glyphs = palette.WARNING * 2 if _is_drawn_by_shape(appearance) else "  "
    return Piece(glyphs, palette.WOUND, palette.DANGER_ON_MAP)


def _is_drawn_by_shape(appearance: Appearance) -> bool:
    return appearance.stark or not appearance.unicode


class CompactBoard:
    """A map in which a screen cell holds two tiles, one above the other, or more if it must."""

    def __init__(self, quest: Quest, room: Rect) -> None:
        self._place, self._terrain = quest.background, quest.terrain
        across, down = quest.terrain.width, quest.terrain.height
        self._scale = scale = ceil(max(across / room.width, down / room.height / 2))
        self._area = room.centred(ceil(across / scale), ceil(down / scale / 2))
        self._pieces: dict[Point, Point] = {}  # These screen cells show the pieces on these tiles.

    def cell_at(self, x: int, y: int) -> Point | None:
        """Return the tile under a screen position, preferring one that holds a piece."""
        if not self._area.contains(x, y) and (x, y) not in self._pieces:
            return None
        halves = self._tiles_at(x, y)
        return self._pieces.get((x, y), sorted(halves, key=self._terrain.walkable)[-1])

    def screen_rect(self, cell: Point) -> Rect:
        if spots := [spot for spot, tile in self._pieces.items() if tile == cell]:
            return Rect(*spots[0], len(spots), 1)
        x, y = cell[0] // self._scale, cell[1] // self._scale // 2
        return Rect(self._area.x + x, self._area.y + y, 1, 1)

    def draw(self, canvas: Canvas, appearance: Appearance, marks: Marks, pieces: Pieces) -> None:
        area = self._area
        by_shape = _is_drawn_by_shape(appearance)
        ground = partial(self._ground_by_shape, appearance) if by_shape else self._ground
        for y in range(area.y, area.bottom):
            row = [ground(self._tiles_at(x, y), marks) for x in range(area.x, area.right)]
            canvas.paste(area.x, y, row)
        self._pieces = self._place_pieces(pieces)
        placed = {self.screen_rect(cell)[:2]: pieces[cell] for cell in set(self._pieces.values())}
        for (x, y), piece in set_apart(placed, appearance, step=2).items():
            canvas.paste(x, y, piece_cells(piece, appearance))

    def draw_cursor(self, canvas: Canvas, cell: Point, pieces: Pieces) -> None:
        place, ink = self.screen_rect(cell), style(palette.WHITE, palette.BLACK, bold=True)
        marks = {(place.x - 1, place.y): "[", (place.right, place.y): "]"}
        if all(spot in self._pieces for spot in marks):
            marks = {(place.x, place.y - 1): "▼", (place.x, place.y + 1): "▲"}
        for spot, mark in {**marks, place[:2]: "+"}.items():
            if spot not in self._pieces:
                canvas.text(*spot, mark, ink)

    def _place_pieces(self, pieces: Pieces) -> dict[Point, Point]:
        """Give each piece two screen cells: its own if they are free, or else the nearest."""
        self._pieces = {}
        homes = {cell: self.screen_rect(cell) for cell in reversed(list(pieces))}
        placed: dict[Point, Point] = {}
        for offsets in (OFFSETS[:1], OFFSETS):
            for cell, home in list(homes.items()):
                for x, y in ((home.x + dx, home.y + dy) for dx, dy in offsets):
                    spots = dict.fromkeys([(x, y), (x + 1, y)], cell)
                    if self._area.contains(x, y) and placed.keys().isdisjoint(spots):
                        placed |= spots
                        del homes[cell]
                        break
        return placed

    def _tiles_at(self, x: int, y: int) -> tuple[Point, Point]:
        column, row = (x - self._area.x) * self._scale, (y - self._area.y) * self._scale * 2
        return (column, row), (column, min(row + self._scale, self._terrain.height - 1))

    def _ground(self, tiles: tuple[Point, Point], marks: Marks) -> Cell:
        up, down = (self._colour(cell, marks.get(cell)) for cell in tiles)
        return blank(up) if up == down else style(down, up) | ord("▄")

    def _colour(self, cell: Point, mark: Highlight | None) -> Colour:
        if mark and mark.warning:
            return palette.RISKY_ON_MAP if mark.tints else palette.DANGER_ON_MAP
        if mark:
            return mark.tints[0]
        return map_colour(self._place, self._terrain.tile(cell), lit=True)

    def _ground_by_shape(
        self, appearance: Appearance, tiles: tuple[Point, Point], marks: Marks
    ) -> Cell:
        up, down = map(self._terrain.tile, tiles)
        if mark := marks.get(tiles[0]) or marks.get(tiles[1]):
            if mark.warning:
                return warning_cell(styles.BAR_BACKGROUND, appearance)
            is_goal = mark.tints in (palette.DESTINATION.tints, palette.ARRIVAL.tints)
            return style(mark.fg, styles.BAR_BACKGROUND) | glyph(mark.stark[0] if is_goal else "·")
        low = " " if up in GROUND and down in GROUND else "~"
        shape = HALF_WALLS.get((up in TALL, down in TALL), low)
        return style(styles.SLATE, styles.BAR_BACKGROUND) | glyph(shape)
