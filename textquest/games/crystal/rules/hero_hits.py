"""What becomes of whatever the hero's sword, ray or bomb strikes."""

from collections.abc import Sequence

from textquest.core.geometry import Point
from textquest.games.crystal.rules.actors import ASLEEP, REELING_TICKS, Monster
from textquest.games.crystal.rules.barriers import barriers_hit
from textquest.games.crystal.rules.level import SPIKE, SWITCH
from textquest.games.crystal.rules.monsters import REACTIONS, wake
from textquest.games.crystal.rules.spells import dispel
from textquest.games.crystal.rules.world import World

UNHITTABLE_MOODS = frozenset({"flitting", "soaring", "aiming", "diving"})


def strike_cells(world: World, cells: Sequence[Point], damage: int = 1) -> bool:
    """Strike everything in these cells, and return whether anything was struck."""
    struck = False
    for cell in cells:
        thing = world.things.get(cell)
        if thing == SPIKE:
            world.remove_thing(cell)
            world.score += 0 if cell in world.prison else world.level.tables.kinds[SPIKE].score
            world.emit("killed", *cell, SPIKE)
        elif thing == SWITCH:
            world.remove_thing(cell)
            world.emit("switched", *cell)
            world.open_barriers(barriers_hit(world.map, [cell]))
        struck |= thing in (SPIKE, SWITCH)
    row = cells[0][1]
    for monster in world.monsters:
        near = -2 <= monster.y - row <= 2 if monster.kind.boss else (monster.x, monster.y) in cells
        exposed = near and not monster.reeling and monster.mood not in UNHITTABLE_MOODS
        if exposed and any(monster.covers(x, y) for x, y in cells):
            struck = True
            _strike(monster, world, damage)
    return struck


def _strike(monster: Monster, world: World, damage: int) -> None:
    kind = monster.kind
    if monster not in world.monsters:
        return  # It was a minion, and the same blow has killed its boss.
    if monster.mood == ASLEEP:
        wake(monster, world)
    monster.hp -= damage
    if monster.hp > 0:
        monster.reeling = world.tuning.boss_guard_ticks if kind.boss else REELING_TICKS
        world.emit("hit", monster.x, monster.y, kind.name)
        REACTIONS[kind.when_hit](monster, world)
        return
    world.score += 0 if monster.minion else kind.score
    survivors = []
    for other in world.monsters:
        if other is monster or (kind.boss and other.minion):
            world.emit("killed", other.x, other.y, other.kind.name)
        else:
            survivors.append(other)
    world.monsters = survivors
    if kind.boss:
        world.bullets = []
        dispel(world)
        world.emit("boss_defeated", monster.x, monster.y, kind.name)
