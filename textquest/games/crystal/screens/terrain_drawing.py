"""Painting a map's terrain, a row at a time as it comes into view."""

from functools import cache, reduce
from operator import or_

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import EMPTY, Cell, blank, style, unpack_style
from textquest.canvas.colour import BLACK, WHITE, Colour, brightness, from_256, mix
from textquest.canvas.sky_backdrop import SkyBackdrop, noise
from textquest.games.crystal.acts import COMMON_TILE_ART, Act, TileArt, ascii_glyph
from textquest.games.crystal.rules.level import Map
from textquest.games.crystal.rules.terrain import (
    BACKGROUNDS,
    BELTS,
    CURRENTS,
    FALSE_WALL,
    GATE,
    GRATE,
    RUBBLE,
    SCENERY,
    SKY,
    SOLIDS,
    SPRING,
)

PHASES = 4  # Animated tiles have this many frames.
SWAY = (0, 1, 2, 1)
WALLS = SOLIDS + FALSE_WALL
BACKDROPS = SKY + BACKGROUNDS + "~"
SUBMERGING = "~" + WALLS + GRATE + GATE + RUBBLE  # Water under one of these has no surface.
COVERING = WALLS + "~" + SPRING + "".join(BELTS)  # Ground under one of these has no cap.
AS_WATER = str.maketrans(dict.fromkeys(CURRENTS, "~"))
STRUCTURE = ";|"  # Stark appearances hint at these walls and posts, or roofs would float.
FAINT = from_256(240)
RIPPLES = "~~  ≈~   ~ "
CRACKS = "╱ ·"
LADDER = {(False, False): "╫", (False, True): "├", (True, True): "─", (True, False): "┤"}
DITHER_BACKGROUND = from_256(234)
DITHER_DEPTH = 2
BORDER = 8  # Painting looks at this many columns beyond those painted.


