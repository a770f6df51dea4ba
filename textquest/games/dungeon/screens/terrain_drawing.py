"""Drawing of a cavern's terrain, both where it is lit and where it is only remembered."""

from functools import cache

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import Cell, blank, style
from textquest.canvas.colour import FIRST_GREY, Colour, mix, parse, to_256
from textquest.canvas.contrast import HARM_BACKING, HARM_HOT, MIN_CONTRAST, contrast_ratio
from textquest.canvas.sky_backdrop import noise
from textquest.canvas.tiles import TILE_WIDTH, Tile
from textquest.canvas.world_canvas import WorldCanvas
from textquest.games.dungeon.regions import Region
from textquest.games.dungeon.rules import terrain as tiles
from textquest.games.dungeon.rules.directions import COMPASS
from textquest.games.dungeon.rules.terrain import CLEAR, Terrain
from textquest.games.dungeon.rules.traps import dart_path
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette

PHASES = 4
BRIGHT, LIT, DIM, REMEMBERED = range(4)
FADING = (0, 0.14, 0.3)  # Each level of light mixes in this much of `NIGHT`.
NIGHT = 0x05060E
UNSEEN = [blank(palette.DARK)] * TILE_WIDTH
STARK_REMEMBERED, REMEMBERED_PIT = parse("#585858/240"), parse("#242428/236")

# The hero touches these tiles or must avoid them, so they don't fade with the light.
FIXED_TILES = {
    tiles.GATE: Tile("╬╬", palette.GOLD, parse("#3c2c08/58")),
    tiles.SLAB: Tile("╟╢", parse("#e0e4ec/254"), parse("#54545c/240")),
    tiles.SPIKES: Tile("::", HARM_HOT, palette.TRAP_BACKGROUND),
    tiles.DART_HOLE: Tile(palette.DART_HOLES[1, 0], HARM_HOT, HARM_BACKING),
    tiles.POISON: Tile("°°", HARM_HOT, palette.TRAP_BACKGROUND),
    tiles.SWITCH: Tile("◘ ", palette.FIRE, palette.DARK),
    tiles.DOOR: Tile("»»", palette.HERO, parse("#181410/233")),
}
BUBBLES = ("°◦", "°°", "◦°", "◦◦")
FLAMES = tuple(map(parse, ("#d8a858/179", "#d08c28/172", "#d8b080/180", "#d88c58/173")))
EMBERS = parse("#382c24/236")
# Each special wall has its glyphs in colour, its glyphs without colour, and their colour.
CLUES = {
    tiles.CRACKED: (("╳╱", "╲╳"), "╳╳", palette.DARK),
    tiles.FALSE_WALL: (("˙·", "·.", ".˙", "··"), "▓·", palette.WHITE),
    tiles.PRESSED: (("□ ",), "▓□", palette.DARK),
}
ANIMATED = {tiles.POISON, tiles.BRAZIER, tiles.FALSE_WALL, tiles.SHALLOWS, tiles.WATER}


