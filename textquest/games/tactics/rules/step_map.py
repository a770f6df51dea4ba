"""Walking distances across a whole map, which may have a million cells."""

from collections.abc import Iterable
from functools import lru_cache

from textquest.core.geometry import Point
from textquest.games.tactics.rules.terrain import GROUND, TALL, Terrain

NO_WAY = 1 << 29  # This is more steps than any walk takes.


class StepMap:
    """The steps from the nearest of some cells to any other, searched only as far as is asked.

    It agrees with `Terrain.distances`, but keeps its cells in one flat list, row after row. Over a
    large area that is many times quicker and smaller than a dictionary.
    """

    def __init__(
        self, terrain: Terrain, starts: Iterable[Point], blocked: Iterable[Point] = ()
    ) -> None:
        self._stride = stride = terrain.width + 1
        self._steps = _unsearched(terrain).copy()
        for x, y in blocked:
            self._steps[y * stride + x] = NO_WAY
        self._taken, self._edge = 0, [y * stride + x for x, y in starts]
        for place in self._edge:
            self._steps[place] = 0

    def to(self, cell: Point) -> int:
        """Return the steps to a cell of the map, or `NO_WAY`."""
        steps, taken, edge, stride = self._steps, self._taken, self._edge, self._stride
        goal = cell[1] * stride + cell[0]
        while edge and steps[goal] is None:
            taken += 1
            last, edge = edge, []
            for place in last:  # A loop over the four sides would take half as long again.
                if steps[onward := place - stride] is None:
                    steps[onward] = taken
                    edge.append(onward)
                if steps[onward := place + stride] is None:
                    steps[onward] = taken
                    edge.append(onward)
                if steps[onward := place - 1] is None:
                    steps[onward] = taken
                    edge.append(onward)
                if steps[onward := place + 1] is None:
                    steps[onward] = taken
                    edge.append(onward)
        self._taken, self._edge = taken, edge
        found = steps[goal]
        return NO_WAY if found is None else found


@lru_cache(maxsize=1)
def _unsearched(terrain: Terrain) -> list[int | None]:
    """Return None for each walkable cell, and `NO_WAY` for the others."""
    # An extra wall runs below and to the right, which is also where negative places lead.
    tiles = TALL[0].join(terrain.rows) + TALL[0] * (terrain.width + 2)
    return [None if tile in GROUND else NO_WAY for tile in tiles]
