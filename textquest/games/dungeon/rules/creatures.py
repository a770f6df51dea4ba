"""The update of a cavern's creatures in each tick: waking, spawning, attacking and moving."""

from textquest.core.grid import disc
from textquest.games.dungeon.rules.actors import NOBODY, Creature
from textquest.games.dungeon.rules.alertness import WAKING_TICKS, wake_if_near
from textquest.games.dungeon.rules.creature_attacks import begin_attack, land_attack
from textquest.games.dungeon.rules.creature_movement import MOVEMENTS
from textquest.games.dungeon.rules.terrain import SHALLOWS
from textquest.games.dungeon.rules.walkable import can_step, step
from textquest.games.dungeon.rules.world import World

SLEEPING_RANGE = 22
WAKING_EVERY = 4
SPAWN_WARNING = 24
MOST_OFFSPRING = 16  # Spawned creatures stop spawning while their cavern has this many spawned.


def move_creatures(world: World) -> None:
    may_wake = world.tick % WAKING_EVERY == 0
    for creature in world.here.creatures.copy():
        if creature.awake:
            _update(creature, world)
        elif may_wake:
            wake_if_near(creature, world)


def _update(creature: Creature, world: World) -> None:
    kind = creature.kind
    if creature.anger:
        creature.anger -= 1
    if creature.exposed:
        creature.exposed -= 1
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
    elif creature.distance(world.hero.x, world.hero.y) > SLEEPING_RANGE and not creature.body:
        creature.awake = False
    elif creature.reload or not begin_attack(creature, world):
        creature.wait = kind.pace - 1
        if way := MOVEMENTS[kind.moves](creature, world):
            creature.dx, creature.dy = way
            step(creature, *way)
            creature.wait += kind.pace // 2 * all(way)
            wading = world.here.terrain.rows[creature.y][creature.x] == SHALLOWS
            if wading and kind.medium == "walks":
                creature.wait += kind.pace // 2


def _spawn(creature: Creature, world: World) -> None:
    if creature.brood:
        creature.brood -= 1
        return
    creature.brood = world.tuning.spawn_ticks
    children = sum(other.parent == creature.id for other in world.here.creatures)
    if children >= world.tuning.most_spawned:
        return
    offspring = sum(other.parent != NOBODY for other in world.here.creatures)
    if creature.parent != NOBODY and offspring >= MOST_OFFSPRING:
        return
    kind = world.level.tables.creatures[world.rng.choice(creature.kind.spawns)]
    x, y = creature.body[-1] if creature.body else (creature.x, creature.y)
    child = world.new_creature(kind, x, y, parent=creature.id)
    if ways := [way for way in disc(1)[1:] if can_step(world, child, *way)]:
        step(child, *world.rng.choice(ways))
        child.awake, child.wait = True, WAKING_TICKS
        world.here.creatures.append(child)
        world.emit("spawned", child.x, child.y, kind.name)
