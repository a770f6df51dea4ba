"""The bots' pathfinding: maps of each cell's distance from where the party is heading."""

import heapq
from collections.abc import Container, Mapping
from math import inf
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.core.lazy_dict import LazyDict
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit
from textquest.games.tactics.rules.enemy_turn import reach_of
from textquest.games.tactics.rules.terrain import Terrain, distance

CORRIDOR_RADIUS = 4  # A hero within this many steps of the party's route is keeping to it.
STRAY_PENALTY = 1.0  # A step outside that corridor counts this much extra.
AVOIDED_PENALTY = 12.0  # A step on an avoided cell counts this much extra.

DistanceMap = Mapping[Point, float]  # Cells with no way to the destination are absent.
# A key holds the targets, the reach, the blocked cells and the avoided cells.
RouteKey = tuple[tuple[Point, ...], int, frozenset[Point], frozenset[Point]]


class ChokePoint(NamedTuple):
    distances: DistanceMap  # The distances lead to the party's side of the gap.
    beyond: frozenset[Point]
    lines: list[list[Point]]  # Filling any of these rows, at or behind the gap, closes it.


class Course(NamedTuple):
    name: str  # The name identifies the same course from turn to turn.
    distance_maps: dict[int, DistanceMap]  # The keys are heroes' ids.
    together: bool = True  # If true, fast heroes wait for slow ones.
    leaving: bool = False  # If true, the party steps onto the portal.
    choke: ChokePoint | None = None  # The party holds this gap, if there is one.


class RouteCache(LazyDict[RouteKey, DistanceMap]):
    def __init__(self, field: Battlefield) -> None:
        terrain, portal = field.terrain, field.quest.portal
        self.terrain = terrain

        def steps(key: RouteKey) -> DistanceMap:
            cells, reach, blocked, avoided = key
            ends = (end for cell in cells for end in terrain.in_view(cell, reach))
            # Nothing can be done from the portal, since stopping there ends the quest.
            usable = (end for end in ends if end not in blocked and (end != portal or not reach))
            if avoided:
                penalties = dict.fromkeys(avoided, AVOIDED_PENALTY)
                return weighted_distances(terrain, blocked, [*usable], penalties)
            return terrain.distances(usable, blocked=blocked)

        super().__init__(steps, max_size=60)
        self.avoided: frozenset[Point] = frozenset()  # Routes keep off these cells if they can.

    def to(self, field: Battlefield, cells: list[Point], reach: int = 0) -> DistanceMap:
        """Return each cell's steps to within `reach` of one of `cells`, ignoring all units."""
        return self[tuple(cells), reach, frozenset(field.boxes), self.avoided]

    def to_attack(self, field: Battlefield, foe: EnemyUnit, hero: HeroUnit) -> DistanceMap:
        """Return each cell's steps to a cell from which `hero` can hit `foe`."""
        return self.to(field, [foe.cell], reach_of(hero))


def keep_together(
    field: Battlefield, distance_maps: Mapping[int, DistanceMap], avoided: frozenset[Point]
) -> dict[int, DistanceMap]:
    """Return the heroes' distance maps, changed so that all follow the central hero's route."""
    walkers = [hero for hero in field.living_heroes() if hero.cell in distance_maps[hero.id]]
    walkers.sort(key=lambda hero: sum(distance(hero.cell, other.cell) for other in walkers))
    ways = [_way_down(field.terrain, distance_maps[hero.id], hero.cell) for hero in walkers]
    corridor = field.terrain.distances(ways[0], CORRIDOR_RADIUS, field.boxes)
    adjusted: dict[int, DistanceMap] = dict(distance_maps)
    for hero, way in zip(walkers, ways, strict=True):
        if any(cell not in corridor for cell in way):
            distances = distance_maps[hero.id]
            penalties = {cell: STRAY_PENALTY for cell in distances if cell not in corridor}
            penalties |= dict.fromkeys(avoided, AVOIDED_PENALTY + STRAY_PENALTY)
            least = min(distances.values())
            ends = [cell for cell in distances if distances[cell] == least]
            adjusted[hero.id] = weighted_distances(field.terrain, field.boxes, ends, penalties)
    return adjusted


def _way_down(terrain: Terrain, distances: DistanceMap, cell: Point) -> list[Point]:
    """Return the cells of a shortest way from `cell` to where a distance map leads."""
    way = [cell]
    while lower := [c for c in terrain.exits[cell] if distances.get(c, inf) < distances[cell]]:
        way.append(cell := min(lower, key=distances.__getitem__))
    return way


def weighted_distances(
    terrain: Terrain, blocked: Container[Point], ends: list[Point], penalties: Mapping[Point, float]
) -> DistanceMap:
    """Return each cell's distance to the nearest of `ends`, adding the penalties on the way."""
    best: dict[Point, float] = {}
    queue = sorted((penalties.get(end, 0.0), end) for end in ends)
    while queue:
        so_far, cell = heapq.heappop(queue)
        if cell not in best and cell not in blocked:
            best[cell] = so_far
            for onward in terrain.exits[cell]:
                if onward not in best:
                    heapq.heappush(queue, (so_far + 1 + penalties.get(onward, 0), onward))
    return best
