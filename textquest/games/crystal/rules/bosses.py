"""The ways that bosses move and react. The Imp, and Dracon-gon's spells, have their own files."""

from textquest.core.geometry import sign
from textquest.games.crystal.rules.actors import Monster
from textquest.games.crystal.rules.guns import rain_bullet
from textquest.games.crystal.rules.terrain import SOLID, WATER
from textquest.games.crystal.rules.world import World

ROAM_RANGE = (12, 2)  # From the perch that it last stood on.
SAFE_ARRIVAL = 12  # No boss teleports to within this of the hero, if it has a choice.
RAIN_RARITY = 3  # One bullet in this many of Dracon-gon's moves.


def sweep(boss: Monster, world: World) -> None:
    """Fly level from wall to wall."""
    if not _shift(boss, world, boss.facing, 0):
        turn(boss, world)


def roam(boss: Monster, world: World) -> None:
    """Wander at random near its perch: in water if that is where it is, and else in the air."""
    across, upward = ROAM_RANGE
    if world.rng.one_in(9) or (boss.x - boss.goal_x) * boss.facing >= across:
        turn(boss, world)
    dy = world.rng.choice((-1, 0, 0, 0, 0, 0, 1))
    if abs(boss.y + dy - boss.goal_y) > upward:
        dy = 0
    if not _shift(boss, world, boss.facing, dy) and not _shift(boss, world, boss.facing, 0):
        turn(boss, world)


def charge(boss: Monster, world: World) -> None:
    """Rush sideways, and teleport on meeting a wall."""
    if not _shift(boss, world, boss.facing, 0):
        teleport(boss, world)


def loom(boss: Monster, world: World) -> None:
    """Roam, except while casting, under a rain of bullets."""
    if world.rng.one_in(RAIN_RARITY):
        rain_bullet(world)
    if not world.spell:
        roam(boss, world)


def turn(boss: Monster, world: World) -> None:
    boss.facing = -boss.facing


def teleport(boss: Monster, world: World) -> None:
    """Vanish to another perch in its own element, which breaks off any spell not yet cast."""
    hero, terrain = world.hero.body, world.terrain
    wet = terrain.is_water(boss.x, boss.y)
    others = [
        (x, y)
        for x, y in world.map.perches
        if (x, y) != (boss.goal_x, boss.goal_y) and terrain.is_water(x, y) == wet
    ]
    clear = [(x, y) for x, y in others if abs(x - hero.x) + 2 * abs(y - hero.y) >= SAFE_ARRIVAL]
    world.emit("vanished", boss.x, boss.y, boss.kind.name)
    boss.x, boss.y = world.rng.choice(clear or others or [(boss.goal_x, boss.goal_y)])
    boss.goal_x, boss.goal_y = boss.x, boss.y
    boss.facing = sign(hero.x - boss.x) or boss.facing
    world.emit("appeared", boss.x, boss.y, boss.kind.name)
    if world.spell and world.spell.warning:
        world.spell = None


def _shift(boss: Monster, world: World, dx: int, dy: int) -> bool:
    """Move if its whole body fits, and stays in or out of the water as it is."""
    flags = world.terrain.flags
    x, y = boss.x + dx, boss.y + dy
    if not world.terrain.contains(x, y) or (flags[y][x] ^ flags[boss.y][boss.x]) & WATER:
        return False
    if (flags[y][x] | flags[y][x + dx] | flags[y - 1][x] | flags[y - 1][x + dx]) & SOLID:
        return False
    boss.x, boss.y = x, y
    return True
