"""The named behaviours that the monster table combines, and the monsters' turn."""

from collections.abc import Callable

from textquest.games.crystal.rules import gaits, guns, imp
from textquest.games.crystal.rules.actors import ASLEEP, Monster
from textquest.games.crystal.rules.difficulty import NORMAL
from textquest.games.crystal.rules.world import World

Behaviour = Callable[[Monster, World], None]

WAKING_RANGE = (90, 30)  # Monsters further from the hero sleep, which keeps a tick cheap.
BOSS_WAKING_RANGE = (24, 8)  # A boss sleeps until he can be seen, and then never again.
KNOCK_BACK = 2


def recoil(monster: Monster, world: World) -> None:
    """Be knocked away from the sword, though never off a ledge."""
    terrain, side = world.terrain, world.hero.thrust_side
    grounded = terrain.has_floor(monster.x, monster.y)
    for _ in range(KNOCK_BACK):
        x = monster.x + side
        if gaits.is_open(world, x, monster.y) and (terrain.has_floor(x, monster.y) or not grounded):
            monster.x = x


MOVES: dict[str, Behaviour] = {
    "still": gaits.still,
    "drift": gaits.drift,
    "bounce": gaits.bounce,
    "wander": gaits.wander,
    "patrol": gaits.patrol,
    "flutter": gaits.flutter,
    "glide": gaits.glide,
    "haunt": imp.haunt,
}
SHOOTS: dict[str, Behaviour] = {"sideways": guns.sideways}
WHEN_HIT: dict[str, Behaviour] = {"recoil": recoil, "flee": imp.flee}


def move_monsters(world: World) -> None:
    hero = world.hero.body
    speed = world.difficulty.speed
    across, down = WAKING_RANGE
    for monster in world.monsters:
        kind = monster.kind
        if kind.boss:
            if not _boss_is_awake(monster, world):
                continue
        elif abs(monster.x - hero.x) > across or abs(monster.y - hero.y) > down:
            continue
        if monster.reeling:
            monster.reeling -= 1
            continue
        monster.wait -= speed
        if monster.wait <= 0:
            monster.wait += kind.pace * NORMAL
            MOVES[kind.moves](monster, world)
        if kind.shoots:
            guns.work_gun(monster, world, SHOOTS[kind.shoots])


def _boss_is_awake(boss: Monster, world: World) -> bool:
    if boss.mood != ASLEEP:
        return True
    hero = world.hero.body
    across, down = BOSS_WAKING_RANGE
    if abs(boss.x - hero.x) <= across and abs(boss.y - hero.y) <= down:
        boss.turn_to("")
        world.emit("awoke", boss.x, boss.y, boss.kind.name)
    return False
