"""A scrolling view of a quest's terrain, on which highlights and pieces are drawn."""

from collections.abc import Mapping
from functools import cache

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell, Style, style
from textquest.canvas.colour import WHITE, Colour, brightness, mix
from textquest.canvas.text_width import width
from textquest.canvas.tiles import TILE_WIDTH
from textquest.core.geometry import Point, Rect, clamp
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules.terrain import Terrain
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.palette import Highlight, Piece
from textquest.ui import styles

MARGIN = 3  # This many tiles are kept in view round whatever is being shown.
# Tiles are drawn double size if this many, or all of them, would still be in view.
MIN_ZOOMED_VIEW = (30, 18)
TINT_STRENGTH = 0.45


class Board:
    def __init__(self, place: str, terrain: Terrain) -> None:
        self.tiles = read_place(place).tiles
        self.terrain = terrain
        # The visible area is measured in tiles, and may overhang the map.
        self.visible = Rect(0, 0, terrain.width, terrain.height)
        self._area = Rect(0, 0, 0, 0)
        self._zoom = 1
        self._subject: Point = (0, 0)

    def fit(self, area: Rect) -> None:
        """Fit the board to an area of the screen, at double size if there is room."""
        if area != self._area:
            across, down = area.width // TILE_WIDTH, area.height
            size = self.terrain.width, self.terrain.height
            can_zoom = across // 2 >= min(MIN_ZOOMED_VIEW[0], size[0]) and down // 2 >= min(
                MIN_ZOOMED_VIEW[1], size[1]
            )
            self._area, self._zoom = area, 2 if can_zoom else 1
            self.visible = Rect(0, 0, across // self._zoom, down // self._zoom)
            self.centre_on(self._subject)

    def centre_on(self, cell: Point) -> None:
        self._subject = cell
        self._scroll_to(cell[0] - self.visible.width // 2, cell[1] - self.visible.height // 2)

    def show(self, cell: Point, margin: int = MARGIN) -> None:
        """Scroll no further than is needed to have `cell` well in view."""
        self._subject, (x, y), visible = cell, cell, self.visible
        across, down = min(margin, (visible.width - 1) // 2), min(margin, (visible.height - 1) // 2)
        self._scroll_to(
            clamp(visible.x, x + across + 1 - visible.width, x - across),
            clamp(visible.y, y + down + 1 - visible.height, y - down),
        )

    def scroll(self, dx: int, dy: int) -> None:
        self._scroll_to(self.visible.x + dx, self.visible.y + dy)

    def has_more(self, dx: int, dy: int) -> bool:
        """Return whether some of the map is out of view in the direction `(dx, dy)`."""
        visible, terrain = self.visible, self.terrain
        across = visible.x > 0 if dx < 0 else dx > 0 and visible.right < terrain.width
        down = visible.y > 0 if dy < 0 else dy > 0 and visible.bottom < terrain.height
        return across or down

    def cell_at(self, x: int, y: int) -> Point | None:
        """Return the tile under a screen position, or None if there is none."""
        column = self.visible.x + (x - self._area.x) // (TILE_WIDTH * self._zoom)
        row = self.visible.y + (y - self._area.y) // self._zoom
        return (column, row) if self._is_shown((column, row)) else None

    def screen_rect(self, cell: Point) -> Rect:
        wide, tall = TILE_WIDTH * self._zoom, self._zoom
        x, y = cell[0] - self.visible.x, cell[1] - self.visible.y
        return Rect(self._area.x + x * wide, self._area.y + y * tall, wide, tall)

    def draw(
        self,
        canvas: Canvas,
        appearance: Appearance,
        marks: Mapping[Point, Highlight],
        pieces: Mapping[Point, Piece],
    ) -> None:
        visible, zoom = self.visible, self._zoom
        canvas.fill(self._area, styles.BAR)
        columns = range(max(visible.x, 0) * zoom, min(visible.right, self.terrain.width) * zoom)
        for y in range(max(visible.y, 0) * zoom, min(visible.bottom, self.terrain.height) * zoom):
            cells = [cell for x in columns for cell in self._ground_cells(x, y, appearance, marks)]
            start = self.screen_rect((columns[0] // zoom, y // zoom))
            canvas.paste(start.x, start.y + y % zoom, cells)
        for cell, piece in pieces.items():
            if self._is_shown(cell):
                _draw_piece(canvas, self.screen_rect(cell), piece)

    def draw_cursor(self, canvas: Canvas, cell: Point, pieces: Mapping[Point, Piece]) -> None:
        """Draw the cursor: a block on bare ground, or else brackets that hide no other piece."""
        if not self._is_shown(cell):
            return
        (x, y), place = cell, self.screen_rect(cell)
        if cell not in pieces:
            _draw_piece(canvas, place, Piece("[]", palette.BLACK, palette.WHITE))
            return
        sides = [((x - 1, y), place.x - 1, "["), ((x + 1, y), place.right, "]")]
        free = [(at, mark) for beside, at, mark in sides if beside not in pieces]
        for at, mark in free:
            for row in range(place.y, place.bottom):
                canvas.stamp(at, row, mark, palette.WHITE, bold=True)
        if not free:
            canvas.stamp(place.x, place.y - 1, "▼", palette.WHITE, bold=True)

    def draw_label(self, canvas: Canvas, cell: Point, rise: int, text: str, style: Style) -> None:
        if self._is_shown(cell):
            place, area, size = self.screen_rect(cell), self._area, width(text)
            x = clamp(place.x + (place.width - size) // 2, area.x, area.right - size)
            canvas.text(x, max(place.y - rise, area.y), text, style)

    def _is_shown(self, cell: Point) -> bool:
        x, y = cell
        on_map = 0 <= x < self.terrain.width and 0 <= y < self.terrain.height
        return on_map and self.visible.contains(x, y)

    def _scroll_to(self, x: int, y: int) -> None:
        def clamp_start(start: int, room: int, size: int) -> int:
            return (size - room) // 2 if size < room else clamp(start, 0, size - room)

        self.visible = self.visible._replace(
            x=clamp_start(x, self.visible.width, self.terrain.width),
            y=clamp_start(y, self.visible.height, self.terrain.height),
        )

    def _ground_cells(
        self, x: int, y: int, appearance: Appearance, marks: Mapping[Point, Highlight]
    ) -> tuple[Cell, ...]:
        """Return two screen cells of terrain. At double size, `x` and `y` count half tiles."""
        zoom = self._zoom
        cell = x // zoom, y // zoom
        glyphs, fg, bg = self.tiles[self.terrain.rows[cell[1]][cell[0]]].tile(x, y, appearance)
        if appearance.stark:  # Only pieces get a light background, so that they stand out.
            fg, bg = max(fg, bg, key=brightness), palette.BLACK
        if not (mark := marks.get(cell)):
            return _tile_cells(glyphs, fg, bg, False)
        if appearance.stark:
            glyphs = mark.stark if appearance.unicode else mark.stark.replace("░", ":")
            return _tile_cells(glyphs, mark.fg, bg, True)
        glyphs = mark.glyphs if (x % zoom, y % zoom) == (0, 0) else "  "
        return _tile_cells(glyphs, mark.fg, _tinted(bg, mark.tint), True)


@cache
def _tile_cells(glyphs: str, fg: Colour, bg: Colour, bold: bool) -> tuple[Cell, ...]:
    return tuple(style(fg, bg, bold) | ord(glyph) for glyph in glyphs)


@cache
def _tinted(bg: Colour, tint: Colour) -> Colour:
    """Mix a tint into a background. A 256-colour terminal shows the tint's own fallback."""
    return mix(bg, tint, TINT_STRENGTH) | tint & ~WHITE


def _draw_piece(canvas: Canvas, place: Rect, piece: Piece) -> None:
    cell_style = style(piece.fg, piece.bg, bold=True)
    for y in range(place.y, place.bottom):
        canvas.text(place.x, y, piece.glyphs.center(place.width), cell_style)
    if place.height > 1 and piece.health is not None:
        bar = "▬" * max(round(piece.health * place.width), 1)
        canvas.text(place.x, place.y + 1, bar.ljust(place.width), cell_style)
