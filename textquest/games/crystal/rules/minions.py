"""The ways that bosses call up lesser monsters."""

from collections.abc import Iterable

from textquest.core.geometry import Point
from textquest.games.crystal.rules.actors import Monster
from textquest.games.crystal.rules.level import SPIKE
from textquest.games.crystal.rules.monster_movement import is_open
from textquest.games.crystal.rules.tables import MonsterKind
from textquest.games.crystal.rules.world import World

SUMMON_OFFSETS = ((3, 0), (-3, 0), (0, -2))  # Positive x is the way the boss faces.
FLYING_MOVES = ("flutter", "glide", "swoop")


def beside(boss: Monster, world: World) -> None:
    """Summon a minion beside the boss."""
    _summon(boss, world, _random_minion_kind(boss, world), _sides(boss))


def from_above(boss: Monster, world: World) -> None:
    """Drop a walking minion near the hero, or summon a flying one beside the boss."""
    kind = _random_minion_kind(boss, world)
    if kind.moves in FLYING_MOVES:
        _summon(boss, world, kind, _sides(boss))
        return
    hero, tuning = world.hero.body, world.tuning
    distance = world.rng.between(tuning.drop_nearest, tuning.drop_furthest)
    offset = distance * world.rng.choice((-1, 1))
    rows = range(hero.y - tuning.drop_height, hero.y)
    _summon(boss, world, kind, ((hero.x + dx, y) for dx in (offset, -offset) for y in rows))


def in_pockets(boss: Monster, world: World) -> None:
    """Summon a minion at a dry perch, where the hero must come up for air."""
    pockets = [perch for perch in world.map.perches if not world.terrain.is_water(*perch)]
    kind = _random_minion_kind(boss, world)
    _summon(boss, world, kind, [world.rng.choice(pockets)] if pockets else [])


def from_stars(boss: Monster, world: World) -> None:
    """Turn the spike nearest the hero into a minion, skipping those right beside him."""
    hero = world.hero.body
    stars = [cell for cell, thing in world.things.items() if thing == SPIKE]
    stars.sort(key=lambda star: abs(star[0] - hero.x) + 2 * abs(star[1] - hero.y))
    if star := _summon(boss, world, _random_minion_kind(boss, world), stars):
        world.remove_thing(star)


def _random_minion_kind(boss: Monster, world: World) -> MonsterKind:
    return world.level.tables.kinds[world.rng.choice(boss.kind.spawns)]


def _sides(boss: Monster) -> list[Point]:
    return [(boss.x + dx * boss.facing, boss.y + dy) for dx, dy in SUMMON_OFFSETS]


def _summon(boss: Monster, world: World, kind: MonsterKind, spots: Iterable[Point]) -> Point | None:
    """Put a minion at the first free spot and return that spot, unless the boss has its limit."""
    if sum(monster.minion for monster in world.monsters) >= boss.kind.minions:
        return None
    hero = world.hero.body
    taken = {(monster.x, monster.y) for monster in world.monsters}
    for x, y in spots:
        free = world.terrain.contains(x, y) and is_open(world, x, y) and (x, y) not in taken
        if free and abs(x - hero.x) + 2 * abs(y - hero.y) >= world.tuning.minion_clearance:
            world.spawn(kind, x, y).facing = boss.facing
            world.emit("summoned", x, y, kind.name)
            return x, y
    return None
