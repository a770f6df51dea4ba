"""Wards. The hero can outrun anything, so what he can't do without has to be fought for."""

from textquest.core.geometry import Point
from textquest.games.dungeon.rules.actors import ANGER_TICKS, NOBODY, Creature
from textquest.games.dungeon.rules.damage_dice import expected
from textquest.games.dungeon.rules.level import KEY
from textquest.games.dungeon.rules.tables import CONTAINER, Kind
from textquest.games.dungeon.rules.walking_distance import TRAIL_LENGTH, trail_to
from textquest.games.dungeon.rules.world import HIDDEN, World

STAIRS_RANGE = 4
WARDED = (KEY, CONTAINER)
STAIRS = "staircase"


def warded_at(world: World, cell: Point) -> str:
    """What is on a tile of this cavern, if it is something that creatures guard."""
    if world.stairs == HIDDEN and world.level.stairs == (world.number, *cell):
        return STAIRS
    thing = world.room.things.get(cell, "")
    return thing if thing in WARDED else ""


def wards(world: World) -> dict[Point, list[Creature]]:
    """Each ward in the hero's sight that is holding, and its guards."""
    cells = [cell for cell, thing in world.room.things.items() if thing in WARDED]
    number, x, y = world.level.stairs
    # From further off, its ward would give the staircase away.
    if number == world.number and max(abs(x - world.hero.x), abs(y - world.hero.y)) <= STAIRS_RANGE:
        cells.append((x, y))
    return {cell: some for cell in cells if world.sees(*cell) and (some := guards(world, cell))}


def guards(world: World, cell: Point) -> list[Creature]:
    """Those who keep what is on a tile from the hero. He can walk to each, and can hurt it."""
    if not (what := warded_at(world, cell)):
        return []
    if what == STAIRS and (boss := world.boss):
        return [boss]
    steps = trail_to(world.room.terrain, *cell)
    return [
        creature
        for creature in world.room.creatures
        if steps.get((creature.x, creature.y), TRAIL_LENGTH) <= world.tuning.guard_steps
        and creature.parent == NOBODY
        and creature.kind.medium != "haunts"
        and _can_be_hurt(world, creature.kind)
    ]


def challenge(world: World, cell: Point) -> bool:
    """Reach for what is on a tile, which rouses its guards. Returns whether it has any."""
    on_guard = guards(world, cell)
    if not all(guard.anger for guard in on_guard):
        for guard in on_guard:
            guard.awake, guard.anger = True, ANGER_TICKS
        world.emit("guarded", *cell, warded_at(world, cell))
    return bool(on_guard)


def _can_be_hurt(world: World, kind: Kind) -> bool:
    weapons = world.level.lore.weapons
    owned = (weapons[name] for name in world.hero.gear if name in weapons)
    return any(expected(weapon.damage, kind.hide) for weapon in owned)
