"""Monsters that come for the hero. Until they notice him, they keep to their posts."""

from textquest.core.geometry import sign
from textquest.games.crystal.rules.actors import Monster
from textquest.games.crystal.rules.monster_movement import drop, flutter, is_open, walk
from textquest.games.crystal.rules.terrain import SOLID, WATER
from textquest.games.crystal.rules.world import World

NOTICE_RANGE = (26, 7)  # This is within view, so that no chase begins unseen.
FORGET_RANGE = (44, 14)
LEVELLING_RANGE = 14  # From this close, a flyer comes down to where the sword can reach it.
CHASING = "chasing"


def chase(monster: Monster, world: World) -> None:
    """Run at the hero over the ground, and off a ledge if he is below."""
    if drop(monster, world) or not _notices(monster, world):
        return
    hero, terrain = world.hero.body, world.terrain
    if hero.x == monster.x:
        return
    monster.facing = sign(hero.x - monster.x)
    x = monster.x + monster.facing
    if not walk(monster, world) and hero.y > monster.y and is_open(world, x, monster.y):
        landing = terrain.ground_below(x, monster.y)
        if landing <= hero.y and not terrain.is_water(x, landing):
            monster.x = x


def swoop(monster: Monster, world: World) -> None:
    """Fly at the hero, sliding along whatever is in the way."""
    if not _notices(monster, world):
        flutter(monster, world)
        return
    hero = world.hero.body
    across, down = hero.x - monster.x, hero.y - monster.y
    dx = sign(across)
    monster.facing = dx or monster.facing
    monster.timer += 1
    # A row is as tall as two columns are wide.
    dy = sign(down) if abs(across) <= LEVELLING_RANGE and monster.timer % 2 else 0
    swims = monster.kind.swims and world.difficulty.flyers_swim
    in_water = world.terrain.is_water(monster.x, monster.y)
    blocking = SOLID if swims or in_water else SOLID | WATER
    flags = world.terrain.flags
    for x, y in ((dx, dy), (dx, 0), (0, sign(down))):
        row = flags[monster.y + y]
        if (x or y) and not (row[monster.x + x] | flags[monster.y][monster.x + x]) & blocking:
            monster.x += x
            monster.y += y
            break
    monster.goal_x, monster.goal_y = monster.x, monster.y


def _notices(monster: Monster, world: World) -> bool:
    hero = world.hero.body
    across, down = FORGET_RANGE if monster.mood == CHASING else NOTICE_RANGE
    near = abs(hero.x - monster.x) <= across and abs(hero.y - monster.y) <= down
    monster.mood = CHASING if near else ""
    return near
