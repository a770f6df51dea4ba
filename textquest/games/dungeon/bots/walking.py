"""Where a bot can walk, and how long it takes. Searches number the tiles, which is much faster."""

import heapq
from collections.abc import Iterable, Mapping
from functools import lru_cache

from textquest.core.geometry import Point
from textquest.games.dungeon.rules.hero_movement import step_ticks
from textquest.games.dungeon.rules.level import KEG
from textquest.games.dungeon.rules.terrain import FALSE_WALL, HERO_WALK, Terrain
from textquest.games.dungeon.rules.world import World

COLUMN = 1009  # No cavern has this many rows.
TILE_BITS = 20  # A tile's number fits in this many bits.
TILE_MASK = (1 << TILE_BITS) - 1
UNREACHABLE = 10_000
STAY = (0, 0)

Tile = int  # Tiles sort as their points do.
DistanceMap = dict[Tile, int]  # Each tile maps to the ticks that it takes to reach the goal.
Step = tuple[Tile, int, int]  # A step has its end, its ticks, and the ticks of the step back.


def tile_at(x: int, y: int) -> Tile:
    return x * COLUMN + y


def point_of(tile: Tile) -> Point:
    return divmod(tile, COLUMN)


class StepTable:
    """The steps of ordinary walking that stay in a cavern, ignoring creatures and things."""

    def __init__(self, terrain: Terrain, doors: Mapping[Point, int], ways: Iterable[Point]) -> None:
        self._terrain, self._door_sides, self._ways = terrain, doors, ways
        self._steps: dict[Tile, tuple[Step, ...]] = {}

    def steps_from(self, tile: Tile) -> tuple[Step, ...]:
        if (steps := self._steps.get(tile)) is None:
            steps = self._steps[tile] = self._find_steps(*point_of(tile))
        return steps

    def _find_steps(self, x: int, y: int) -> tuple[Step, ...]:
        terrain, steps = self._terrain, []
        outward = self._door_sides.get((x, y))
        for dx, dy in self._ways:
            if terrain.allows_step(x, y, dx, dy, HERO_WALK) and dx != outward:
                onto = terrain.tile(x + dx, y + dy)
                if FALSE_WALL not in (onto, terrain.tile(x + dx, y), terrain.tile(x, y + dy)):
                    ticks = step_ticks(dx, dy, onto), step_ticks(dx, dy, terrain.tile(x, y))
                    steps.append((tile_at(x + dx, y + dy), *ticks))
        return tuple(steps)


def step_table(world: World, ways: tuple[Point, ...]) -> StepTable:
    doors = tuple([(cell, door.side) for cell, door in world.cavern.doors.items()])
    return _step_table(world.here.terrain, doors, ways)


@lru_cache(maxsize=8)  # A table takes about half a megabyte.
def _step_table(
    terrain: Terrain, doors: tuple[tuple[Point, int], ...], ways: tuple[Point, ...]
) -> StepTable:
    return StepTable(terrain, dict(doors), ways)


def obstacles(world: World) -> set[Tile]:
    """Return the tiles of the kegs, and of the stairs, which a bot enters only on purpose."""
    tiles = {tile_at(*cell) for cell, thing in world.here.things.items() if thing == KEG}
    for number, x, y in world.level.staircases:
        if number == world.cavern_index:
            tiles.add(tile_at(x, y))
    return tiles


def distance_map_to(
    world: World,
    goals: Iterable[Point],
    ways: tuple[Point, ...],
    tolls: Mapping[Tile, int],
    most: int = UNREACHABLE,
) -> DistanceMap:
    """Return the ticks to the nearest goal, up to `most`. `tolls` adds ticks for harmful tiles."""
    table, blocked = step_table(world, ways), obstacles(world)
    found = {tile_at(*goal): 0 for goal in goals}
    queue = sorted(found)
    while queue:
        entry = heapq.heappop(queue)
        cost, tile = entry >> TILE_BITS, entry & TILE_MASK
        if cost == found[tile]:
            cost += tolls.get(tile, 0)
            for beside, _, ticks in table.steps_from(tile):
                if cost + ticks < found.get(beside, most + 1) and beside not in blocked:
                    found[beside] = cost + ticks
                    heapq.heappush(queue, cost + ticks << TILE_BITS | beside)
    return found
