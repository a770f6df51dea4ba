"""A scrolling view of a quest's terrain, on which highlights and pieces are drawn."""

from collections.abc import Iterable
from copy import copy
from functools import cache

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell, Style, style, text_of, unpack_style
from textquest.canvas.colour import WHITE, Colour, brightness, mix, to_256
from textquest.canvas.contrast import MIN_CONTRAST, contrast_ratio
from textquest.canvas.text_width import width
from textquest.canvas.tiles import TILE_WIDTH
from textquest.core.geometry import Point, Rect, clamp
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules.terrain import Terrain
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.board_pieces import piece_cells, set_apart
from textquest.games.tactics.screens.palette import Marks, Piece, Pieces
from textquest.ui import styles

MARGIN = 3  # This many tiles are kept in view round whatever is being shown.
# Tiles are drawn double size if this many, or all of them, would still be in view.
MIN_ZOOMED_VIEW = (30, 18)
TINT_STRENGTH = 0.75
ROAD, BRIDGE = ",", "="
LABEL_REACH = 6, 4  # A label is moved at most this many columns and rows to keep off the pieces.


class Board:
    def __init__(self, place: str, terrain: Terrain) -> None:
        self.tiles = read_place(place).tiles
        self.terrain = terrain
        self._papers = frozenset(to_256(bg) for art in self.tiles.values() for bg in art.papers)
        # The visible area is measured in tiles, and may overhang the map.
        self.visible = Rect(0, 0, terrain.width, terrain.height)
        self._area = Rect(0, 0, 0, 0)
        self._zoom = 1
        self._subject: Point = (0, 0)
        self._plain_rows: dict[int, tuple[object, list[Cell]]] = {}

    def fit(self, area: Rect, may_scroll: bool = True) -> None:
        """Fit the board to an area of the screen, at double size if there is room."""
        if area != self._area:
            across, down = area.width // TILE_WIDTH, area.height
            size = self.terrain.width, self.terrain.height
            least = MIN_ZOOMED_VIEW if may_scroll else size
            can_zoom = across // 2 >= min(least[0], size[0]) and down // 2 >= min(least[1], size[1])
            self._area, self._zoom = area, 2 if can_zoom else 1
            self.visible = Rect(0, 0, across // self._zoom, down // self._zoom)
            self.centre_on(self._subject)

    def moved_to(self, area: Rect, centre: Point) -> "Board":
        """Return a copy of the board, at the same size of tile, in another area of the screen."""
        board, zoom = copy(self), self._zoom
        board._area = area
        board.visible = Rect(0, 0, area.width // TILE_WIDTH // zoom, area.height // zoom)
        board.centre_on(centre)
        return board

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

    def draw(self, canvas: Canvas, appearance: Appearance, marks: Marks, pieces: Pieces) -> None:
        visible, zoom, marked = self.visible, self._zoom, {y for _, y in marks}
        canvas.fill(self._area, styles.BAR)
        columns = range(max(visible.x, 0) * zoom, min(visible.right, self.terrain.width) * zoom)
        for y in range(max(visible.y, 0) * zoom, min(visible.bottom, self.terrain.height) * zoom):
            cells = self._row_cells(y, columns, appearance, marks if y // zoom in marked else {})
            start = self.screen_rect((columns[0] // zoom, y // zoom))
            canvas.paste(start.x, start.y + y % zoom, cells)
        for cell, piece in set_apart(pieces, appearance).items():
            place = self.screen_rect(cell)
            if self._is_shown(cell) and zoom == 1:
                canvas.paste(place.x, place.y, piece_cells(piece, appearance))
            elif self._is_shown(cell):
                _draw_large_piece(canvas, place, piece, appearance)

    def draw_cursor(self, canvas: Canvas, cell: Point, pieces: Pieces) -> None:
        """Draw the cursor: brackets round a tile, or another mark where they would hide a piece."""
        if not self._is_shown(cell):
            return
        (x, y), place = cell, self.screen_rect(cell)
        sides = [((x - 1, y), place.x - 1, "["), ((x + 1, y), place.right, "]")]
        free = [(at, mark) for beside, at, mark in sides if beside not in pieces]
        if cell not in pieces:  # On bare ground, a bracket steps inside to keep off a piece.
            left, right = (beside in pieces for beside, _, _ in sides)
            free = [(place.x - 1 + left, "["), (place.right - right, "]")]
        for at, mark in free:
            for row in range(place.y, place.bottom):
                canvas.stamp(at, row, mark, palette.WHITE, bold=True)
        ends = [((x, y - 1), place.y - 1, "▼"), ((x, y + 1), place.bottom, "▲")]
        open_ends = [(at, mark) for beside, at, mark in ends if beside not in pieces]
        if not free and open_ends:
            canvas.stamp(place.x, *open_ends[0], palette.WHITE, bold=True)
        elif not free:
            shown = canvas.rows[place.y][place.x : place.right]
            canvas.text(place.x, place.y, "".join(map(text_of, shown)), palette.CURSOR)

    def draw_labels(
        self, canvas: Canvas, labels: Iterable[tuple[Point, str, Style]], pieces: Iterable[Point]
    ) -> None:
        """Draw each label as near to its tile as it can be without covering a piece or a label."""
        area, taken = self._area, [self.screen_rect(cell) for cell in pieces]
        for cell, text, label_style in labels:
            place, size = self.screen_rect(cell), width(text)
            left = place.x + (place.width - size) // 2
            spots = (Rect(left + dx, place.y + dy, size, 1) for dx, dy in _label_offsets())
            for spot in spots if self._is_shown(cell) else ():
                inside = area.contains(spot.x, spot.y) and spot.right <= area.right
                if inside and not any(spot.overlaps(other) for other in taken):
                    canvas.text(spot.x, spot.y, text, label_style)
                    taken.append(spot)
                    break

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

    def _row_cells(
        self, y: int, columns: range, appearance: Appearance, marks: Marks
    ) -> list[Cell]:
        """Return a row of terrain. A row without highlights is kept for the next frame."""
        look = self.terrain.rows[y // self._zoom], columns, self._zoom, appearance
        if not marks and (kept := self._plain_rows.get(y)) and kept[0] == look:
            return kept[1]
        cells = [cell for x in columns for cell in self._ground_cells(x, y, appearance, marks)]
        if not marks:
            self._plain_rows[y] = look, cells
        return cells

    def _ground_cells(
        self, x: int, y: int, appearance: Appearance, marks: Marks
    ) -> tuple[Cell, ...]:
        """Return two screen cells of terrain. At double size, `x` and `y` count half tiles."""
        zoom = self._zoom
        cell = x // zoom, y // zoom
        ground = self.terrain.rows[cell[1]][cell[0]]
        glyphs, fg, bg = self.tiles[ground].tile(x, y, appearance)
        if appearance.stark:  # Only pieces get a light background, so that they stand out.
            fg, bg = max(fg, bg, key=brightness), palette.BLACK
        if not (mark := marks.get(cell)):
            return _tile_cells(glyphs, fg, bg, False)
        texture, ink = glyphs.strip()[:1] or " ", fg
        keeps_terrain = mark.tints == palette.REACH_TINTS
        if mark.tints and appearance.stark:
            glyphs, fg = mark.stark if appearance.unicode else mark.stark.replace("░", ":"), mark.fg
        elif mark.tints:
            glyphs, fg = mark.glyphs if (x % zoom, y % zoom) == (0, 0) else "  ", mark.fg
            if not (keeps_terrain and ground == BRIDGE):
                bg = _tinted(bg, mark.tints, self._papers, ground == ROAD)
        cells = _tile_cells(glyphs, fg, bg, bool(mark.tints))
        if keeps_terrain and (glyphs[1] == " " or ground == BRIDGE):
            cells = cells[0], style(ink, bg) | ord(texture)
        if mark.warning and (x % zoom, y % zoom) == (zoom - 1, 0):
            return cells[0], warning_cell(bg, appearance, is_far=not mark.tints)
        return cells


@cache
def _tile_cells(glyphs: str, fg: Colour, bg: Colour, bold: bool) -> tuple[Cell, ...]:
    return tuple(style(fg, bg, bold) | ord(glyph) for glyph in glyphs)


@cache
def _tinted(bg: Colour, tints: tuple[Colour, ...], papers: frozenset[int], is_road: bool) -> Colour:
    """Mix a tint into a background. A 256-colour terminal shows the tint's own index."""
    tint = next((tint for tint in tints if to_256(tint) not in papers), tints[0])
    tint = palette.ROAD_TINTS.get(tint, tint) if is_road else tint
    return mix(bg, tint, TINT_STRENGTH) | tint & ~WHITE


@cache
def warning_cell(bg: Colour, appearance: Appearance, is_far: bool = False) -> Cell:
    """Return the mark of a threatened tile, in the strongest red that stands out from `bg`.

    Tiles beyond the hero's reach get a smaller mark, so that enemies show among them.
    """
    if appearance.theme == "monochrome" or not appearance.colours:  # Bold is kept for enemies.
        return style(styles.SILVER, bg) | ord(palette.WARNING)
    mark = palette.FAR_WARNING if is_far and not appearance.by_shape else palette.WARNING
    cells = [style(red, bg, True) | ord(mark) for red in palette.light_reds(appearance)]
    clear = (c for c in cells if contrast_ratio(*appearance.shown_colours(c)) >= MIN_CONTRAST)
    return next(clear, cells[-1])


@cache
def _label_offsets() -> list[Point]:
    """Return the offsets at which to try a label, the nearest first, and above before below."""
    across, down = LABEL_REACH
    offsets = [(dx, dy) for dy in range(-down, down + 1) for dx in range(-across, across + 1)]
    return sorted(offsets, key=lambda at: at[0] ** 2 + (TILE_WIDTH * at[1]) ** 2)


def _draw_large_piece(canvas: Canvas, place: Rect, piece: Piece, appearance: Appearance) -> None:
    """Draw a piece at double size, where its health has a row of its own."""
    cells = piece_cells(piece._replace(health=None), appearance)
    fg, bg, _ = unpack_style(cells[0])
    canvas.fill(place, style(fg, bg) | ord(" "))
    for y in range(place.y, place.bottom if piece.health is None else place.y + 1):
        canvas.paste(place.x + 1, y, cells)
    if piece.health is not None:
        full = place.width if piece.health == 1 else int(piece.health * place.width) or 1
        canvas.text(place.x, place.y + 1, "▬" * full, style(fg, bg, bold=True))
