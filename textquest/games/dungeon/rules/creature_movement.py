"""The ways of moving that the creatures' table names. Each returns the next step, or None."""

from collections.abc import Callable, Iterable

from textquest.core.geometry import Point
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.directions import COMPASS, SIDES, bearing, turned
from textquest.games.dungeon.rules.terrain import WALK
from textquest.games.dungeon.rules.traits import FIRE, GAS
from textquest.games.dungeon.rules.walkable import can_step
from textquest.games.dungeon.rules.walking_distance import MAX_DISTANCE, distances_to
from textquest.games.dungeon.rules.world import World

Movement = Callable[[Creature, World], Point | None]

SMELL_RANGE = 4
LURKING_RANGE = 4
SNIPING_RANGE = (4, 7)
CIRCLING_RANGE = 5
BLINK_RANGE, BLINK_ODDS, BLINK_TICKS = 3, 5, 15
STAYING_OR_STEPPING = ((0, 0), *SIDES, *COMPASS[1::2])  # Of equal steps, the first is taken.


def stay(creature: Creature, world: World) -> Point | None:
    return None


def flutter(creature: Creature, world: World) -> Point | None:
    """Fly erratically toward the hero, and at random after each attack."""
    if not world.in_view(creature.x, creature.y) and (trail := _track(creature, world)):
        return trail
    way = _toward_hero(creature, world)
    if creature.reload or world.rng.one_in(3):
        way = world.rng.choice(COMPASS)
    return _first_free(creature, world, _roughly(turned(way, world.rng.between(-1, 1))))


def shamble(creature: Creature, world: World) -> Point | None:
    """Wander, and approach the hero only when he is very near or has just hit the creature."""
    if way := _track(creature, world):
        return way
    hero = world.hero
    near = creature.distance(hero.x, hero.y) <= SMELL_RANGE
    if (near or creature.anger) and world.in_view(creature.x, creature.y):
        return _first_free(creature, world, _roughly(_toward_hero(creature, world)))
    return _wander(creature, world, SIDES, 6)


def wander(creature: Creature, world: World) -> Point | None:
    """Wander, and pay the hero no heed unless he has just hit the creature."""
    return shamble(creature, world) if creature.anger else _wander(creature, world, SIDES, 6)


def march(creature: Creature, world: World) -> Point | None:
    """Pace up and down until the hero is in sight, then head for him without going round things."""
    if way := _track(creature, world):
        return way
    hero = world.hero
    near = creature.distance(hero.x, hero.y) <= 2 * SMELL_RANGE
    if near and world.in_view(creature.x, creature.y):
        return _first_free(creature, world, _roughly(_toward_hero(creature, world)))
    facing = creature.dx, creature.dy
    return _first_free(creature, world, (facing, turned(facing, 4), turned(facing, 2)))


def stalk(creature: Creature, world: World) -> Point | None:
    """Take the shortest path to the hero, avoid harm on the way, and back off between attacks."""
    if creature.reload > creature.kind.pace:
        return _cheapest_step(creature, world, lambda steps: abs(steps - 3))
    return _cheapest_step(creature, world, lambda steps: steps)


def drift(creature: Creature, world: World) -> Point | None:
    """Wander in any of the eight directions, ignoring the hero."""
    return _wander(creature, world, COMPASS, 8)


def lurk(creature: Creature, world: World) -> Point | None:
    """Keep away while the hero faces the creature, and close in when he doesn't."""
    hero = world.hero
    dx, dy = creature.x - hero.x, creature.y - hero.y
    watched = dx * hero.dx + dy * hero.dy > 0 and world.sees(creature.x, creature.y)
    wanted = LURKING_RANGE if (watched and not creature.anger) or creature.reload else 0
    return _cheapest_step(creature, world, lambda steps: abs(steps - wanted))


def snipe(creature: Creature, world: World) -> Point | None:
    """Keep within `SNIPING_RANGE` of the hero while he is in view."""
    hero, (nearest, furthest) = world.hero, SNIPING_RANGE
    distance, way = creature.distance(hero.x, hero.y), _toward_hero(creature, world)
    if not world.in_view(creature.x, creature.y) or nearest <= distance <= furthest:
        return None
    return _first_free(creature, world, _roughly(turned(way, 4 * (distance < nearest))))


