"""Deciding whether the hero may take a step that the player may not have asked for."""

from textquest.core.geometry import Point
from textquest.games.dungeon.rules.alertness import STIRRING, alertness
from textquest.games.dungeon.rules.bombs import coming_blasts
from textquest.games.dungeon.rules.terrain import FALSE_WALL, GATE, HERO_WALK, POISON
from textquest.games.dungeon.rules.traits import FIRE, GAS
from textquest.games.dungeon.rules.walkable import hero_can_step
from textquest.games.dungeon.rules.world import World

FIGHT_DISTANCE = 3


def in_fight(world: World) -> bool:
    x, y = world.hero.x, world.hero.y
    return any(c.awake and c.distance(x, y) <= FIGHT_DISTANCE for c in world.here.creatures)


def is_marked(world: World, cell: Point) -> bool:
    """Return whether a creature's attack or a blast is about to strike a tile."""
    marked = any(cell in creature.marks for creature in world.here.creatures)
    return marked or any(cell in cells for _, cells in coming_blasts(world))


def can_walk(world: World, dx: int, dy: int) -> bool:
    """Return whether a step is plain walking that nears no harm and passes no side opening."""
    hero, cavern = world.hero, world.cavern
    here, there = (hero.x, hero.y), (hero.x + dx, hero.y + dy)
    door = cavern.doors.get(here)
    if (door and door.side == dx) or world.is_stairs(*there):
        return False
    if not hero_can_step(world, dx, dy) or not _is_open(world, there):
        return False
    if dangers := _dangers(world, here):  # He goes on out of a danger, but never into another.
        return _dangers(world, there) <= dangers
    if _dangers(world, there) or _is_beside_opening(world, dx, dy):
        return False
    if _wakes_sleeper(world, there):
        return False
    return not any(
        creature.distance(*there) <= 1 and creature.distance(*there) <= creature.distance(*here)
        for creature in world.here.creatures
    )


def _wakes_sleeper(world: World, cell: Point) -> bool:
    """Return whether a step would wake a sleeper that the player can see stirring."""
    return world.level.sneaking and any(
        alertness(c, world) == STIRRING and c.distance(*cell) <= c.kind.senses
        for c in world.here.creatures
    )


def _is_open(world: World, cell: Point) -> bool:
    """Return whether the player can see that a tile is open. A false wall looks closed."""
    terrain = world.here.terrain
    return terrain.allows(*cell, HERO_WALK) and terrain.tile(*cell) != FALSE_WALL


def _dangers(world: World, cell: Point) -> set[str]:
    """Return the kinds of harm that threaten a tile."""
    patch = world.here.ground.get(cell)
    found = {
        "fire": patch and patch.kind == FIRE,
        "gas": patch and patch.kind == GAS,
        "attack": is_marked(world, cell),
        "darts": any(cell in run.cells for run in world.cavern.darts),
        "spikes": cell in world.cavern.spikes,
        "poison": world.here.terrain.tile(*cell) == POISON,
    }
    return {kind for kind, present in found.items() if present}


def _is_beside_opening(world: World, dx: int, dy: int) -> bool:
    """Return whether a passage or a gate, one tile wide, leads off the hero's straight path."""
    hero, terrain = world.hero, world.here.terrain
    for x, y in () if dx and dy else ((hero.x + dy, hero.y + dx), (hero.x - dy, hero.y - dx)):
        gate = terrain.contains(x, y) and terrain.tile(x, y) == GATE
        wide = _is_open(world, (x + dx, y + dy)) or _is_open(world, (x - dx, y - dy))
        deep = _is_open(world, (x, y)) and _is_open(world, (2 * x - hero.x, 2 * y - hero.y))
        if (gate or deep) and not wide:
            return True
    return False
