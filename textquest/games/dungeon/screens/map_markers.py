"""The markers on the dungeon's maps: what the hero has seen and not yet taken or opened."""

from collections.abc import Iterator

from textquest.canvas.colour import Colour
from textquest.core.geometry import Point
from textquest.games.dungeon.rules import level, terrain
from textquest.games.dungeon.rules.world import HIDDEN, World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.thing_sprites import thing_sprite

TILE_MARKERS = {terrain.GATE: "╬", terrain.SLAB: "╫", terrain.CRACKED: "╳"}
THING_MARKERS = {
    level.KEY: "k",
    level.PIECE: "♡",
    **dict.fromkeys(level.TREASURES, "$"),
    **dict.fromkeys((level.HEART, level.POTION), "♥"),
    **dict.fromkeys(level.OFFERS, "Ω"),
}
LEGEND = "╬ gate  ╫ slab  ╳ crack  k key  ♡ piece  * item  ♥ health  $ gold  > stairs"
RUN_LEGEND = "╬ gate ╳ crack k key * item ! flask ♥ health $ gold Ω offer > stairs"


def map_markers(world: World, number: int) -> Iterator[tuple[Point, str, Colour]]:
    state, tables = world.cavern_states[number], world.level.tables
    seeking = world.traits.has("secrets")
    for cell in world.level.caverns[number].tile_groups:
        tile = state.terrain.tile(*cell)
        if state.has_seen(*cell) and (
            tile in TILE_MARKERS or (seeking and tile in terrain.SECRETS)
        ):
            yield cell, TILE_MARKERS.get(tile, "?"), palette.GOLD
    for cell, thing in state.things.items():
        other = "!" if thing in tables.consumables else "*" * tables.is_lasting(thing)
        if state.has_seen(*cell) and (marker := THING_MARKERS.get(thing, other)):
            yield cell, marker, thing_sprite(world, thing).fg
    for cavern, x, y in world.level.staircases if world.stairs != HIDDEN else ():
        if cavern == number:
            yield (x, y), ">", palette.DRAUGHT