class TerrainPainter:
    """A painter of one map's terrain, which caches each row.

    The map's edges are extended by `margin` columns, to fill a large window. If `columns` is given,
    only those columns are painted.
    """

    def __init__(
        self,
        level_map: Map,
        act: Act,
        appearance: Appearance,
        margin: int = 0,
        columns: range | None = None,
    ) -> None:
        self.margin = margin
        self._terrain = level_map.terrain
        tiles = {**act.tiles, FALSE_WALL: act.tiles[SOLIDS[0]]}
        self._art = {mark: _for_theme(art, appearance) for mark, art in tiles.items()}
        self._appearance = appearance
        self._dithered = appearance.colours == 256 and appearance.unicode
        self._columns = columns or range(-margin, level_map.terrain.width + margin)
        horizon = max(level_map.terrain.height * 3 // 5, level_map.terrain.height - 16)
        seed = sum(level_map.name.encode())
        sky = act.skies[level_map.sky]
        self._sky = SkyBackdrop(
            sky, self._columns, horizon, appearance.unicode, seed, self._dithered
        )
        self._moving = {"~", *(mark for mark, art in act.tiles.items() if art.flow != "none")}
        self._tiles: dict[int, str] = {}
        self._openings: dict[int, int] = {}
        self._shallow: dict[tuple[int, int], list[int]] = {}
        self._painted: dict[int, list[list[Cell]]] = {}

    def row(self, y: int, phase: int = 0) -> list[Cell]:
        """Return a row's cells from column `-margin` on. The list is shared: don't change it."""
        return self.rows(y, y + 1, phase)[0]

    def rows(self, top: int, bottom: int, phase: int) -> list[list[Cell]]:
        """Return the rows from `top` up to `bottom`, as `row` does."""
        painted = self._painted
        return [(painted.get(y) or self._paint_row(y))[phase] for y in range(top, bottom)]

    def _paint_row(self, y: int) -> list[list[Cell]]:
        tiles, below = self._tiles_at(y), self._tiles_at(y + 1)
        first = self.margin + BORDER  # This is the index of column 0 in a row of tiles.
        stark = self._appearance.stark
        backdrop = [EMPTY] * len(self._columns) if stark else self._sky.row(y)
        paint = self._stark_cell if stark else self._cell
        cells, moving = list(backdrop), []
        for at, x in enumerate(self._columns):
            tile = tiles[x + first]
            if tile != SKY or below[x + first] in WALLS:
                cells[at] = paint(x, y, backdrop[at], 0)
                if tile in self._moving:
                    moving.append((at, x))
        phases = [cells]
        for phase in range(1, PHASES):
            phases.append(list(cells) if moving else cells)
            for at, x in moving:
                phases[-1][at] = paint(x, y, backdrop[at], phase)
        self._painted[y] = phases
        return phases

    def _cell(self, x: int, y: int, sky: Cell, phase: int) -> Cell:
        tile = self._tile(x, y)
        if tile in WALLS:
            return self._wall(x, y, tile, sky)
        if tile == "~":
            return self._water_cell(x, y, phase)
        if tile == SKY:
            return self._with_vegetation(x, y, sky)
        art, glyph = self._art[tile], self._glyph(x, y, tile, phase)
        if not art.paper:
            return style(art.ink, self._background_colour(x, y, sky)) | ord(glyph)
        if art.rounded and (corner := self._corner(x, y)):
            return style(art.paper[0], unpack_style(sky).bg) | ord(corner)
        cell = _glyph_cell(glyph, art.ink, art.paper[0])
        return self._with_vegetation(x, y, cell) if tile in BACKGROUNDS else cell

    def _wall(self, x: int, y: int, tile: str, sky: Cell) -> Cell:
        art = self._art[tile]
        depth = self._depth(x, y, len(art.paper) - 1)
        bg = art.paper[depth]
        above = self._tile(x, y - 1)
        if art.cap is not None and above not in COVERING:
            return style(art.cap, bg) | ord("▀")
        if tile == FALSE_WALL:
            return _glyph_cell(CRACKS[(x + y) % len(CRACKS)], art.ink, bg)
        if depth == 0 and self._appearance.unicode and self._tile(x, y + 1) not in WALLS:
            left, right = (self._tile(x + side, y) in WALLS for side in (-1, 1))
            # Rounding both corners of a block two cells wide would give it a goblet's stem.
            if left != right and self._tile(x + (-2 if left else 2), y) in WALLS:
                return style(bg, self._background_colour(x, y + 1, sky)) | ord("▛" if left else "▜")
        if depth >= DITHER_DEPTH and self._dithered and not art.pattern:
            # The 256-colour palette's dark colours are the backdrops', so deep ground is dithered.
            return style(bg, DITHER_BACKGROUND) | ord("▒")
        deep = depth == len(art.paper) - 1 and not art.pattern and depth > 1
        return _glyph_cell(_texture(art, x, y, 0), art.paper[1] if deep else art.ink, bg)

    def _water_cell(self, x: int, y: int, phase: int) -> Cell:
        art = self._art["~"]
        depth = 0
        while depth < 2 * len(art.paper) - 1 and self._tile(x, y - depth - 1) in SUBMERGING:
            depth += 1
        if current := self._current(x, y):
            return _glyph_cell(_texture(current, x, y, phase), current.ink, current.paper[0])
        if depth == 0:
            ripple = RIPPLES[(x + SWAY[phase]) % len(RIPPLES)]
            return _glyph_cell(ripple, art.cap or art.ink, art.paper[0])
        return _glyph_cell(_texture(art, x, y, 0), art.ink, art.paper[depth // 2])

    def _current(self, x: int, y: int) -> TileArt | None:
        """Return the art of the current in a cell. In all else, a current is painted as water."""
        tile = self._terrain.rows[y][x] if self._terrain.contains(x, y) else SKY
        return self._art[tile] if tile in CURRENTS else None

    def _with_vegetation(self, x: int, y: int, cell: Cell) -> Cell:
        """Return an open cell with the ground's tufts added, or with a ramp up to a step."""
        ground = self._tile(x, y + 1)
        if ground not in WALLS or (art := self._art[ground]).cap is None or art.tufts == " ":
            return cell
        growth, fg = art.tufts[noise(x, y) % len(art.tufts)], art.paper[0]
        for reach, ramp in ((2, "▂"), (1, "▅")) if self._appearance.unicode else ():
            for step in (x - reach, x + reach):
                if self._tile(step, y) == ground and self._tile(step, y - 1) not in WALLS:
                    growth, fg = ramp, art.cap
        return cell if growth == " " else style(fg, unpack_style(cell).bg) | ord(growth)

    def _stark_cell(self, x: int, y: int, sky: Cell, phase: int) -> Cell:
        tile = self._tile(x, y)
        if tile == SKY:
            return sky
        art = self._art[tile]
        if tile in WALLS:
            bare = self._tile(x, y - 1) not in WALLS
            fg = art.cap if bare and art.cap is not None else art.paper[0]
            buried = "░" if self._appearance.unicode else ":"
            solid = art.stark if self._appearance.unicode else tile
            shown = "/" if tile == FALSE_WALL else buried if self._depth(x, y, 1) else solid
            return _glyph_cell(shown, fg, BLACK)
        if tile == "~" and (current := self._current(x, y)):
            return _glyph_cell(_texture(current, x, y, phase), current.ink, BLACK)
        if tile in COMMON_TILE_ART:
            fg = max((art.ink, *art.paper), key=brightness)
            return _glyph_cell(
                art.stark if self._appearance.unicode else ascii_glyph(tile, x), fg, BLACK
            )
        if tile == "~":
            surface = self._tile(x, y - 1) not in "~" + WALLS
            return _glyph_cell("~" if surface or (x + 2 * y) % 4 == 0 else " ", art.ink, BLACK)
        if art.paper and tile in STRUCTURE and self._appearance.theme != "high-contrast":
            return _glyph_cell("·" if (x + 2 * y) % 4 == 0 else " ", FAINT, BLACK)
        glyph = self._glyph(x, y, tile, phase) if tile in "H=" else art.stark
        return _glyph_cell(glyph, art.ink, BLACK)

    def _glyph(self, x: int, y: int, tile: str, phase: int) -> str:
        if tile == "H":
            return LADDER[self._tile(x - 1, y) == "H", self._tile(x + 1, y) == "H"]
        if tile in COMMON_TILE_ART and not self._appearance.unicode:
            return ascii_glyph(tile, x)
        if tile == "=":
            return "▀" if self._appearance.unicode and not self._appearance.stark else "="
        return _texture(self._art[tile], x, y, phase)

    def _corner(self, x: int, y: int) -> str:
        """Return the half block that rounds a corner against the sky, or "" if it is no corner."""
        if self._appearance.unicode and SKY in (self._tile(x - 1, y), self._tile(x + 1, y)):
            if self._tile(x, y - 1) == SKY:
                return "▄"
            if self._tile(x, y + 1) == SKY:
                return "▀"
        return ""

    def _background_colour(self, x: int, y: int, sky: Cell) -> Colour:
        """Return the colour behind a see-through tile, which is that of the nearest backdrop."""
        for dx, dy in ((0, 0), (-1, 0), (1, 0), (0, 1), (0, -1), (-2, 0), (2, 0), (-3, 0), (3, 0)):
            tile = self._tile(x + dx, y + dy)
            if tile == SKY:
                break
            if tile == "~" and (dy <= 0 or self._tile(x, y) in WALLS + "~"):
                return unpack_style(self._water_cell(x + dx, y + dy, 0)).bg
            if tile in BACKGROUNDS:
                return self._art[tile].paper[0]
            across = self._tile(x - dx, y - dy)
            if tile in SCENERY and self._art[tile].paper and across in (tile, "H", "="):
                return self._art[tile].paper[0]
        else:
            # A ladder in a shaft of its own width has only rock around it.
            walled = self._tile(x - 3, y) in WALLS or self._tile(x + 3, y) in WALLS
            if walled and self._tile(x, y) in "H[":
                return self._art[BACKGROUNDS[0]].paper[0]
        return unpack_style(sky).bg

    def _depth(self, x: int, y: int, deepest: int) -> int:
        """Return how far inside a wall the cell is, counting two columns as one row."""
        if (y, deepest) not in self._shallow:
            self._shallow[y, deepest] = [self._near_openings(y, depth) for depth in range(deepest)]
        at, depth = x + self.margin + BORDER, 0
        for bits in self._shallow[y, deepest]:
            if bits >> at & 1:
                break
            depth += 1
        return depth

    def _near_openings(self, y: int, depth: int) -> int:
        """Return a row of tiles as bits, which are set where a wall is no deeper than `depth`."""
        rows = reduce(or_, map(self._openings_at, range(y - depth - 1, y + depth + 2)))
        reach = min(2 * depth + 2, BORDER)
        return reduce(or_, (rows << dx | rows >> dx for dx in range(reach + 1)))

    def _tile(self, x: int, y: int) -> str:
        return (self._tiles.get(y) or self._tiles_at(y))[x + self.margin + BORDER]

    def _tiles_at(self, y: int) -> str:
        if y not in self._tiles:
            rows = self._terrain.rows
            row = rows[max(0, min(y, len(rows) - 1))].translate(AS_WATER)
            if not 0 <= y < len(rows):
                row = "".join(map(_margin_tile, row))
            spare = self.margin + BORDER
            self._tiles[y] = _margin_tile(row[0]) * spare + row + _margin_tile(row[-1]) * spare
        return self._tiles[y]

    def _openings_at(self, y: int) -> int:
        """Return a row of tiles as bits, which are set where there is no wall."""
        if y not in self._openings:
            bits = ("0" if tile in WALLS else "1" for tile in reversed(self._tiles_at(y)))
            self._openings[y] = int("".join(bits), 2)
        return self._openings[y]


def _for_theme(art: TileArt, appearance: Appearance) -> TileArt:
    """Lighten a cap for the colour-blind theme, which turns grass a darker blue."""
    if art.cap is None or appearance.theme != "colour-blind":
        return art
    return art._replace(cap=mix(art.cap, WHITE, 0.6))


def _margin_tile(tile: str) -> str:
    return tile if tile in SOLIDS + BACKDROPS else SKY


def _texture(art: TileArt, x: int, y: int, phase: int) -> str:
    if art.flow in ("up", "down"):
        y = (y + (phase if art.flow == "up" else -phase)) % PHASES
    elif art.flow in ("left", "right"):
        x += phase if art.flow == "left" else -phase
    elif art.flow == "ripple":
        x += SWAY[phase]
    if art.pattern:
        row = art.pattern[y % len(art.pattern)]
        return row[x % len(row)]
    return art.specks[noise(x, y) % len(art.specks)]


@cache
def _glyph_cell(glyph: str, fg: Colour, bg: Colour) -> Cell:
    return blank(bg) if glyph == " " else style(fg, bg) | ord(glyph)
