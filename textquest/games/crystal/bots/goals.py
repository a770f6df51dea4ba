"""Choosing the expert bot's goal: air, the boss, the crystal or a barrier to open."""

from textquest.games.crystal.bots.distance_maps import (
    DistanceMap,
    GraphKey,
    ReachableArea,
    cached_area,
)
from textquest.games.crystal.bots.move_graph import BEAT_COST, BEAT_TICKS, MoveGraph
from textquest.games.crystal.bots.shortest_paths import UNREACHABLE
from textquest.games.crystal.rules import sword
from textquest.games.crystal.rules.actors import BREATH_TICKS, UNHITTABLE_MOODS, Monster
from textquest.games.crystal.rules.boss_patterns import round_of
from textquest.games.crystal.rules.level import Place
from textquest.games.crystal.rules.world import World

SPARE_BREATH_TICKS = 50
STAND_OFF = 5  # The hero keeps this much further from a boss until its ward is about to fall.
BOSS_GRID = 3  # A boss's column is rounded to this, so that one distance map lasts a few moves.


class GoalChooser:
    def __init__(self) -> None:
        self.surfacing = False
        self._area: ReachableArea | None = None

    def distance_map(self, world: World) -> DistanceMap:
        area = self._reachable_area(world)
        air, boss = self._distances_to_air(area, world), distances_to_boss(area, world)
        for distance_map in (air, boss, area.to_crystal):
            if distance_map and distance_map.cost(world.map_number, world.hero.body) < UNREACHABLE:
                return distance_map
        return area.distance_map("openers", area.opening_places)

    def explore_afresh(self, world: World) -> None:
        """Build a new graph from where the hero is, since a pose only roughly tells his moves."""
        key = GraphKey.of(world)
        self._area = ReachableArea(MoveGraph(key.level, key.powers), key.opened, key.start)

    def _reachable_area(self, world: World) -> ReachableArea:
        key = GraphKey.of(world)
        if self._area is None:
            self._area = cached_area(key)
        elif self._area.opened != key.opened:
            self._area = ReachableArea(self._area.graph.copy(), key.opened, key.start)
        return self._area

    def _distances_to_air(self, area: ReachableArea, world: World) -> DistanceMap | None:
        """Return the distances to air, from when breath is barely enough until it is full."""
        hero, maps = world.hero, world.level.maps
        if hero.breath == BREATH_TICKS:
            self.surfacing = False
            return None
        airy = (at for at in area.places if not maps[at.map].terrain.is_airless(at.x, at.y))
        air = area.distance_map("air", airy)
        if world.terrain.is_airless(hero.body.x, hero.body.y):
            needed = air.cost(world.map_number, hero.body) * BEAT_TICKS // BEAT_COST
            self.surfacing |= hero.breath < needed + SPARE_BREATH_TICKS
        else:
            self.surfacing = True
        return air if self.surfacing else None


def distances_to_boss(area: ReachableArea, world: World) -> DistanceMap | None:
    boss = world.boss
    if boss is None:
        return None
    x, y = _where_to_meet(boss)
    number, reach = world.map_number, sword.reach(world.powers)
    reach += bool(boss.kind.aura)  # A wing can be struck from here, well clear of the haze.
    if (fight := world.fight) and not fight.exposed:
        reach += STAND_OFF * (fight.turn < len(round_of(fight, world).warded))
    # Prefer a spot to strike from. Failing that, wait nearby until the boss is within reach.
    for across, rows in ((range(reach, reach + 2), range(-1, 1)), (range(4, 12), range(-3, 7))):
        spots = (Place(number, x + s * dx, y + dy) for s in (-1, 1) for dx in across for dy in rows)
        distance_map = area.distance_map((number, x, y, across), area.places.intersection(spots))
        if distance_map.cost(number, world.hero.body) < UNREACHABLE:
            return distance_map
    return None


def _where_to_meet(boss: Monster) -> tuple[int, int]:
    if boss.mood in UNHITTABLE_MOODS:
        return boss.goal_x, boss.goal_y
    if boss.kind.moves in ("haunt", "still"):
        return boss.x, boss.y
    return boss.x - boss.x % BOSS_GRID + BOSS_GRID // 2, boss.y
