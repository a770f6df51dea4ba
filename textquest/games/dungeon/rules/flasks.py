"""Flasks: the hero's belt, what he knows of each look, and using one."""

from textquest.core.geometry import Point
from textquest.core.grid import ray
from textquest.games.dungeon.rules.actors import AttackTrail, Creature, Triggered
from textquest.games.dungeon.rules.directions import bearing
from textquest.games.dungeon.rules.tables import Consumable
from textquest.games.dungeon.rules.terrain import FLY
from textquest.games.dungeon.rules.traits import Rule
from textquest.games.dungeon.rules.triggers import trigger
from textquest.games.dungeon.rules.world import World

EMPTY_BELT = ("", "", "")
THROWING_RANGE, BLIND_THROW = 7, 4


def is_known(world: World, name: str) -> bool:
    unshuffled = name not in world.level.run.looks
    return unshuffled or name in world.hero.known or world.traits.has("knows_flasks")


def shown_name(world: World, thing: str) -> str:
    """Return what the hero calls a thing: a flask that he hasn't learnt goes by its look."""
    return thing if is_known(world, thing) else f"{_look(world, thing).look} flask"


def colour(world: World, name: str) -> str:
    return _look(world, name).colour


def _look(world: World, name: str) -> Consumable:
    return world.level.tables.consumables[world.level.run.looks.get(name, name)]


def has_room(world: World) -> bool:
    return "" in (world.hero.belt or EMPTY_BELT)


def stow(world: World, name: str) -> bool:
    """Put a flask in the first free slot of the belt, and return whether there was one."""
    if stowed := has_room(world):
        belt = list(world.hero.belt or EMPTY_BELT)
        belt[belt.index("")] = name
        world.hero.belt = tuple(belt)
    return stowed


def learn(world: World, name: str) -> None:
    hero = world.hero
    if not is_known(world, name):
        hero.known += (name,)
        world.emit("learnt", hero.x, hero.y, name)


def use(world: World, slot: int) -> None:
    hero = world.hero
    here = hero.x, hero.y
    if not (name := hero.belt[slot]):
        world.emit("empty", *here, "flasks")
        return
    hero.belt = tuple(each * (number != slot) for number, each in enumerate(hero.belt))
    flask = world.level.tables.consumables[name]
    cell, target = throw(world, "flask") if flask.thrown else (here, None)
    world.emit("used", *cell, name)
    learn(world, name)
    rule = Rule(name, "flask", 1, "", True, flask.parts)
    world.triggered.append(Triggered(rule, cell, target, None))
    trigger(world, "use", here)


def throwing_target(world: World) -> Creature | None:
    """Return the creature that a throw is aimed at: the nearest in sight, and awake if any is."""
    hero = world.hero
    near = (c for c in world.creatures_in_sight() if c.distance(hero.x, hero.y) <= THROWING_RANGE)
    seen = (c for c in near if world.here.terrain.allows(c.x, c.y, FLY))
    mortal = (c for c in seen if any(c.kind.vulnerability))
    return min(mortal, key=lambda c: (not c.awake, c.distance(hero.x, hero.y)), default=None)


def throw(world: World, what: str) -> tuple[Point, Creature | None]:
    """Throw something at a creature, or else straight ahead. Return where it lands, and on whom."""
    hero, target = world.hero, throwing_target(world)
    here = hero.x, hero.y
    if target:
        path = ray(here, (target.x, target.y), target.distance(*here))
    else:
        path = ray(here, (hero.x + hero.dx, hero.y + hero.dy), BLIND_THROW)
        walls = (n for n, cell in enumerate(path) if not world.here.terrain.allows(*cell, FLY))
        path = path[: next(walls, BLIND_THROW)]
    if path:
        way = bearing(path[-1][0] - hero.x, path[-1][1] - hero.y)
        world.attack_trails.append(AttackTrail(what, here, tuple(path), way))
    return (path[-1] if path else here), target
