"""Drawing Dracon-gon's spells and their warnings, and monsters' harmful auras."""

from collections.abc import Iterator

from textquest.canvas.cell import Style, blank, style
from textquest.canvas.colour import Colour, from_256
from textquest.canvas.contrast import HARM_BACKING
from textquest.canvas.sky_backdrop import noise
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.geometry import Point, Rect
from textquest.games.crystal.rules.actors import ASLEEP
from textquest.games.crystal.rules.spells import BOLTS, FIRE, ICE, PRISON, PSYCH, danger_areas
from textquest.games.crystal.rules.terrain import FLOOR
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import palette
from textquest.games.crystal.screens.sprite_styles import threat_style

# A spell's name and marks are in its own colour, and the marks are on red.
COLOURS = {
    PSYCH: from_256(226),
    FIRE: from_256(217),
    PRISON: from_256(119),
    ICE: from_256(117),
    BOLTS: from_256(231),
}
FLAMES = "WMWMM"
BLINK_TICKS = 5


def draw_auras(surface: WorldCanvas, world: World) -> None:
    haze = style(palette.HAZE, HARM_BACKING)
    for monster in world.monsters:
        if (aura := monster.kind.aura) and monster.mood != ASLEEP:
            area = Rect(monster.x - aura, monster.y - aura // 2, 2 * aura + 1, aura // 2 * 2 + 1)
            for x, y in _open_cells(surface, world, area):
                surface.text(x, y, "×", haze)


def draw_spell(surface: WorldCanvas, world: World, clock: int) -> None:
    spell = world.spell
    if spell is None:
        return
    colour = COLOURS[spell.name]
    cast = threat_style(palette.HERO if spell.name == FIRE else colour, surface.appearance)
    for area in danger_areas(spell, world):
        if spell.warning:
            _draw_warning(surface, world, area, warning_style(colour, clock))
            continue
        for x, y in surface.cells(area):
            if spell.name == FIRE:
                glyph = FLAMES[noise(x, y + clock) % len(FLAMES)]
            elif spell.name == ICE:
                glyph = "}" if spell.side > 0 else "{"
            else:
                glyph = "NZ"[(x + y + clock) % 2]
            surface.text(x, y, glyph, cast)


def warning_style(fg: Colour, clock: int) -> Style:
    """Return the blinking style of the `!` that marks where harm is about to fall."""
    return style(fg, palette.WARNING if clock // BLINK_TICKS % 2 else palette.THREAT, bold=True)


def _draw_warning(surface: WorldCanvas, world: World, area: Rect, mark: Style) -> None:
    """Fill a thin area with marks. Tint a large one, and scatter marks over it."""
    large, tint = area.height > 3 and area.width > 9, [blank(HARM_BACKING)]
    for x, y in _open_cells(surface, world, area):
        if large and (x + 4 * y) % 8 and area.x < x < area.right - 1:
            surface.paste(x, y, tint)
        else:
            surface.text(x, y, "!", mark)


def _open_cells(surface: WorldCanvas, world: World, area: Rect) -> Iterator[Point]:
    """Yield an area's visible cells except floors, which the player must still be able to see."""
    terrain = world.terrain
    for x, y in surface.cells(area):
        if terrain.contains(x, y) and not terrain.flags[y][x] & FLOOR:
            yield x, y
