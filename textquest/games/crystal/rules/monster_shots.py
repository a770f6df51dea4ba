"""Monsters shooting, and their bullets."""

from collections.abc import Callable

from textquest.core.geometry import sign
from textquest.games.crystal.rules.actors import Bullet, Monster
from textquest.games.crystal.rules.difficulty import NORMAL_RATE
from textquest.games.crystal.rules.terrain import SOLID
from textquest.games.crystal.rules.world import World

SHOOTING_RANGE = (24, 6)  # Monsters shoot within these columns and rows, which 80×24 always shows.
WIND_UP = 12 * NORMAL_RATE  # A monster flashes for this last part of its reload.
BULLET_RANGE = 36
BULLET_TICKS = (2, 3)  # A bullet takes this long per column and per row, on Normal.

Gun = Callable[[Monster, World], None]


def sideways(monster: Monster, world: World) -> None:
    fire(monster, world, sign(world.hero.body.x - monster.x) or monster.facing, 0)


def down(monster: Monster, world: World) -> None:
    fire(monster, world, 0, 1)


def aimed(monster: Monster, world: World) -> None:
    """Fire along the row or the column, whichever passes closer to the hero."""
    hero = world.hero.body
    if abs(hero.x - monster.x) < 2 * abs(hero.y - monster.y):
        fire(monster, world, 0, sign(hero.y - monster.y))
    else:
        sideways(monster, world)


def below_and_behind(monster: Monster, world: World) -> None:
    down(monster, world)
    fire(monster, world, -monster.facing, 0)


def both_ways(monster: Monster, world: World) -> None:
    fire(monster, world, -1, 0)
    fire(monster, world, 1, 0)


def three_ways(monster: Monster, world: World) -> None:
    both_ways(monster, world)
    down(monster, world)


def rain_bullet(world: World) -> None:
    """Drop a bullet from the top of the view, somewhere near the hero."""
    hero, terrain = world.hero.body, world.terrain
    across, height = world.tuning.rain_columns, world.tuning.rain_height
    x, y = hero.x + world.rng.between(-across, across), max(hero.y - height, 0)
    if terrain.contains(x, y) and not terrain.is_solid(x, y):
        world.bullets.append(Bullet(x, y, 0, 1, BULLET_RANGE))


def fire(monster: Monster, world: World, dx: int, dy: int) -> None:
    world.bullets.append(Bullet(monster.x, monster.y, dx, dy, BULLET_RANGE))
    world.emit("shot", monster.x, monster.y, monster.kind.name)


def update_gun(monster: Monster, world: World, gun: Gun) -> None:
    hero = world.hero.body
    across, rows = SHOOTING_RANGE
    if monster.kind.boss or (abs(hero.x - monster.x) <= across and abs(hero.y - monster.y) <= rows):
        monster.reload -= world.difficulty.fire_rate
        if monster.reload <= 0:
            monster.reload = monster.kind.reload * NORMAL_RATE
            gun(monster, world)
    elif monster.reload <= WIND_UP:
        monster.reload = WIND_UP + 1


def move_bullets(world: World) -> None:
    flags = world.terrain.flags
    for bullet in world.bullets:
        bullet.wait -= world.difficulty.speed
        if bullet.wait <= 0:
            bullet.wait += BULLET_TICKS[bullet.dy != 0] * NORMAL_RATE
            bullet.x += bullet.dx
            bullet.y += bullet.dy
            bullet.range -= 1
            if flags[bullet.y][bullet.x] & SOLID:
                bullet.range = 0
                world.emit("ricochet", bullet.x - bullet.dx, bullet.y - bullet.dy)
    world.bullets = [bullet for bullet in world.bullets if bullet.range > 0]
