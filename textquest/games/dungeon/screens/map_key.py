"""The side bar's key to the dangers, doors and marks on screen."""

from collections.abc import Iterable, Iterator

from textquest.canvas.appearance import Appearance
from textquest.core.geometry import Point, Rect
from textquest.games.dungeon.regions import read_region
from textquest.games.dungeon.rules import actors
from textquest.games.dungeon.rules import terrain as tiles
from textquest.games.dungeon.rules.level import KEG
from textquest.games.dungeon.rules.traits import FIRE, GAS, OIL, WATER
from textquest.games.dungeon.rules.wards import wards
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.creature_markers import sleep_marker
from textquest.games.dungeon.screens.element_sprites import (
    BADGES,
    HARMFUL_GROUND,
    foremost,
    ground_sprite,
)
from textquest.games.dungeon.screens.in_sight import InSight
from textquest.games.dungeon.screens.palette import Sprite
from textquest.games.dungeon.screens.sprites import danger_sprite, dart_direction, shows_only_eyes
from textquest.games.dungeon.screens.terrain_drawing import EMBERS, FIXED_TILES, FLAMES

KeyEntry = tuple[Sprite, str]

TRAPS = {
    tiles.SPIKES: (Sprite(*FIXED_TILES[tiles.SPIKES])._replace(glyphs=":▲"), "Spikes"),
    tiles.POISON: (Sprite(*FIXED_TILES[tiles.POISON]), "Poison"),
}
GROUND_NAMES = {
    FIRE: "Fire",
    GAS: "Gas: poison, burns",
    OIL: "Oil: burns",
    WATER: "Wet: conducts",
    actors.ICE: "Ice: safe to cross",
}
CONDITION_NAMES = {actors.FROZEN: "Frozen: strike it"}
FIXTURES = {
    tiles.GATE: (Sprite(*FIXED_TILES[tiles.GATE]), "Locked gate"),
    tiles.SLAB: (Sprite(*FIXED_TILES[tiles.SLAB]), "Stone slab"),
    tiles.SWITCH: (Sprite(*FIXED_TILES[tiles.SWITCH]), "Switch"),
    tiles.PRESSED: (Sprite("□ ", palette.DUST), "Switch, pressed"),
    tiles.DOOR: (Sprite("«»", palette.HERO), "Door"),
    tiles.BRAZIER: (Sprite("¡¡", FLAMES[0], EMBERS), "Brazier: harmless"),
}


def danger_key(
    world: World, in_sight: InSight, shown: Rect, appearance: Appearance
) -> Iterator[KeyEntry]:
    """Yield an entry for each danger in the `shown` tiles, and for the water or lava."""
    # Marks and darts come and go too fast to be read about, so they are named while they may come.
    if in_sight.creature_count or world.bombs:
        yield danger_sprite(appearance, "××", now=False), "Attack lands here"
    if world.pursuers:
        yield palette.PURSUIT, f"{len(world.pursuers)} following you"
    if _any_shown(world, (at for at, thing in world.here.things.items() if thing == KEG), shown):
        yield palette.THINGS[KEG], "Explosive keg"
    if any(shown.contains(*cell) for cell in in_sight.eyes):
        showing = any(shows_only_eyes(world, creature) for creature in world.here.creatures)
        yield (palette.EYES, "Eyes in the dark") if showing else (Sprite("", palette.WHITE), "")
    yield from _ground_key(world, shown, appearance, harmful=True)
    yield from (entry for mark, entry in TRAPS.items() if _is_shown(world, mark, shown))
    if lane := next((r for r in world.cavern.darts if _any_shown(world, r.cells, shown)), None):
        way = dart_direction(lane)
        if _is_shown(world, tiles.DART_HOLE, shown):
            yield Sprite(palette.DART_HOLES[way], *FIXED_TILES[tiles.DART_HOLE][1:]), "Dart hole"
        yield danger_sprite(appearance, palette.DARTS[way]), "Flying dart"
    if _is_shown(world, tiles.WATER, shown):
        sprite, name = _region_entry(world, tiles.WATER, appearance)
        yield sprite, f"{name}: no way over"


def feature_key(world: World, shown: Rect, appearance: Appearance) -> Iterator[KeyEntry]:
    """Yield an entry for each harmless feature in the `shown` tiles."""
    yield from _ground_key(world, shown, appearance, harmful=False)
    seen = [c for c in world.here.creatures if (c.conditions or c.elite) and world.sees(c.x, c.y)]
    conditions = {foremost(creature.conditions) for creature in seen}
    for name, (glyph, backing) in BADGES.items():
        if name in conditions:
            sprite = Sprite(glyph if appearance.by_shape else " ", palette.DARK, backing)
            yield sprite, CONDITION_NAMES.get(name, name.title())
    if any(creature.elite for creature in seen):
        yield palette.ELITE, "Marks an elite"
    markers = {sleep_marker(c, world) for c in world.here.creatures if shown.contains(c.x, c.y)}
    if palette.STIRRING in markers:
        yield palette.STIRRING, "Nearer wakes it"
    elif palette.SLEEPING in markers:
        yield palette.SLEEPING, "Asleep: sneak by"
    if wards(world):
        yield Sprite("┌┐", palette.WARD), "Ward: slay guards"
        yield palette.GUARD, "Marks a guard"
    if _any_shown(world, world.cavern.signs, shown):
        yield palette.SIGN, "Sign: go and read"
    if _any_shown(world, world.cavern.bomb_beds, shown):
        yield palette.BED, "Bombs grow here"
    yield from (entry for mark, entry in FIXTURES.items() if _is_shown(world, mark, shown))
    if _is_shown(world, tiles.SHALLOWS, shown):
        sprite, name = _region_entry(world, tiles.SHALLOWS, appearance)
        yield sprite, f"{name}: slow"
    if _is_shown(world, tiles.PIT, shown):
        yield _region_entry(world, tiles.PIT, appearance)[0], "Pit: no way over"
    if _is_shown(world, tiles.PILLAR, shown):
        sprite, name = _region_entry(world, tiles.PILLAR, appearance)
        yield sprite, f"{name}: solid"


def _ground_key(
    world: World, shown: Rect, appearance: Appearance, harmful: bool
) -> Iterator[KeyEntry]:
    patches = world.here.ground.items()
    for kind, name in GROUND_NAMES.items() if patches else ():
        cells = (cell for cell, patch in patches if patch.kind == kind)
        if (kind in HARMFUL_GROUND) == harmful and _any_shown(world, cells, shown):
            yield ground_sprite(kind, appearance), name


def _region_entry(world: World, mark: str, appearance: Appearance) -> KeyEntry:
    """Return a tile's sprite in the level's region, and the last word of its name there."""
    art = read_region(world.level.region).tiles[mark]
    look = appearance if appearance.unicode else Appearance(colours=0)
    fullest = max((art.tile(x, 0, look) for x in range(8)), key=lambda t: len(t.glyphs.strip()))
    return Sprite(*fullest), art.name.split()[-1].capitalize()


def _any_shown(world: World, cells: Iterable[Point], shown: Rect) -> bool:
    return any(shown.contains(*cell) and world.here.has_seen(*cell) for cell in cells)


def _is_shown(world: World, mark: str, shown: Rect) -> bool:
    rows, left = world.here.terrain.rows, max(shown.x, 0)
    return any(
        tile == mark and world.here.has_seen(x, y)
        for y in range(max(shown.y, 0), min(shown.bottom, len(rows)))
        if mark in rows[y]
        for x, tile in enumerate(rows[y][left : shown.right], left)
    )
