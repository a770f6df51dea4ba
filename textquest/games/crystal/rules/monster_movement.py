"""The ways that common monsters move. Each function makes one move."""

from textquest.core.geometry import sign
from textquest.games.crystal.rules.actors import Monster
from textquest.games.crystal.rules.difficulty import NORMAL_RATE
from textquest.games.crystal.rules.terrain import SOLID, WATER
from textquest.games.crystal.rules.world import World

# Each kind of movement stays this near home, so that authors know where a monster will be.
WANDER_RANGE = 10
FLUTTER_RANGE = (7, 2)
GLIDE_RANGE = 14
FLOAT_RANGE = 3

KNOCK_BACK = 2
BOUNCE_DELAYS = (1, 0, 0, 1, 2, 5)  # A bounce spends these extra ticks at each height.


def still(monster: Monster, world: World) -> None:
    """Stay put."""


def patrol(monster: Monster, world: World) -> None:
    """Walk until a wall or a ledge, then turn round."""
    if drop(monster, world):
        return
    ahead = monster.x + monster.facing
    if is_open(world, ahead, monster.y) and world.terrain.has_floor(ahead, monster.y):
        monster.x = ahead
    else:
        monster.facing = -monster.facing


def wander(monster: Monster, world: World) -> None:
    """Amble over the ground near home, dawdling and turning for no reason."""
    if drop(monster, world):
        return
    roll = world.rng.below(12)
    straying = (monster.x - monster.goal_x) * monster.facing >= WANDER_RANGE
    if roll == 0 or straying or (roll > 2 and not walk(monster, world)):
        monster.facing = -monster.facing


def flutter(monster: Monster, world: World) -> None:
    """Fly about near home, in no straight line."""
    across, upward = FLUTTER_RANGE
    if world.rng.one_in(8) or (monster.x - monster.goal_x) * monster.facing >= across:
        monster.facing = -monster.facing
    dy = world.rng.choice((-1, 0, 0, 1))
    if abs(monster.y + dy - monster.goal_y) > upward:
        dy = sign(monster.goal_y - monster.y)
    if not fly(monster, world, monster.facing, dy):
        monster.facing = -monster.facing


def glide(monster: Monster, world: World) -> None:
    """Fly level, back and forth."""
    straying = (monster.x - monster.goal_x) * monster.facing >= GLIDE_RANGE
    if straying or not fly(monster, world, monster.facing, 0):
        monster.facing = -monster.facing


def drift(monster: Monster, world: World) -> None:
    """Float up and down at random, through air or water."""
    y = monster.y + monster.facing
    blocked = world.terrain.is_solid(monster.x, y) or abs(y - monster.goal_y) > FLOAT_RANGE
    if blocked or world.rng.one_in(5):
        monster.facing = -monster.facing
    else:
        monster.y = y


def bounce(monster: Monster, world: World) -> None:
    """Bounce on the spot like a ball. `timer` is its height, and `facing` is -1 on the way up."""
    terrain = world.terrain
    if terrain.has_floor(monster.x, monster.y) and (monster.facing > 0 or not monster.timer):
        monster.facing, monster.timer = -1, 0
    if monster.timer == len(BOUNCE_DELAYS) - 1 or terrain.is_solid(monster.x, monster.y - 1):
        monster.facing = 1
    if not terrain.is_solid(monster.x, monster.y + monster.facing):
        monster.y += monster.facing
        monster.timer = max(monster.timer - monster.facing, 0)
    monster.wait += BOUNCE_DELAYS[monster.timer] * NORMAL_RATE


def recoil(monster: Monster, world: World) -> None:
    """Be knocked away from the hero, though never off a ledge."""
    terrain = world.terrain
    side = sign(monster.x - world.hero.body.x)
    grounded = terrain.has_floor(monster.x, monster.y)
    for _ in range(KNOCK_BACK):
        x = monster.x + side
        if is_open(world, x, monster.y) and (terrain.has_floor(x, monster.y) or not grounded):
            monster.x = x


def is_open(world: World, x: int, y: int) -> bool:
    """Return whether a monster that can't swim may be in this cell."""
    return not world.terrain.flags[y][x] & (SOLID | WATER)


def drop(monster: Monster, world: World) -> bool:
    """Fall a row if there is nothing underfoot, and return whether the monster fell."""
    if world.terrain.has_floor(monster.x, monster.y):
        return False
    monster.y += 1
    monster.wait = min(monster.wait, 2 * NORMAL_RATE)
    return True


def walk(monster: Monster, world: World) -> bool:
    """Step forward, up or down a row if need be, but not off a ledge. Return whether it moved."""
    x = monster.x + monster.facing
    for y in (monster.y, monster.y - 1, monster.y + 1):
        headroom = is_open(world, monster.x, y) or is_open(world, x, monster.y)
        if is_open(world, x, y) and world.terrain.has_floor(x, y) and headroom:
            monster.x, monster.y = x, y
            return True
    return False


def fly(monster: Monster, world: World, dx: int, dy: int) -> bool:
    x, y = monster.x + dx, monster.y + dy
    if not is_open(world, x, y) or not is_open(world, x, monster.y):
        return False
    monster.x, monster.y = x, y
    return True
