"""Drawing a boss's ward, its second phase, its hazards, and where its rain will land."""

from collections.abc import Sequence

from textquest.canvas.cell import style
from textquest.canvas.colour import BLACK
from textquest.canvas.world_canvas import WorldCanvas
from textquest.games.crystal.rules.actors import Hazard, Monster
from textquest.games.crystal.rules.hazards import marked_areas
from textquest.games.crystal.rules.rain import raindrops
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import palette
from textquest.games.crystal.screens.spell_drawing import draw_warning
from textquest.games.crystal.screens.sprite_styles import draw_area_cell, stamp_legibly

WARD_STYLE = style(BLACK, palette.WARD, bold=True)
RAIN_MARK_STYLE = style(palette.ATTACK_NOTICE, palette.WARNING, bold=True)
RAIN_MARK_ROWS = 3  # Rain is marked on the floors within this many rows of the hero's.
# A hazard's glyph shows the way that it moves. The second is for ASCII.
HAZARD_GLYPHS = {(0, 1): "▼V", (0, -1): "▲M", (1, 0): "}}", (-1, 0): "{{", (0, 0): "××"}


def draw_hazards(surface: WorldCanvas, world: World, clock: int) -> None:
    if not (fight := world.fight):
        return
    _mark_rain(surface, world)
    for area in marked_areas(world):
        draw_warning(surface, world, area, palette.ATTACK_NOTICE, clock)
    for hazard in fight.hazards:
        if hazard.start <= fight.clock:
            glyph = _glyph(hazard)[not surface.appearance.unicode]
            for x, y in surface.cells(hazard.area(fight.clock)):
                draw_area_cell(surface, x, y, glyph)


def draw_ward(surface: WorldCanvas, boss: Monster, figure: Sequence[str]) -> None:
    """Draw a bright bracket on each side of a boss's figure."""
    across = max(max(map(len, figure)) // 2 + 1, boss.kind.aura + 1)
    # Without shades a threat is in reverse video, and a reversed bracket would look part of it.
    look = style(palette.WARD, BLACK, bold=True) if surface.appearance.stark else WARD_STYLE
    for y in range(boss.y - len(figure) + 1, boss.y + 1):
        surface.text(boss.x - across, y, "(", look)
        surface.text(boss.x + across, y, ")", look)


def draw_fury(surface: WorldCanvas, boss: Monster, figure: Sequence[str], clock: int) -> None:
    """Draw the sparks that crown a boss after its first phase, where its gold can't be shown."""
    if not surface.appearance.stark:
        return
    for dx in (-2, 0, 2) if clock // 6 % 2 else (-1, 1):
        stamp_legibly(surface, boss.x + dx, boss.y - len(figure), "˙", palette.FURY)


def _glyph(hazard: Hazard) -> str:
    return HAZARD_GLYPHS[hazard.dx, 0 if hazard.dx else hazard.dy]


def _mark_rain(surface: WorldCanvas, world: World) -> None:
    terrain, hero = world.terrain, world.hero.body
    ground = terrain.landing_row(hero.x, hero.y, hero.clock)
    for drop in raindrops(world):
        for y in range(drop.y + 1, min(drop.y + drop.range, ground + RAIN_MARK_ROWS + 1)):
            if terrain.is_solid(drop.x, y):
                break
            if y < ground - RAIN_MARK_ROWS:
                continue
            if terrain.has_floor(drop.x, y) or terrain.is_on_platform(drop.x, y, hero.clock):
                surface.text(drop.x, y, "!", RAIN_MARK_STYLE)
