"""Wards, which keep keys, heart containers and the staircase from the hero until guards are slain.

A guardian guards one thing, wherever it goes. In a level without sneaking, so do those near.
"""

from textquest.core.geometry import Point
from textquest.games.dungeon.rules.actors import ANGER_TICKS, NOBODY, Creature
from textquest.games.dungeon.rules.damage_dice import expected
from textquest.games.dungeon.rules.level import WARDED
from textquest.games.dungeon.rules.tables import CreatureKind
from textquest.games.dungeon.rules.walking_distance import MAX_DISTANCE, distances_to
from textquest.games.dungeon.rules.world import HIDDEN, World

STAIRS_RANGE = 4
STAIRS = "staircase"


def warded_at(world: World, cell: Point) -> str:
    """Return the name of the thing on a tile if creatures guard that kind of thing, or else ""."""
    if world.stairs == HIDDEN and world.level.stairs == (world.cavern_index, *cell):
        return STAIRS
    thing = world.here.things.get(cell, "")
    return thing if thing in WARDED else ""


def wards(world: World) -> dict[Point, list[Creature]]:
    """Return the guards of each warded thing that is seen, or whose guardian is, by its tile."""
    cells = warded_in_sight(world) + [c.post for c in world.creatures_in_sight() if c.post]
    return {cell: some for cell in cells if (some := guards(world, cell))}


def warded_in_sight(world: World) -> list[Point]:
    """Return the tiles in sight that have the kind of thing that creatures guard."""
    cells = []
    for cell, thing in world.here.things.items():
        if thing in WARDED and world.sees(*cell):
            cells.append(cell)
    number, x, y = world.level.stairs
    # From further away, showing the staircase's ward would give the staircase away.
    near = abs(x - world.hero.x) <= STAIRS_RANGE and abs(y - world.hero.y) <= STAIRS_RANGE
    if near and number == world.cavern_index and world.sees(x, y):
        cells.append((x, y))
    return cells


def guards(world: World, cell: Point) -> list[Creature]:
    """Return the creatures that guard a tile. Only those that the hero can hurt count."""
    if not (what := warded_at(world, cell)):
        return []
    if what == STAIRS and (boss := world.boss):
        return [boss]
    return [
        creature
        for creature in world.here.creatures
        if (creature.post == cell or (not world.level.sneaking and _is_near(world, creature, cell)))
        and _can_be_hurt(world, creature.kind)
    ]


def alert_guards(world: World, cell: Point) -> bool:
    """Wake and anger the guards of a tile, and return whether it has any."""
    on_guard = guards(world, cell)
    if not all(guard.anger for guard in on_guard):
        for guard in on_guard:
            guard.awake, guard.anger = True, ANGER_TICKS
        world.emit("guarded", *cell, warded_at(world, cell))
    return bool(on_guard)


def _is_near(world: World, creature: Creature, cell: Point) -> bool:
    """Return whether a creature can guard a tile by being near. Ghosts and the spawned can't."""
    steps = distances_to(world.here.terrain, *cell).get((creature.x, creature.y), MAX_DISTANCE)
    solid = creature.kind.medium != "haunts"
    return steps <= world.tuning.guard_steps and creature.parent == NOBODY and solid


def _can_be_hurt(world: World, kind: CreatureKind) -> bool:
    weapons = world.level.tables.weapons
    owned = (weapons[name] for name in world.hero.gear if name in weapons)
    return any(expected(weapon.damage, kind.vulnerability) for weapon in owned)
