"""The hero's sword, and the ray that it looses once he has the secret power."""

from textquest.games.crystal.rules.actors import LONG_REACH, REACH, Bullet
from textquest.games.crystal.rules.hero_hits import strike_cells
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.terrain import BARS, SOLID, Terrain
from textquest.games.crystal.rules.world import World

THRUST_TICKS = 8  # One thrust can follow another after this long.
SHEATHED_TICKS = 2  # The blade is in for this long at the end of a thrust.
RAY_RANGE = 20


def reach(powers: frozenset[Power]) -> int:
    return LONG_REACH if Power.LONGSWORD in powers else REACH


def thrust(world: World, side: int) -> None:
    hero = world.hero
    if not hero.thrust:
        hero.thrust, hero.thrust_side = THRUST_TICKS, side
        world.emit("thrust", hero.body.x, hero.body.y)
        if Power.RAY in world.powers and not world.rays:
            world.rays = [Bullet(hero.body.x, hero.body.y, side, 0, RAY_RANGE)]


def blade_columns(terrain: Terrain, x: int, y: int, side: int, length: int) -> list[int]:
    """Return the columns that a blade covers, from the hilt out. It passes bars, but not walls."""
    columns = []
    for column in range(x + side, x + side * (length + 1), side):
        if terrain.flags[y][column] & (SOLID | BARS) == SOLID:
            break
        columns.append(column)
    return columns


def blade(world: World) -> list[int]:
    """Return the columns that the blade covers now, in the hero's row."""
    hero = world.hero
    if hero.thrust <= SHEATHED_TICKS:
        return []
    length = reach(world.powers)
    return blade_columns(world.terrain, hero.body.x, hero.body.y, hero.thrust_side, length)


def strike_with_blade(world: World) -> None:
    hero = world.hero
    if hero.thrust <= SHEATHED_TICKS:
        return
    columns = blade(world)
    if hero.immune:
        columns.append(hero.body.x)  # This hits a chaser that is standing in the hero's own cell.
    if columns:
        strike_cells(world, [(x, hero.body.y) for x in columns])


def move_rays(world: World) -> None:
    for ray in world.rays:
        ray.range -= 1
        # A ray also strikes the cell that it leaves, or a monster could step through it.
        ahead = [(x, ray.y) for x in blade_columns(world.terrain, ray.x, ray.y, ray.dx, 1)]
        if not ahead or strike_cells(world, [*ahead, (ray.x, ray.y)]) or not ray.range:
            world.rays = []
        ray.x += ray.dx
