"""Everything that costs the hero a heart."""

from textquest.core.geometry import sign
from textquest.games.crystal.rules.actors import BREATH_TICKS
from textquest.games.crystal.rules.level import SPIKE
from textquest.games.crystal.rules.world import World

IMMUNE_TICKS = 45
KNOCK_BACK = 2
GASP_TICKS = 10  # Breath comes back this many times faster than it goes.
HARMLESS = frozenset({"flitting", "soaring", "aiming", "dazed"})  # Moods.


def check_touch(world: World) -> None:
    hero = world.hero
    x, y = hero.body.x, hero.body.y
    for bullet in world.bullets:
        if bullet.x == x and bullet.y == y and bullet.range:
            bullet.range = 0
            wound(world, "bullet", bullet.dx)
    if hero.immune:
        return
    for monster in world.monsters:
        if -1 <= monster.y - y <= 1 and monster.covers(x, y) and monster.mood not in HARMLESS:
            wound(world, monster.kind.name, sign(x - monster.x) or -hero.body.dx or monster.facing)
            return
    if world.things.get((x, y)) == SPIKE:
        wound(world, SPIKE, -hero.body.dx)


def breathe(world: World) -> None:
    hero = world.hero
    if not world.terrain.is_airless(hero.body.x, hero.body.y):
        hero.breath = min(hero.breath + GASP_TICKS, BREATH_TICKS)
    elif hero.breath:
        hero.breath -= 1
    else:
        wound(world, "water", 0)


def wound(world: World, cause: str, push: int) -> None:
    hero = world.hero
    if hero.immune:
        return
    hero.hearts -= 1
    hero.immune = IMMUNE_TICKS
    world.emit("hurt", hero.body.x, hero.body.y, cause)
    _knock_back(world, push)


def _knock_back(world: World, push: int) -> None:
    """A wound is punishment enough: it never throws him off a ledge, or onto a spike."""
    body, terrain = world.hero.body, world.terrain
    for _ in range(KNOCK_BACK):
        x = body.x + push
        if terrain.is_solid(x, body.y) or world.things.get((x, body.y)) == SPIKE:
            return
        if body.airborne or terrain.supports(x, body.y):
            body.x = x
