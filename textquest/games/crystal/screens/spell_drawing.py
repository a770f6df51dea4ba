"""Drawing Dracon-gon's spells and their warnings, and monsters' harmful auras."""

from collections.abc import Iterator

from textquest.canvas.cell import Style, style
from textquest.canvas.colour import Colour, from_256
from textquest.canvas.contrast import HARM_HOT
from textquest.canvas.sky_backdrop import noise
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.geometry import Point, Rect
from textquest.games.crystal.rules.actors import ASLEEP
from textquest.games.crystal.rules.spells import BOLTS, FIRE, ICE, PRISON, PSYCH, danger_areas
from textquest.games.crystal.rules.terrain import FLOOR, LADDER
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import palette
from textquest.games.crystal.screens.sprite_styles import draw_area_cell

# A spell's name and its warning's marks are in its own colour.
COLOURS = {
    PSYCH: from_256(226),
    FIRE: from_256(217),
    PRISON: from_256(119),
    ICE: from_256(117),
    BOLTS: from_256(231),
}
FLAMES, PLAIN_FLAMES = "▲▴ ▴ ", "WM M "
BLINK_TICKS = 8


def draw_auras(surface: WorldCanvas, world: World) -> None:
    for monster in world.monsters:
        if (aura := monster.kind.aura) and monster.mood != ASLEEP:
            area = Rect(monster.x - aura, monster.y - aura // 2, 2 * aura + 1, aura // 2 * 2 + 1)
            for x, y in _open_cells(surface, world, area):
                if surface.appearance.stark:  # A reversed haze would hide the monster in it.
                    surface.text(x, y, "×", style(palette.AREA_INK, palette.WARNING))
                else:
                    draw_area_cell(surface, x, y, " ×"[(x + y - monster.x - monster.y) % 2])


def draw_spell(surface: WorldCanvas, world: World, clock: int) -> None:
    spell = world.spell
    if spell is None:
        return
    colour = COLOURS[spell.name]
    flames = FLAMES if surface.appearance.unicode else PLAIN_FLAMES
    for area in danger_areas(spell, world):
        if spell.warning:
            draw_warning(surface, world, area, colour, clock)
            continue
        for x, y in surface.cells(area):
            if spell.name == FIRE:
                glyph = flames[noise(x, y + clock) % len(flames)]
            elif spell.name == ICE:
                glyph = "}" if spell.side > 0 else "{"
            else:
                glyph = "×"
            draw_area_cell(surface, x, y, glyph)


def warning_style(fg: Colour, clock: int) -> Style:
    """Return the blinking style of the `!` that marks where harm is about to fall."""
    dimmed = clock // BLINK_TICKS % 2
    return style(HARM_HOT if dimmed else fg, palette.WARNING, bold=not dimmed)


def draw_warning(surface: WorldCanvas, world: World, area: Rect, fg: Colour, clock: int) -> None:
    """Fill a thin area with marks. Tint a large one, and mark its sides and a few cells within."""
    large = area.height > 3 and area.width > 9
    mark, tint = warning_style(fg, clock), style(fg, palette.WARNING, bold=True)
    for x, y in _open_cells(surface, world, area):
        if large and area.x < x < area.right - 1:
            surface.text(x, y, " " if (x + 2 * y) % 4 else "!", tint)
        else:
            surface.text(x, y, "!", mark)


def _open_cells(surface: WorldCanvas, world: World, area: Rect) -> Iterator[Point]:
    """Yield an area's visible cells except floors, which the player must still be able to see.

    Every other cell of a ladder is yielded, so that a hero on a wide one is still warned.
    """
    terrain = world.terrain
    for x, y in surface.cells(area):
        shown = FLOOR & ~LADDER if (x + y) % 2 else FLOOR
        if terrain.contains(x, y) and not terrain.flags[y][x] & shown:
            yield x, y
