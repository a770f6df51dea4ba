"""Where a party is heading, as each hero's distance from it."""

import heapq
from collections.abc import Mapping
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.core.lazy_dict import LazyDict
from textquest.games.tactics.rules.battlefield import Ally, Field, Foe
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.rules.terrain import distance

CORRIDOR_RADIUS = 4  # Steps to either side of the party's way that count as keeping to it.
STRAY_PENALTY = 1.0  # How much longer any other step counts.

DistanceMap = Mapping[Point, float]  # Cells with no way to the destination are absent.
RouteKey = tuple[tuple[Point, ...], int, frozenset[Point]]  # To within reach of these, round those.


class ChokePoint(NamedTuple):
    distances: DistanceMap  # To the near side of the gap.
    beyond: frozenset[Point]
    lines: list[list[Point]]  # The gap, and the rows behind it. Manning any one of them shuts it.


class Course(NamedTuple):
    name: str  # A name for it that lasts from turn to turn.
    distance_maps: dict[int, DistanceMap]  # By hero.
    together: bool = True  # Whether the fast should wait for the slow.
    leaving: bool = False  # Whether the portal is to be taken.
    choke: ChokePoint | None = None  # The gap that is to be held.


class RouteCache(LazyDict[RouteKey, dict[Point, int]]):
    def __init__(self, quest: Quest) -> None:
        terrain, portal = quest.terrain, quest.portal

        def steps(key: RouteKey) -> dict[Point, int]:
            cells, reach, barred = key
            ends = (end for cell in cells for end in terrain.in_view(cell, reach))
            # Nothing can be done from the portal, since stopping there ends the quest.
            usable = (end for end in ends if end not in barred and (end != portal or not reach))
            return terrain.walk(usable, barred=barred)

        super().__init__(steps, max_size=60)

    def to(self, field: Field, cells: list[Point], reach: int = 0) -> dict[Point, int]:
        """The steps to where one of `cells` is within `reach`, as if nobody were in the way."""
        return self[tuple(cells), reach, frozenset(field.boxes)]

    def to_attack(self, field: Field, foe: Foe, hero: Ally) -> dict[Point, int]:
        """To where `hero` can hit `foe`."""
        return self.to(field, [foe.cell], striking_range(hero))


def striking_range(hero: Ally) -> int:
    spells = (spell for spell in hero.spells if not spell.heals and spell.mp <= hero.mp)
    return max([hero.sheet.range, *(spell.range for spell in spells)])


def keep_together(
    field: Field, distance_maps: Mapping[int, dict[Point, int]]
) -> dict[int, DistanceMap]:
    """Each hero's slope, bent so that all go the same way round: that of the middle one."""
    walkers = [hero for hero in field.heroes_up() if hero.cell in distance_maps[hero.id]]
    walkers.sort(key=lambda hero: sum(distance(hero.cell, other.cell) for other in walkers))
    ways = [field.terrain.path(distance_maps[hero.id], hero.cell) for hero in walkers]
    corridor = field.terrain.walk(ways[0], CORRIDOR_RADIUS, field.boxes)
    adjusted: dict[int, DistanceMap] = dict(distance_maps)
    for hero, way in zip(walkers, ways, strict=True):
        if any(cell not in corridor for cell in way):
            distances = distance_maps[hero.id]
            penalties = {cell: STRAY_PENALTY for cell in distances if cell not in corridor}
            ends = [cell for cell in distances if not distances[cell]]
            adjusted[hero.id] = weighted_distances(field, ends, penalties)
    return adjusted


def weighted_distances(
    field: Field, ends: list[Point], penalties: Mapping[Point, float]
) -> DistanceMap:
    """The distance to the nearest of `ends`, with each cell counting for its toll more."""
    best: dict[Point, float] = {}
    queue = sorted((penalties.get(end, 0.0), end) for end in ends)
    while queue:
        so_far, cell = heapq.heappop(queue)
        if cell not in best and cell not in field.boxes:
            best[cell] = so_far
            for onward in field.terrain.exits[cell]:
                if onward not in best:
                    heapq.heappush(queue, (so_far + 1 + penalties.get(onward, 0), onward))
    return best
