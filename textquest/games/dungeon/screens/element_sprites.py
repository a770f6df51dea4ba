"""How the elements look: on the ground, as they strike, and on whoever they have touched."""

from collections.abc import Collection
from functools import cache

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import Cell, style
from textquest.canvas.colour import from_256
from textquest.canvas.contrast import HARM_BACKING, HARM_HOT
from textquest.canvas.tiles import TILE_WIDTH
from textquest.canvas.world_canvas import WorldCanvas
from textquest.games.dungeon.rules import actors
from textquest.games.dungeon.rules.actors import ICE
from textquest.games.dungeon.rules.traits import FIRE, FROST, GAS, LIGHTNING, OIL, WATER
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.palette import DARK, WHITE, Sprite

HARMFUL_GROUND = (FIRE, GAS)
FADING_TICKS = 12  # Fire and gas are drawn thinner for this long before they are gone.
FLICKERING_SHARE = 7  # Only one burning tile in this many flickers, so that a blaze is few bytes.
WET_BLUE, OIL_BROWN = from_256(81), from_256(179)
GROUND = {
    FIRE: Sprite("♠♠", HARM_HOT, DARK),  # It is on black, so that marked tiles show in a blaze.
    GAS: Sprite("∞∞", palette.VENOM, HARM_BACKING),
    OIL: Sprite("øø", from_256(186), from_256(58)),
    WATER: Sprite("∼∼", from_256(123), from_256(24)),
    ICE: Sprite("╱ ", WHITE, from_256(31)),
}
REMEMBERED = {OIL: from_256(100), WATER: from_256(31), ICE: from_256(67)}  # These are dimmer inks.
TRAILS = {
    FIRE: Sprite("♠♠", palette.FIRE, HARM_BACKING),
    GAS: GROUND[GAS],
    OIL: GROUND[OIL],
    WATER: GROUND[WATER],
    FROST: Sprite("**", WHITE, GROUND[ICE].bg),
    LIGHTNING: Sprite("╱╲", palette.ALARM, from_256(57)),
}
# Each is a glyph and its backing. Of several conditions, the one that comes first here is shown.
BADGES = {
    actors.FROZEN: ("*", WHITE),
    actors.STUNNED: ("?", palette.ALARM),
    actors.BURNING: ("♠", palette.FIRE),
    actors.POISONED: ("∞", palette.VENOM),
    actors.AFRAID: ("«", palette.FEAR),
    actors.CHILLED: ("·", palette.DRAUGHT),
    actors.OILED: ("ø", OIL_BROWN),
    actors.WET: ("∼", WET_BLUE),
    actors.RAGING: ("†", palette.WARD),
    actors.HASTED: ("»", from_256(50)),
}


def foremost(conditions: Collection[str]) -> str:
    """Return the condition that is shown on whoever has these, or "" if there are none."""
    return next((name for name in BADGES if name in conditions), "") if conditions else ""


def badge_cell(condition: str, glyph: str, appearance: Appearance) -> Cell:
    """Return the right half of a creature that has a condition. `glyph` is what it would show."""
    shape, backing = BADGES[condition]
    return style(DARK, backing, bold=True) | ord(shape if appearance.by_shape else glyph)


def ground_sprite(kind: str, appearance: Appearance) -> Sprite:
    sprite = GROUND[kind]
    if kind in HARMFUL_GROUND and (appearance.stark or appearance.theme == "colour-blind"):
        return sprite._replace(fg=HARM_HOT, bg=DARK)  # Here a dark red backing doesn't show.
    return sprite


def draw_ground(surface: WorldCanvas, world: World, phase: int) -> None:
    """Draw the patches of fire, gas, oil, water and ice on the tiles that the hero knows."""
    state, seen, appearance = world.here, surface.seen, surface.appearance
    columns = range(seen.x // TILE_WIDTH, seen.right // TILE_WIDTH + 1)
    rows = range(seen.y, seen.bottom)
    for (x, y), (kind, until) in state.ground.items():
        if x in columns and y in rows:
            if kind in HARMFUL_GROUND and (state.has_seen(x, y) or world.in_view(x, y)):
                flickers = kind == FIRE and phase % 2 and (x + 3 * y) % FLICKERING_SHARE == 0
                thin = 0 < until <= world.tick + FADING_TICKS
                surface.paste(x * TILE_WIDTH, y, _harm_cells(kind, thin, flickers, appearance))
            elif state.has_seen(x, y):
                surface.paste(x * TILE_WIDTH, y, _patch_cells(kind, world.sees(x, y), appearance))


@cache
def _harm_cells(kind: str, thin: bool, flickers: bool, appearance: Appearance) -> list[Cell]:
    sprite = ground_sprite(kind, appearance)
    right = (
        sprite._replace(fg=palette.ALARM if flickers else palette.FIRE) if kind == FIRE else sprite
    )
    right = right._replace(glyphs="  ") if thin else right
    return [_cells(sprite, appearance)[0], _cells(right, appearance)[1]]


@cache
def _patch_cells(kind: str, lit: bool, appearance: Appearance) -> list[Cell]:
    return _cells(
        GROUND[kind] if lit else Sprite(GROUND[kind].glyphs, REMEMBERED[kind]), appearance
    )


def _cells(sprite: Sprite, appearance: Appearance) -> list[Cell]:
    glyphs = palette.glyphs_for(sprite.glyphs, appearance)
    return [style(sprite.fg, sprite.bg or DARK) | ord(glyph) for glyph in glyphs]
