"""The markers on the dungeon's maps: what the hero has seen and not yet taken or opened."""

from collections.abc import Iterator

from textquest.canvas.colour import Colour
from textquest.core.geometry import Point
from textquest.games.dungeon.rules import level, terrain
from textquest.games.dungeon.rules.world import HIDDEN, World
from textquest.games.dungeon.screens import palette

TILE_MARKERS = {terrain.GATE: "╬", terrain.SLAB: "╫", terrain.CRACKED: "╳"}
THING_MARKERS = {
    level.KEY: "k",
    level.PIECE: "♡",
    **dict.fromkeys(level.TREASURES, "$"),
    **dict.fromkeys((level.HEART, level.POTION), "♥"),
}
LEGEND = "╬ gate  ╫ slab  ╳ crack  k key  ♡ piece  * item  ♥ health  $ gold  > stairs"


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
        if state.has_seen(*cell) and (thing in THING_MARKERS or tables.is_lasting(thing)):
            yield cell, THING_MARKERS.get(thing, "*"), palette.sprite_of(thing, tables).fg
    if world.stairs != HIDDEN and world.level.stairs.cavern == number:
        yield world.level.stairs[1:], ">", palette.DRAUGHT
