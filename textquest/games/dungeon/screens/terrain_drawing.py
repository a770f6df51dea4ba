"""Drawing of a cavern's terrain, both where it is lit and where it is only remembered."""

from functools import cache

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import Cell, blank, style
from textquest.canvas.colour import Colour, brightness, mix, parse
from textquest.canvas.sky_backdrop import noise
from textquest.canvas.tiles import TILE_WIDTH, Tile
from textquest.canvas.world_canvas import WorldCanvas
from textquest.games.dungeon.regions import Region
from textquest.games.dungeon.rules import terrain as tiles
from textquest.games.dungeon.rules.directions import COMPASS
from textquest.games.dungeon.rules.terrain import CLEAR, Terrain
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette

PHASES = 4
BRIGHT, LIT, DIM, REMEMBERED = range(4)
FADING = (0, 0.16, 0.34, 0.6)  # Each level of light mixes in this much of `NIGHT`.
NIGHT = 0x05060E
UNSEEN = [blank(palette.DARK)] * TILE_WIDTH
REMEMBERED_COLOUR = parse("#585858/240")

IRON, STONE = parse("#c8ccd4/252"), parse("#6c6c74/242")
FIXED_TILES = {
    tiles.GATE: Tile("╬╬", palette.GOLD, parse("#3c2c08/58")),
    tiles.SLAB: Tile("╟╢", IRON, STONE),
    tiles.SPIKES: Tile("::", parse("#a09898/247"), parse("#484044/238")),
}
POISON = Tile("°◦ °· ◦·", parse("#b8f040/155"), parse("#3c6410/64"))
FLAMES = tuple(map(parse, ("#ffe860/227", "#ffd040/220", "#fff8c0/230", "#ffe080/222")))
EMBERS = parse("#c85410/166")
# Each special wall has its glyphs in colour, its glyphs without colour, and their colour.
CLUES = {
    tiles.CRACKED: (("╳╱", "╲╳"), "╳╳", parse("#140c08/232")),
    tiles.FALSE_WALL: (("˙·", "·.", ".˙", "··"), "▓·", parse("#e8f0f8/255")),
    tiles.SWITCH: (("▪ ",), "▓▪", parse("#70f0ff/87")),
    tiles.PRESSED: (("□ ",), "▓□", parse("#202020/234")),
    tiles.DART_HOLE: (("● ",), "●▓", parse("#140c08/232")),
}
ANIMATED = {tiles.POISON, tiles.BRAZIER, tiles.FALSE_WALL, tiles.SHALLOWS, tiles.WATER}


class TerrainRenderer:
    """A renderer of one cavern's terrain. It caches each tile, since few change between frames."""

    def __init__(self, terrain: Terrain, region: Region, appearance: Appearance) -> None:
        self.terrain, self.appearance = terrain, appearance
        self._art = region.tiles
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
            glyphs, fg, bg = self.tile(x, y, key[3])
            if self.terrain.rows[y][x] == tiles.BRAZIER and light != REMEMBERED:
                cell_style = style(fg, palette.DARK if self.appearance.stark else bg, bold=True)
            elif not self.appearance.stark:
                cell_style = style(_faded(fg, light), _faded(bg, light))
            elif light == REMEMBERED:
                cell_style = style(REMEMBERED_COLOUR, palette.DARK)
                glyphs = glyphs.replace("· ", "  ")
            else:
                wall = any(glyph in glyphs for glyph in "▓▒%")
                cell_style = style(bg if wall else mix(fg, palette.WHITE, 0.25), palette.DARK)
            cells = self._cells[key] = [cell_style | ord(glyph) for glyph in glyphs]
        return cells

    def tile(self, x: int, y: int, phase: int = 0) -> Tile:
        terrain, appearance = self.terrain, self.appearance
        mark, beat = terrain.rows[y][x], noise(x, y) + phase
        if mark in FIXED_TILES:
            return FIXED_TILES[mark]
        if mark == tiles.POISON:
            start = beat % PHASES * TILE_WIDTH
            glyphs = "°°" if appearance.stark else POISON.glyphs[start : start + TILE_WIDTH]
            return POISON._replace(glyphs=glyphs)
        if mark == tiles.BRAZIER:
            return Tile(("♠▴", "▴♠")[beat % 2], FLAMES[beat % PHASES], EMBERS)
        if mark == tiles.DOOR:
            inward = terrain.allows(x + 1, y, tiles.HERO_WALK) or terrain.tile(x + 1, y) in "+]X"
            return Tile("««" if inward else "»»", palette.HERO, parse("#181410/233"))
        if mark in CLUES:
            pairs, stark, fg = CLUES[mark]
            beside = (terrain.tile(x + dx, y + dy) for dx, dy in COMPASS)
            host = self._art[tiles.WALL if tiles.WALL in beside else tiles.ROCK]
            glyphs = stark if appearance.stark else pairs[beat % len(pairs)]
            bg = host.tile(x, y, appearance).bg
            return Tile(glyphs, bg if appearance.stark else fg, bg)
        # In ASCII, the glyphs of pillars and floors would pass for those of creatures and things.
        plain = not appearance.unicode and mark in "&.,:"
        tile = self._art[mark].tile(x, y, Appearance(colours=0) if plain else appearance, phase)
        if tile.glyphs == "▒▒" and not appearance.unicode:
            return tile._replace(glyphs="%%")  # The usual ASCII stand-in would pass for spikes.
        if mark == tiles.ROCK and not appearance.stark and terrain.allows(x, y + 1, CLEAR):
            return tile._replace(glyphs="▄▄")  # Showing the rock's face gives it some height.
        return tile

    def _remembered_row(self, y: int, bits: int) -> list[Cell]:
        if y not in self._rows or self._rows[y][0] != bits:
            columns = range(self.terrain.width)
            pairs = (self.cells(x, y, REMEMBERED) if bits >> x & 1 else UNSEEN for x in columns)
            self._rows[y] = bits, [cell for pair in pairs for cell in pair]
        return self._rows[y][1]


@cache
def _faded(colour: Colour, light: int) -> Colour:
    """Return a colour dimmed to a level of light.

    The 256-colour palette has no dim hues, so lit tiles keep theirs and remembered ones go grey.
    """
    faded = mix(colour, NIGHT, FADING[light])
    if light == REMEMBERED or (light == DIM and colour >> 24 > 232):
        return parse(f"#{faded:06x}/{232 + round(brightness(faded) * 24)}")
    return faded | colour >> 24 << 24
