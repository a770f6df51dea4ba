"""The update of a cavern's creatures in each tick: waking, spawning, attacking and moving."""

from textquest.core.geometry import Point
from textquest.core.grid import disc
from textquest.games.dungeon.rules.actors import AFRAID, CHILLED, HASTED, NOBODY, OILED, Creature
from textquest.games.dungeon.rules.alertness import WAKING_TICKS, wake_if_near
from textquest.games.dungeon.rules.conditions import HELD, update_conditions
from textquest.games.dungeon.rules.creature_attacks import begin_attack, land_attack
from textquest.games.dungeon.rules.creature_movement import MOVEMENTS, flee
from textquest.games.dungeon.rules.tables import CreatureKind
from textquest.games.dungeon.rules.terrain import SHALLOWS
from textquest.games.dungeon.rules.triggers import trigger
from textquest.games.dungeon.rules.walkable import can_step, step
from textquest.games.dungeon.rules.walking_distance import distances_to
from textquest.games.dungeon.rules.world import World

SLEEPING_RANGE = 22
WAKING_EVERY = 4
SPAWN_WARNING = 24
MOST_OFFSPRING = 16  # Spawned creatures stop spawning while their cavern has this many spawned.


def move_creatures(world: World) -> None:
    may_wake = world.tick % WAKING_EVERY == 0
    for creature in world.here.creatures.copy():
        if creature.conditions:
            update_conditions(world, creature)
        if creature.awake:
            if creature.hp > 0:  # Otherwise it has been slain in this tick.
                _update(creature, world)
        elif may_wake and creature.hp > 0:
            wake_if_near(creature, world)


def _update(creature: Creature, world: World) -> None:
    kind = creature.kind
    if creature.anger:
        creature.anger -= 1
    if creature.exposed:
        creature.exposed -= 1
    if creature.conditions and any(name in creature.conditions for name in HELD):
        return
    if creature.elite or kind.traits.rules:
        trigger(world, "tick", (creature.x, creature.y), owner=creature)
    if kind.spawns:
        _spawn(creature, world)
    if creature.winding:
        creature.winding -= 1
        if not creature.winding:
            land_attack(creature, world)
        return
    if creature.reload:
        creature.reload -= 1
    if creature.wait:
        creature.wait -= 1
    elif creature.distance(world.hero.x, world.hero.y) > SLEEPING_RANGE and not kind.boss:
        creature.awake = False
    elif AFRAID in creature.conditions:
        _move(creature, world, flee(creature, world))
    elif creature.reload or not begin_attack(creature, world):
        _move(creature, world, MOVEMENTS[kind.moves](creature, world))


def _move(creature: Creature, world: World, way: Point | None) -> None:
    """Take a step, if there is one, and wait for as long as it takes."""
    pace, has = creature.kind.pace, creature.conditions
    if HASTED in has or world.traits_of(creature).has("swift"):
        pace = max(2 * pace // 3, 1)
    pace += pace * (CHILLED in has) + pace // 2 * (OILED in has)
    creature.wait = creature.wait or pace - 1  # A movement may have set its own wait.
    if way:
        trigger(world, "step", (creature.x, creature.y), owner=creature)
        creature.dx, creature.dy = way
        step(creature, *way)
        creature.wait += pace // 2 * all(way)
        wading = world.here.terrain.rows[creature.y][creature.x] == SHALLOWS
        if wading and creature.kind.medium == "walks":
            creature.wait += pace // 2


def summon(
    world: World, kind: CreatureKind, near: Point, parent: int, distance: int = 0
) -> Creature | None:
    """Bring in a creature, awake, on the free floor that is nearest to `distance` steps away."""
    hero, state = world.hero, world.here
    if parent != NOBODY and distance == 0 and _count_offspring(world) >= MOST_OFFSPRING:
        return None
    steps = distances_to(state.terrain, *near)
    taken = {(hero.x, hero.y), *state.things}
    taken.update(cell for each in state.creatures for cell in ((each.x, each.y), *each.body))
    for cell in sorted(steps, key=lambda cell: abs(steps[cell] - distance)):
        if cell not in taken and world.is_floor(*cell):
            creature = world.new_creature(kind, *cell, parent)
            creature.awake, creature.wait = True, WAKING_TICKS
            state.creatures.append(creature)
            world.emit("spawned", *cell, kind.name)
            return creature
    return None


def _count_offspring(world: World) -> int:
    return sum(creature.parent != NOBODY for creature in world.here.creatures)


def _spawn(creature: Creature, world: World) -> None:
    if creature.brood:
        creature.brood -= 1
        return
    creature.brood = world.tuning.spawn_ticks
    children = sum(other.parent == creature.id for other in world.here.creatures)
    if children >= world.tuning.most_spawned:
        return
    if creature.parent != NOBODY and _count_offspring(world) >= MOST_OFFSPRING:
        return
    kind = world.level.tables.creatures[world.rng.choice(creature.kind.spawns)]
    x, y = creature.body[-1] if creature.body else (creature.x, creature.y)
    child = world.new_creature(kind, x, y, parent=creature.id)
    if ways := [way for way in disc(1)[1:] if can_step(world, child, *way)]:
        step(child, *world.rng.choice(ways))
        child.awake, child.wait = True, WAKING_TICKS
        world.here.creatures.append(child)
        world.emit("spawned", child.x, child.y, kind.name)