def slither(creature: Creature, world: World) -> Point | None:
    """Weave toward the hero, first to one side and then to the other."""
    way = _cheapest_step(creature, world, lambda steps: steps)
    if way is None or creature.distance(world.hero.x, world.hero.y) <= 2:
        return way
    weave = turned(way, 1 if world.tick // (2 * creature.kind.pace) % 2 else -1)
    return _first_free(creature, world, (weave, way))


def circle(creature: Creature, world: World) -> Point | None:
    """Move round the hero at a distance."""
    distance = creature.distance(world.hero.x, world.hero.y)
    if distance > CIRCLING_RANGE or not world.in_view(creature.x, creature.y):
        return slither(creature, world)
    way = turned(_toward_hero(creature, world), 2 + (distance < CIRCLING_RANGE - 2))
    return _first_free(creature, world, (turned(way, n) for n in (0, -1, -2, 1, 2, -3)))


def blink(creature: Creature, world: World) -> Point | None:
    """Follow the hero, and sometimes teleport to just behind him."""
    hero = world.hero
    far = creature.distance(hero.x, hero.y) > BLINK_RANGE
    if far and world.in_view(creature.x, creature.y) and world.rng.one_in(BLINK_ODDS):
        x, y = hero.x - 2 * hero.dx, hero.y - 2 * hero.dy
        floor = world.here.terrain.allows(x, y, WALK) and (x, y) not in world.here.things
        if floor and world.in_view(x, y) and not world.creature_at(x, y):
            world.emit("vanished", creature.x, creature.y, creature.kind.name)
            creature.x, creature.y = x, y
            creature.wait = creature.reload = BLINK_TICKS
            world.emit("appeared", x, y, creature.kind.name)
            return None
    way = _cheapest_step(creature, world, lambda steps: steps)
    return way or _first_free(creature, world, _roughly(_toward_hero(creature, world)))


def flee(creature: Creature, world: World) -> Point | None:
    """Run from the hero."""
    return _cheapest_step(creature, world, lambda steps: -steps)


def raid(creature: Creature, world: World) -> Point | None:
    """Dart in, and run away after each attack until it can attack again."""
    return flee(creature, world) if creature.reload else stalk(creature, world)


def haunt(creature: Creature, world: World) -> Point | None:
    """Come straight at the hero, from any distance."""
    return _first_free(creature, world, _roughly(_toward_hero(creature, world)))


MOVEMENTS: dict[str, Movement] = {
    movement.__name__: movement
    for movement in (
        stay,
        flutter,
        shamble,
        march,
        stalk,
        drift,
        lurk,
        snipe,
        slither,
        circle,
        blink,
        wander,
        raid,
        haunt,
    )
}


def _toward_hero(creature: Creature, world: World) -> Point:
    return bearing(world.hero.x - creature.x, world.hero.y - creature.y)


def _roughly(way: Point) -> tuple[Point, ...]:
    return way, turned(way, 1), turned(way, -1)


def _first_free(creature: Creature, world: World, ways: Iterable[Point]) -> Point | None:
    for way in ways:
        if can_step(world, creature, way[0], way[1]):
            return way
    return None


def _track(creature: Creature, world: World) -> Point | None:
    """Return the next step on the hero's trail, heedless of traps, in a level with sneaking."""
    if not world.level.sneaking or creature.distance(world.hero.x, world.hero.y) <= 1:
        return None
    steps = distances_to(world.here.terrain, world.hero.x, world.hero.y)
    x, y = creature.x, creature.y
    here = steps.get((x, y), MAX_DISTANCE + 1)
    after = {way: steps.get((x + way[0], y + way[1]), here) for way in COMPASS}
    return _first_free(creature, world, _below(after, here))


def _below(costs: dict[Point, int], limit: int) -> list[Point]:
    """Return the ways that cost less than `limit`, the cheapest first."""
    return sorted([way for way, cost in costs.items() if cost < limit], key=costs.__getitem__)


def _wander(creature: Creature, world: World, ways: tuple[Point, ...], odds: int) -> Point | None:
    ahead = () if world.rng.one_in(odds) else ((creature.dx, creature.dy),)
    return _first_free(creature, world, (*ahead, world.rng.choice(ways)))


def _cheapest_step(creature: Creature, world: World, cost: Callable[[int], int]) -> Point | None:
    """Return the step that most lowers `cost`, a function of the walking distance to the hero."""
    limit = world.tuning.boss_path_steps if creature.kind.boss else MAX_DISTANCE
    distances = distances_to(world.here.terrain, world.hero.x, world.hero.y, limit)
    spikes, ground = world.cavern.spikes, world.here.ground
    blasted = () if creature.body else [cell for bomb in world.bombs for cell in bomb.cells]
    costs = {}
    for way in STAYING_OR_STEPPING:
        cell = creature.x + way[0], creature.y + way[1]
        harmful = cell in spikes or (cell in ground and ground[cell].kind in (FIRE, GAS))
        steps = distances.get(cell, 2 * limit)
        costs[way] = 2 * cost(steps) + 3 * harmful + MAX_DISTANCE * (cell in blasted)
    return _first_free(creature, world, _below(costs, costs[0, 0]))
