"""Caverns as the dungeon's view draws them, and measures of what stands out in them."""

from functools import cache
from itertools import product

from textquest.canvas.appearance import THEMES, Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.contrast import MIN_CONTRAST, contrast_ratio
from textquest.canvas.world_canvas import WorldCanvas
from textquest.games.dungeon.screens.view import DungeonView

LOOKS = [Appearance(theme, 256) for theme in THEMES]
LIGHTS = ("bright", "lit", "dim", "remembered")
FIXTURES = '+]X;/|^"T'  # The hero opens these, goes through them, or is hurt by them.


def drawn(view, world, tiles, light, appearance):
    """Draw a cavern with only `tiles` known, all in one light, and return each tile's two cells."""
    terrain = world.here.terrain
    world.here.seen = bits = sum(1 << y * terrain.width + x for x, y in tiles)
    world.sight = (0, 0, 0) if light == "remembered" else (0, bits, bits)
    lit = frozenset(tiles if light == "lit" else ())
    world.cavern = world.cavern._replace(torch=999 if light == "bright" else -2, lit_cells=lit)
    canvas = Canvas(2 * terrain.width, terrain.height)
    view.draw_cavern(WorldCanvas(canvas, canvas.area, 0, appearance), world)
    return {(x, y): tuple(canvas.rows[y][2 * x : 2 * x + 2]) for x, y in tiles}


@cache
def contrast(cells, appearance):
    """Return the lowest contrast of a tile's glyphs, or 0 if it has none."""
    inked = [cell for cell in cells if appearance.text(cell) != " "]
    return min((contrast_ratio(*appearance.shown_colours(cell)) for cell in inked), default=0)


def faint_tiles(game, world):
    """Yield each tile that matters and has too little contrast, with its light and theme."""
    terrain, cavern, view = world.here.terrain, world.cavern, DungeonView(game)
    still = {*world.here.things, *world.here.ground, *cavern.signs, *cavern.bomb_beds}
    still.update(cell for mark in FIXTURES for cell in terrain.find(mark))
    still.update(each[1:] for each in world.level.staircases if each.cavern == world.cavern_index)
    moving = {cell for c in world.here.creatures for cell in ((c.x, c.y), *c.body)}
    for appearance, light in product(LOOKS, LIGHTS):
        tiles = still if light == "remembered" else still | moving
        for cell, cells in drawn(view, world, tiles, light, appearance).items():
            if contrast(cells, appearance) < MIN_CONTRAST:
                yield cavern.name, cell, terrain.tile(*cell), light, appearance.theme
