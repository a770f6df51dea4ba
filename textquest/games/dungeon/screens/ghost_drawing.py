"""Drawing the ghosts of a race. Draw them first, so that everything real covers them."""

from collections.abc import Iterable

from textquest.canvas.tiles import TILE_WIDTH
from textquest.canvas.world_canvas import WorldCanvas
from textquest.games.dungeon.rules.terrain import FLOORS
from textquest.games.dungeon.rules.world import World
from textquest.play.ghosts import GHOST_COLOUR, GHOST_GLYPH, Ghost


def draw_ghosts(surface: WorldCanvas, world: World, ghosts: Iterable[Ghost]) -> None:
    """Draw the ghosts that are on plain floor in sight. They have no letter, as creatures do."""
    for _, (_, cavern, x, y, _) in ghosts:
        on_floor = cavern == world.cavern_index and world.here.terrain.tile(x, y) in FLOORS
        if on_floor and world.sees(x, y):
            for column, glyph in enumerate(f"{GHOST_GLYPH} ", x * TILE_WIDTH):
                surface.stamp(column, y, glyph, GHOST_COLOUR, bold=False)
