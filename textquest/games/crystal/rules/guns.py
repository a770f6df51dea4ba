"""Monsters shooting, and their bullets."""

from collections.abc import Callable

from textquest.core.geometry import sign
from textquest.games.crystal.rules.actors import Bullet, Monster
from textquest.games.crystal.rules.difficulty import NORMAL
from textquest.games.crystal.rules.terrain import SOLID
from textquest.games.crystal.rules.world import World

SHOOTING_RANGE = (24, 6)  # In columns and rows from the hero. An 80×24 view always shows this.
WIND_UP = 12 * NORMAL  # A monster shows that it is about to shoot for the last of its reload.
BULLET_RANGE = 36
BULLET_TICKS = (2, 3)  # Per column and per row, on Normal.

Gun = Callable[[Monster, World], None]


def sideways(monster: Monster, world: World) -> None:
    fire(monster, world, sign(world.hero.body.x - monster.x) or monster.facing, 0)


def fire(monster: Monster, world: World, dx: int, dy: int) -> None:
    world.bullets.append(Bullet(monster.x, monster.y, dx, dy, BULLET_RANGE))
    world.emit("shot", monster.x, monster.y, monster.kind.name)


def work_gun(monster: Monster, world: World, gun: Gun) -> None:
    hero = world.hero.body
    across, down = SHOOTING_RANGE
    if monster.kind.boss or (abs(hero.x - monster.x) <= across and abs(hero.y - monster.y) <= down):
        monster.reload -= world.difficulty.fire_rate
        if monster.reload <= 0:
            monster.reload = monster.kind.reload * NORMAL
            gun(monster, world)
    else:
        monster.reload = max(monster.reload, WIND_UP + 1)


def move_bullets(world: World) -> None:
    flags = world.terrain.flags
    for bullet in world.bullets:
        bullet.wait -= world.difficulty.speed
        if bullet.wait <= 0:
            bullet.wait += BULLET_TICKS[bullet.dy != 0] * NORMAL
            bullet.x += bullet.dx
            bullet.y += bullet.dy
            bullet.range -= 1
            if flags[bullet.y][bullet.x] & SOLID:
                bullet.range = 0
                world.emit("ricochet", bullet.x - bullet.dx, bullet.y - bullet.dy)
    world.bullets = [bullet for bullet in world.bullets if bullet.range > 0]