class TerrainRenderer:
    """A renderer of one cavern's terrain. It caches each tile, since few change between frames."""

    def __init__(self, terrain: Terrain, region: Region, appearance: Appearance) -> None:
        self.terrain, self.appearance = terrain, appearance
        self._art, self._remembered = region.tiles, region.remembered
        self._cells: dict[tuple[int, int, int, int], list[Cell]] = {}
        self._rows: dict[int, tuple[int, list[Cell]]] = {}

    def draw(self, surface: WorldCanvas, world: World, phase: int) -> None:
        width, seen, hero = self.terrain.width, surface.seen, world.hero
        whole, (first, _, lit) = (1 << width) - 1, world.sight
        bright, dim = (world.torch * 5 // 9) ** 2 + 2, (world.torch - 1) ** 2
        for y in range(max(seen.y, 0), min(seen.bottom, self.terrain.height)):
            row = self._remembered_row(y, world.here.seen >> y * width & whole)
            if y * width >= first and (bits := lit >> y * width - first & whole):
                row = row.copy()
                for x in range((bits & -bits).bit_length() - 1, bits.bit_length()):
                    if bits >> x & 1:
                        far = (x - hero.x) ** 2 + (y - hero.y) ** 2
                        near_fire = (x, y) in world.cavern.lit_cells
                        light = BRIGHT if far <= bright else LIT if far <= dim or near_fire else DIM
                        row[x * TILE_WIDTH : (x + 1) * TILE_WIDTH] = self.cells(x, y, light, phase)
            surface.paste(0, y, row)

    def cells(self, x: int, y: int, light: int, phase: int = 0) -> list[Cell]:
        key = x, y, light, phase if self.terrain.rows[y][x] in ANIMATED else 0
        if (cells := self._cells.get(key)) is None:
            glyphs, fg, bg = self._tile(x, y, light, key[3])
            cell_style = style(fg, bg)
            shown = palette.glyphs_for(glyphs, self.appearance)
            cells = self._cells[key] = [cell_style | ord(glyph) for glyph in shown]
        return cells

    def _tile(self, x: int, y: int, light: int, phase: int) -> Tile:
        mark = self.terrain.rows[y][x]
        if mark in FIXED_TILES:
            return self._fixed_tile(x, y, light, phase)
        if mark in CLUES:
            return self._clue_tile(x, y, light, phase)
        if mark != tiles.BRAZIER:
            return self._scenery_tile(mark, x, y, light, phase)
        if light == REMEMBERED:
            return Tile("¡¡", self._remembered.ink, self._remembered.floor)
        return Tile("¡¡", FLAMES[(noise(x, y) + phase) % PHASES], EMBERS)

    def _fixed_tile(self, x: int, y: int, light: int, phase: int) -> Tile:
        terrain, mark = self.terrain, self.terrain.rows[y][x]
        tile = FIXED_TILES[mark]
        if mark == tiles.POISON and not self.appearance.stark:
            tile = tile._replace(glyphs=BUBBLES[(noise(x, y) + phase) % PHASES])
        elif mark == tiles.DART_HOLE and (path := dart_path(terrain, x, y)):
            tile = tile._replace(glyphs=palette.DART_HOLES[path[0][0] - x, path[0][1] - y])
        elif mark == tiles.DOOR and (
            terrain.allows(x + 1, y, tiles.HERO_WALK) or terrain.tile(x + 1, y) in "+]X"
        ):
            tile = tile._replace(glyphs="««")
        return tile._replace(bg=self._remembered.floor) if light == REMEMBERED else tile

    def _clue_tile(self, x: int, y: int, light: int, phase: int) -> Tile:
        """Return a secret wall: the wall round it, with a clue drawn on it."""
        pairs, stark, fg = CLUES[self.terrain.rows[y][x]]
        beside = (self.terrain.tile(x + dx, y + dy) for dx, dy in COMPASS)
        wall = self._scenery_tile(tiles.WALL if tiles.WALL in beside else tiles.ROCK, x, y, light)
        if self.appearance.stark:
            return Tile(stark, palette.DUST if light == REMEMBERED else wall.fg, wall.bg)
        glyphs = pairs[(noise(x, y) + phase) % len(pairs)]
        for ink in (fg, palette.DUST, palette.WHITE):
            shown = self.appearance.shown_colours(style(ink, wall.bg))
            if contrast_ratio(*shown) >= MIN_CONTRAST:
                return Tile(glyphs, ink, wall.bg)
        return Tile(glyphs, palette.DARK, wall.bg)

    def _scenery_tile(self, mark: str, x: int, y: int, light: int, phase: int = 0) -> Tile:
        appearance = self.appearance
        # In ASCII, the scenery's decorative glyphs would pass for those of creatures and things.
        look = appearance if appearance.unicode else Appearance(colours=0)
        glyphs, fg, bg = self._art[mark].tile(x, y, look, phase)
        if appearance.stark:
            if light == REMEMBERED:
                return Tile(glyphs.replace("· ", "  "), STARK_REMEMBERED, palette.DARK)
            ink = bg if mark in tiles.ROCK + tiles.WALL else fg
            return Tile(glyphs, mix(ink, palette.WHITE, 0.25), palette.DARK)
        if light == REMEMBERED:
            wall, floor, ink, water = self._remembered
            if mark in tiles.WALLS + tiles.FLOORS:
                return Tile("  ", ink, wall if mark in tiles.WALLS else floor)
            if mark == tiles.PIT:
                return Tile(glyphs, REMEMBERED_PIT, palette.DARK)
            if mark == tiles.WATER:  # It keeps its hue, so that it can't pass for ground.
                return Tile(glyphs if glyphs.strip() else " ∼", water, palette.DARK)
            return Tile(glyphs, ink, floor)
        if mark == tiles.ROCK and appearance.unicode and self.terrain.allows(x, y + 1, CLEAR):
            glyphs = "▄▄"  # Showing the rock's face gives it some height.
        return Tile(glyphs, _faded(fg, light), _faded(bg, light))

    def _remembered_row(self, y: int, bits: int) -> list[Cell]:
        if y not in self._rows or self._rows[y][0] != bits:
            columns = range(self.terrain.width)
            pairs = (self.cells(x, y, REMEMBERED) if bits >> x & 1 else UNSEEN for x in columns)
            self._rows[y] = bits, [cell for pair in pairs for cell in pair]
        return self._rows[y][1]


@cache
def _faded(colour: Colour, light: int) -> Colour:
    """Return a colour dimmed to a level of light.

    The 256-colour palette has no dim hues, so there only its greys darken.
    """
    index = to_256(colour)
    if index > FIRST_GREY and light == DIM:
        index -= 1
    return mix(colour, NIGHT, FADING[light]) | index + 1 << 24
