"""Drawing Dracon-gon's spells and their warnings, and the haze round whatever hurts when near."""

from collections.abc import Iterator

from textquest.canvas.cell import Style, style
from textquest.canvas.colour import BLACK, from_256
from textquest.canvas.sky_backdrop import noise
from textquest.canvas.world_canvas import Stage
from textquest.core.geometry import Point, Rect
from textquest.games.crystal.rules.actors import ASLEEP
from textquest.games.crystal.rules.spells import BOLTS, FIRE, ICE, PRISON, PSYCH, danger
from textquest.games.crystal.rules.terrain import FLOOR
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import palette

# The colour of each spell, and the darker one that marks where it will fall.
COLOURS = {
    PSYCH: (from_256(226), from_256(100)),
    FIRE: (from_256(203), from_256(88)),
    PRISON: (from_256(83), from_256(28)),
    ICE: (from_256(75), from_256(26)),
    BOLTS: (from_256(231), from_256(243)),
}
HAZE = from_256(198)


def draw_hazes(stage: Stage, world: World) -> None:
    for monster in world.monsters:
        if (aura := monster.kind.aura) and monster.mood != ASLEEP:
            area = Rect(monster.x - aura, monster.y - aura // 2, 2 * aura + 1, aura // 2 * 2 + 1)
            for x, y in _open_cells(stage, world, area):
                stage.stamp(x, y, "░" if stage.look.unicode else '"', HAZE)


def draw_spell(stage: Stage, world: World, clock: int) -> None:
    spell = world.spell
    if spell is None:
        return
    bright, dark = COLOURS[spell.name]
    for area in danger(spell, world):
        if spell.warning:
            _mark(stage, world, area, style(bright, dark), "!" if clock // 5 % 2 else "·")
            continue
        for x, y in stage.cells(area):
            if spell.name == FIRE:
                glyph = "^^ )("[noise(x, y + clock) % 5]
                stage.text(x, y, glyph, style(palette.HERO, from_256(196), bold=True))
            elif spell.name == ICE:
                tip = "►" if spell.side > 0 else "◄"
                stage.text(x, y, tip if x == spell.x else "≡", style(BLACK, from_256(117)))
            else:
                stage.text(x, y, "/\\"[(x + y + clock) % 2], style(BLACK, bright))


def _mark(stage: Stage, world: World, area: Rect, look: Style, glyph: str) -> None:
    for x, y in _open_cells(stage, world, area):
        sparse = (x + 2 * y) % 4 and area.height > 3 and area.width > 9
        stage.text(x, y, " " if sparse else glyph, look)


def _open_cells(stage: Stage, world: World, area: Rect) -> Iterator[Point]:
    """The ground is never painted over, so that he can see where to run."""
    terrain = world.terrain
    for x, y in stage.cells(area):
        if terrain.contains(x, y) and not terrain.flags[y][x] & FLOOR:
            yield x, y
