"""Pathfinding for the dungeon's bots, which avoids the dangers that a player could see."""

import heapq
from collections.abc import Callable, Iterable

from textquest.core.geometry import Point
from textquest.games.dungeon.rules import traps
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.bombs import coming_blasts
from textquest.games.dungeon.rules.directions import COMPASS
from textquest.games.dungeon.rules.hero_movement import step_ticks
from textquest.games.dungeon.rules.level import KEG
from textquest.games.dungeon.rules.tables import ADDER_RING
from textquest.games.dungeon.rules.terrain import FALSE_WALL, HERO_WALK, POISON
from textquest.games.dungeon.rules.world import World

SEARCH_TICKS = 48
MOST_TRIED = 900
UNREACHABLE = 10_000
HIT_COST = 1000
POISON_COST = 48
STAY = (0, 0)

DistanceMap = dict[Point, int]  # Each tile maps to the ticks that it takes to reach the goal.


def can_walk(world: World, x: int, y: int, dx: int, dy: int) -> bool:
    """Return whether a step is ordinary walking that stays in the cavern, ignoring creatures."""
    terrain, cell = world.here.terrain, (x + dx, y + dy)
    return (
        terrain.allows_step(x, y, dx, dy, HERO_WALK)
        and FALSE_WALL
        not in (terrain.tile(*cell), terrain.tile(x + dx, y), terrain.tile(x, y + dy))
        and world.here.things.get(cell) != KEG
        and world.level.stairs != (world.cavern_index, *cell)
        # A step outward from a door would leave the cavern.
        and not (dx and (door := world.cavern.doors.get((x, y))) and door.side == dx)
    )


def distance_map_to(
    world: World, goals: Iterable[Point], ways: Iterable[Point], most: int = UNREACHABLE
) -> DistanceMap:
    rows, found = world.here.terrain.rows, DistanceMap()
    extra_cost = 0 if ADDER_RING in world.hero.gear else POISON_COST
    queue = sorted((0, goal) for goal in goals)
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) not in found and cost <= most:
            found[x, y] = cost
            for dx, dy in ways:
                if (x + dx, y + dy) not in found and can_walk(world, x, y, dx, dy):
                    step = step_ticks(dx, dy, rows[y][x]) + extra_cost * (rows[y][x] == POISON)
                    heapq.heappush(queue, (cost + step, (x + dx, y + dy)))
    return found


def forecast_hits(world: World, winding: Iterable[Creature]) -> Callable[[Point, int, int], bool]:
    """Return a test of whether a tile is struck within an inclusive range of ticks from now."""
    hits: dict[Point, list[int]] = {}
    timed = [(creature.winding, creature.marks) for creature in winding]
    timed += coming_blasts(world)
    for ticks, cells in timed:
        for cell in cells:
            hits.setdefault(cell, []).append(ticks)
    cavern, now = world.cavern, world.tick
    lanes = {cell for run in cavern.darts for cell in run.cells}

    def struck(cell: Point, first: int, last: int) -> bool:
        ticks = range(now + first, now + last + 1)
        if cell in cavern.spikes and any(traps.spikes_are_up(cavern, cell, t) for t in ticks):
            return True
        if cell in lanes and any(traps.dart_at(r, t) == cell for r in cavern.darts for t in ticks):
            return True
        # The ten ticks before a blow count too, since it is safer to leave early.
        return cell in hits and any(first <= t + 1 and t - 10 <= last for t in hits[cell])

    return struck


def best_step(
    world: World,
    distances: DistanceMap,
    struck: Callable[[Point, int, int], bool],
    ways: tuple[Point, ...] = COMPASS,
    ticks_per_key: int = 1,
) -> Point:
    """Return the first step of the path that gets nearest to the goal with the fewest hits."""
    hero, rows = world.hero, world.here.terrain.rows
    taken = {cell for c in world.here.creatures for cell in ((c.x, c.y), *c.body)}
    start = hero.x, hero.y
    # An entry has a rank, ticks (negated, so that longer paths win ties), hits, tile and step.
    queue = [(0, 0, 0, start, STAY)]
    tried: set[tuple[Point, int]] = set()
    while True:
        _, ticks, hits, (x, y), first = heapq.heappop(queue)
        if -ticks >= SEARCH_TICKS or len(tried) > MOST_TRIED:
            return first
        for way in (STAY, *ways):
            cell = x + way[0], y + way[1]
            if way != STAY and (cell in taken or not can_walk(world, x, y, *way)):
                continue
            until = -ticks + max(step_ticks(*way, rows[cell[1]][cell[0]]), ticks_per_key)
            if (cell, until // 2) not in tried:
                tried.add((cell, until // 2))
                more = hits + struck(cell, 1 - ticks, until)
                poison = 6 * (rows[cell[1]][cell[0]] == POISON and ADDER_RING not in hero.gear)
                rank = HIT_COST * more + 3 * distances.get(cell, UNREACHABLE) + until // 4 + poison
                heapq.heappush(queue, (rank, -until, more, cell, first if ticks else way))
        if not queue:
            return first
