"""Drawing Dracon-gon's spells and their warnings, and monsters' harmful auras."""

from collections.abc import Iterator

from textquest.canvas.cell import Style, style
from textquest.canvas.colour import BLACK, from_256
from textquest.canvas.sky_backdrop import noise
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.geometry import Point, Rect
from textquest.games.crystal.rules.actors import ASLEEP
from textquest.games.crystal.rules.spells import BOLTS, FIRE, ICE, PRISON, PSYCH, danger_areas
from textquest.games.crystal.rules.terrain import FLOOR
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import palette

# Each spell has a colour, and a darker one that marks where it will fall.
COLOURS = {
    PSYCH: (from_256(226), from_256(100)),
    FIRE: (from_256(203), from_256(88)),
    PRISON: (from_256(83), from_256(28)),
    ICE: (from_256(75), from_256(26)),
    BOLTS: (from_256(231), from_256(243)),
}
AURA = from_256(198)


def draw_auras(surface: WorldCanvas, world: World) -> None:
    for monster in world.monsters:
        if (aura := monster.kind.aura) and monster.mood != ASLEEP:
            area = Rect(monster.x - aura, monster.y - aura // 2, 2 * aura + 1, aura // 2 * 2 + 1)
            for x, y in _open_cells(surface, world, area):
                surface.stamp(x, y, "░" if surface.appearance.unicode else '"', AURA)


def draw_spell(surface: WorldCanvas, world: World, clock: int) -> None:
    spell = world.spell
    if spell is None:
        return
    bright, dark = COLOURS[spell.name]
    for area in danger_areas(spell, world):
        if spell.warning:
            _draw_warning(surface, world, area, style(bright, dark), "!" if clock // 5 % 2 else "·")
            continue
        for x, y in surface.cells(area):
            if spell.name == FIRE:
                glyph = "^^ )("[noise(x, y + clock) % 5]
                surface.text(x, y, glyph, style(palette.HERO, from_256(196), bold=True))
            elif spell.name == ICE:
                tip = "►" if spell.side > 0 else "◄"
                surface.text(x, y, tip if x == spell.x else "≡", style(BLACK, from_256(117)))
            else:
                surface.text(x, y, "/\\"[(x + y + clock) % 2], style(BLACK, bright))


def _draw_warning(surface: WorldCanvas, world: World, area: Rect, style: Style, glyph: str) -> None:
    for x, y in _open_cells(surface, world, area):
        sparse = (x + 2 * y) % 4 and area.height > 3 and area.width > 9
        surface.text(x, y, " " if sparse else glyph, style)


def _open_cells(surface: WorldCanvas, world: World, area: Rect) -> Iterator[Point]:
    """Yield an area's visible cells except floors, which the player must still be able to see."""
    terrain = world.terrain
    for x, y in surface.cells(area):
        if terrain.contains(x, y) and not terrain.flags[y][x] & FLOOR:
            yield x, y
