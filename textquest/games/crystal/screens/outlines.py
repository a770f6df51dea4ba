"""The black outline that parts a threat from a red area, a warning or a boss behind it."""

from collections.abc import Collection

from textquest.canvas.cell import blank, style
from textquest.canvas.colour import BLACK
from textquest.canvas.contrast import is_harm_colour
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.geometry import Point

# A neighbour keeps its far half red, so that it doesn't look safe.
FAR_HALVES = {(-1, 0): "▌", (1, 0): "▐", (0, -1): "▀", (0, 1): "▄"}


def draw_outline(
    surface: WorldCanvas, cells: Collection[Point], spared: Collection[Point] = ()
) -> None:
    """Blacken the near half of each red cell that touches `cells`, unless it is `spared`."""
    if surface.appearance.stark:
        return
    seen = surface.seen
    for x, y in seen.select(cells):
        for (dx, dy), half in FAR_HALVES.items():
            at = x + dx, y + dy
            if at in cells or at in spared or not seen.contains(*at):
                continue
            if is_harm_colour(red := surface.background(*at)):
                shown = style(red, BLACK) | ord(half)
                surface.paste(*at, [shown if surface.appearance.unicode else blank(BLACK)])
