"""Wards, which keep keys, heart containers and the staircase from the hero while guards are near.

The hero can outrun any creature, so without wards he would never need to fight.
"""

from textquest.core.geometry import Point
from textquest.games.dungeon.rules.actors import ANGER_TICKS, NOBODY, Creature
from textquest.games.dungeon.rules.damage_dice import expected
from textquest.games.dungeon.rules.level import KEY
from textquest.games.dungeon.rules.tables import CONTAINER, CreatureKind
from textquest.games.dungeon.rules.walking_distance import MAX_DISTANCE, distances_to
from textquest.games.dungeon.rules.world import HIDDEN, World

STAIRS_RANGE = 4
WARDED = (KEY, CONTAINER)
STAIRS = "staircase"


def warded_at(world: World, cell: Point) -> str:
    """Return the name of the thing on a tile if creatures guard that kind of thing, or else ""."""
    if world.stairs == HIDDEN and world.level.stairs == (world.cavern_index, *cell):
        return STAIRS
    thing = world.here.things.get(cell, "")
    return thing if thing in WARDED else ""


def wards(world: World) -> dict[Point, list[Creature]]:
    """Return the guards of each warded thing that the hero can see, by its tile."""
    cells = [cell for cell, thing in world.here.things.items() if thing in WARDED]
    number, x, y = world.level.stairs
    # From further away, showing the staircase's ward would give the staircase away.
    if (
        number == world.cavern_index
        and max(abs(x - world.hero.x), abs(y - world.hero.y)) <= STAIRS_RANGE
    ):
        cells.append((x, y))
    return {cell: some for cell in cells if world.sees(*cell) and (some := guards(world, cell))}


def guards(world: World, cell: Point) -> list[Creature]:
    """Return the creatures that guard a tile. Only those that the hero can reach and hurt count."""
    if not (what := warded_at(world, cell)):
        return []
    if what == STAIRS and (boss := world.boss):
        return [boss]
    steps = distances_to(world.here.terrain, *cell)
    return [
        creature
        for creature in world.here.creatures
        if steps.get((creature.x, creature.y), MAX_DISTANCE) <= world.tuning.guard_steps
        and creature.parent == NOBODY
        and creature.kind.medium != "haunts"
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


def _can_be_hurt(world: World, kind: CreatureKind) -> bool:
    weapons = world.level.tables.weapons
    owned = (weapons[name] for name in world.hero.gear if name in weapons)
    return any(expected(weapon.damage, kind.vulnerability) for weapon in owned)
