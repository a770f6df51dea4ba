"""Bosses calling up lesser monsters."""

from textquest.games.crystal.rules.actors import Monster
from textquest.games.crystal.rules.gaits import is_open
from textquest.games.crystal.rules.world import World

MOST_MINIONS = 5
ELBOW_ROOM = 5  # Nothing appears closer to the hero than this.
SPOTS = ((3, 0), (-3, 0), (0, -2))  # Tried in turn; x counts the way the boss faces.


def summon(boss: Monster, world: World) -> None:
    """Bring one of the boss's spawns to its side, if there is room for it."""
    if sum(monster.minion for monster in world.monsters) >= MOST_MINIONS:
        return
    kind = world.level.kinds[world.rng.choice(boss.kind.spawns)]
    hero = world.hero.body
    for dx, dy in SPOTS:
        x, y = boss.x + dx * boss.facing, boss.y + dy
        clear_of_hero = abs(x - hero.x) + 2 * abs(y - hero.y) >= ELBOW_ROOM
        if world.terrain.contains(x, y) and is_open(world, x, y) and clear_of_hero:
            world.spawn(kind, x, y).facing = boss.facing
            world.emit("summoned", x, y, kind.name)
            return
