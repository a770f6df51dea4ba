"""Where a party is heading, as each hero's distance from it."""

import heapq
from collections.abc import Mapping
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.core.lazy_dict import LazyDict
from textquest.games.tactics.rules.battlefield import Ally, Field, Foe
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.rules.terrain import distance

LANE = 4  # Steps to either side of the party's way that count as keeping to it.
STRAYING = 1.0  # How much longer any other step counts.

Slope = Mapping[Point, float]  # How far each cell is from the aim. One with no way there is absent.
Errand = tuple[tuple[Point, ...], int, frozenset[Point]]  # To within reach of these, round those.


class Choke(NamedTuple):
    slope: Slope  # To the near side of the gap.
    beyond: frozenset[Point]
    lines: list[list[Point]]  # The gap, and the rows behind it. Manning any one of them shuts it.


class Course(NamedTuple):
    aim: str  # A name for it that lasts from turn to turn.
    slopes: dict[int, Slope]  # By hero.
    together: bool = True  # Whether the fast should wait for the slow.
    exit: bool = False  # Whether the portal is to be taken.
    choke: Choke | None = None  # The gap that is to be held.


class Routes(LazyDict[Errand, dict[Point, int]]):
    def __init__(self, quest: Quest) -> None:
        terrain, portal = quest.terrain, quest.portal

        def steps(errand: Errand) -> dict[Point, int]:
            cells, reach, barred = errand
            ends = (end for cell in cells for end in terrain.in_view(cell, reach))
            # Nothing can be done from the portal, since stopping there ends the quest.
            usable = (end for end in ends if end not in barred and (end != portal or not reach))
            return terrain.walk(usable, barred=barred)

        super().__init__(steps, max_size=60)

    def to(self, field: Field, cells: list[Point], reach: int = 0) -> dict[Point, int]:
        """The steps to where one of `cells` is within `reach`, as if nobody were in the way."""
        return self[tuple(cells), reach, frozenset(field.boxes)]

    def at(self, field: Field, foe: Foe, hero: Ally) -> dict[Point, int]:
        """To where `hero` can hit `foe`."""
        return self.to(field, [foe.cell], striking_range(hero))


def striking_range(hero: Ally) -> int:
    spells = (spell for spell in hero.spells if not spell.heals and spell.mp <= hero.mp)
    return max([hero.sheet.range, *(spell.range for spell in spells)])


def in_company(field: Field, slopes: Mapping[int, dict[Point, int]]) -> dict[int, Slope]:
    """Each hero's slope, bent so that all go the same way round: that of the middle one."""
    walkers = [hero for hero in field.heroes_up() if hero.cell in slopes[hero.id]]
    walkers.sort(key=lambda hero: sum(distance(hero.cell, other.cell) for other in walkers))
    ways = [field.terrain.path(slopes[hero.id], hero.cell) for hero in walkers]
    lane = field.terrain.walk(ways[0], LANE, field.boxes)
    bent: dict[int, Slope] = dict(slopes)
    for hero, way in zip(walkers, ways, strict=True):
        if any(cell not in lane for cell in way):
            slope = slopes[hero.id]
            tolls = {cell: STRAYING for cell in slope if cell not in lane}
            bent[hero.id] = skirting(field, [cell for cell in slope if not slope[cell]], tolls)
    return bent


def skirting(field: Field, ends: list[Point], tolls: Mapping[Point, float]) -> Slope:
    """The distance to the nearest of `ends`, with each cell counting for its toll more."""
    best: dict[Point, float] = {}
    queue = sorted((tolls.get(end, 0.0), end) for end in ends)
    while queue:
        so_far, cell = heapq.heappop(queue)
        if cell not in best and cell not in field.boxes:
            best[cell] = so_far
            for onward in field.terrain.exits[cell]:
                if onward not in best:
                    heapq.heappush(queue, (so_far + 1 + tolls.get(onward, 0), onward))
    return best
