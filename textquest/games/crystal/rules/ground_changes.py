"""What the ground does in a tick, apart from carrying the hero: it crumbles, and moves monsters."""

from textquest.games.crystal.rules.carrying import BELT_TICKS, belt_step
from textquest.games.crystal.rules.crumbling import FALL_TICKS, REGROWN_TICKS, slab_at
from textquest.games.crystal.rules.terrain import BELT, LEDGE
from textquest.games.crystal.rules.world import World


def update_ground(world: World) -> None:
    if world.slabs:
        _age_slabs(world)
    body, terrain = world.hero.body, world.terrain
    if terrain.flags[body.y + 1][body.x] & LEDGE:
        _crack_slab(world)
    if body.clock % BELT_TICKS == 0:
        for monster in world.monsters:
            if terrain.flags[monster.y + 1][monster.x] & BELT and not monster.kind.boss:
                monster.x += belt_step(terrain, monster.x, monster.y)


def _crack_slab(world: World) -> None:
    body = world.hero.body
    slab = None if body.airborne else slab_at(world.map.terrain, body.x, body.y + 1)
    if slab and all((old.x, old.y) != (slab.x, slab.y) for old in world.slabs):
        world.slabs = (*world.slabs, slab)
        world.emit("cracked", slab.x, slab.y)


def _age_slabs(world: World) -> None:
    aged = [slab._replace(age=slab.age + 1) for slab in world.slabs]
    world.slabs = tuple(slab for slab in aged if slab.age < REGROWN_TICKS)
    for slab in aged:
        if slab.age == FALL_TICKS:
            world.emit("crumbled", slab.x, slab.y)
        if slab.age in (FALL_TICKS, REGROWN_TICKS):
            world.update_terrain()
