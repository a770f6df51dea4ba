"""Single steps: whether the hero or a creature can take one, and moving a creature by one."""

from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.level import KEG
from textquest.games.dungeon.rules.terrain import FLY, HERO_WALK, WALK
from textquest.games.dungeon.rules.world import World

MEDIUM_FLAGS = {"walks": WALK, "flies": FLY, "haunts": 0}


def hero_can_step(world: World, dx: int, dy: int) -> bool:
    hero = world.hero
    x, y = hero.x + dx, hero.y + dy
    return (
        world.here.terrain.allows_step(hero.x, hero.y, dx, dy, HERO_WALK)
        and world.here.things.get((x, y)) != KEG
        and not (world.stairs and world.is_stairs(x, y))
        and world.creature_at(x, y) is None
    )


def can_step(world: World, creature: Creature, dx: int, dy: int) -> bool:
    """Return whether a creature can step. A serpent may cross itself, so it is never stuck."""
    terrain, hero = world.here.terrain, world.hero
    x, y = creature.x + dx, creature.y + dy
    if flag := MEDIUM_FLAGS[creature.kind.medium]:
        if not terrain.allows_step(creature.x, creature.y, dx, dy, flag):
            return False
    elif not (0 < x < terrain.width - 1 and 0 < y < terrain.height - 1):
        return False
    if (x == hero.x and y == hero.y) or world.here.things.get((x, y)) == KEG:
        return False
    return (x, y) not in world.cavern.doors and world.creature_at(x, y) in (None, creature)


def step(creature: Creature, dx: int, dy: int) -> None:
    if creature.body:
        creature.body = ((creature.x, creature.y), *creature.body[:-1])
    creature.x += dx
    creature.y += dy
