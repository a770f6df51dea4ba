"""The hero's sword, and what becomes of whatever it strikes."""

from textquest.games.crystal.rules.actors import Monster
from textquest.games.crystal.rules.level import SPIKE
from textquest.games.crystal.rules.monsters import WHEN_HIT
from textquest.games.crystal.rules.world import World

REACH = 3
THRUST_TICKS = 8  # From one thrust to the next.
SHEATHED_TICKS = 2  # The end of those, when the blade is in.
REELING_TICKS = 7  # Outlasts the blade, so that one thrust wounds once.
OUT_OF_REACH = frozenset({"flitting", "soaring", "aiming", "diving"})  # Moods.


def thrust(world: World, side: int) -> None:
    hero = world.hero
    if not hero.thrust:
        hero.thrust, hero.thrust_side = THRUST_TICKS, side
        world.emit("thrust", hero.body.x, hero.body.y)


def blade(world: World) -> list[int]:
    """The columns that the blade covers now, in the hero's row, from the hilt out."""
    hero = world.hero
    columns: list[int] = []
    if hero.thrust > SHEATHED_TICKS:
        for distance in range(1, REACH + 1):
            x = hero.body.x + distance * hero.thrust_side
            if world.terrain.is_solid(x, hero.body.y):
                break
            columns.append(x)
    return columns


def cut(world: World) -> None:
    """Strike everything that the blade touches."""
    y = world.hero.body.y
    for x in blade(world):
        if world.things.get((x, y)) == SPIKE:
            world.remove_thing((x, y))
            world.score += world.level.kinds[SPIKE].score
            world.emit("killed", x, y, SPIKE)
        for monster in world.monsters:
            if monster.covers(x, y) and not monster.reeling and monster.mood not in OUT_OF_REACH:
                strike(monster, world)


def strike(monster: Monster, world: World) -> None:
    kind = monster.kind
    monster.hp -= 1
    if monster.hp > 0:
        monster.reeling = REELING_TICKS
        world.emit("hit", monster.x, monster.y, kind.name)
        WHEN_HIT[kind.when_hit](monster, world)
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
        world.emit("boss_defeated", monster.x, monster.y, kind.name)
