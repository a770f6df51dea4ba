"""Drawing the ghosts of a race. Draw them first, so that everything real covers them."""

from collections.abc import Iterable

from textquest.canvas.text_width import clip, width
from textquest.canvas.world_canvas import WorldCanvas
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens.sprite_styles import stamp_legibly
from textquest.play.ghosts import GHOST_COLOUR, GHOST_GLYPH, Ghost

NAME_COLUMNS = 6


def draw_ghosts(surface: WorldCanvas, world: World, ghosts: Iterable[Ghost]) -> None:
    """Draw each ghost on this map, under its name if that hides no ground and no other ghost."""
    here = [(name, place.x, place.y) for name, place in ghosts if place.map == world.map_number]
    taken, terrain = {(x, y) for _, x, y in here}, world.terrain
    for name, x, y in here:
        stamp_legibly(surface, x, y, GHOST_GLYPH, GHOST_COLOUR, bold=False)
        label = clip(name, NAME_COLUMNS)
        left = x - width(label) // 2
        cells = [(column, y - 1) for column in range(left, left + width(label))]
        is_clear = all(terrain.contains(a, b) and not terrain.flags[b][a] for a, b in cells)
        if is_clear and taken.isdisjoint(cells):
            stamp_legibly(surface, left, y - 1, label, GHOST_COLOUR, bold=False)
            taken.update(cells, [(left - 1, y - 1), (left + len(cells), y - 1)])
