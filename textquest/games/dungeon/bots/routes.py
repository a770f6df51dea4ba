"""The search for a path through the whole level, by way of doors, gates and secret walls."""

import heapq
from collections.abc import Callable, Iterator
from functools import lru_cache

from textquest.games.dungeon.bots.walking import TILE_BITS, TILE_MASK, Tile, point_of, tile_at
from textquest.games.dungeon.rules import level, terrain
from textquest.games.dungeon.rules.directions import SIDES
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.world import World

TILE_COSTS = {
    **{tile: 1 for tile, flags in terrain.TILES.items() if flags & terrain.HERO_WALK},
    terrain.GATE: 1,
    terrain.SWITCH: 1,
    terrain.CRACKED: 20,
    terrain.POISON: 12,
    terrain.SPIKES: 2,
    terrain.SHALLOWS: 2,
}
DOOR_COST = 4
PLACE_BITS = TILE_BITS + 8  # A place's number is its cavern's and then its tile's.
SIDE_OFFSETS = [tile_at(*side) for side in SIDES]

GoalTest = Callable[[Place, int], bool]  # The arguments are a place and the cost of reaching it.


def find_path(world: World, wanted: GoalTest, secrets: bool) -> list[Place]:
    """Return the cheapest path from the hero to the nearest wanted place, or an empty list."""
    # A goal that isn't wanted even at no cost is never wanted.
    goals = {_number(place) for place in _landmarks(world) if wanted(place, 0)}
    hero, costs = world.hero, dict(TILE_COSTS)
    for tile, can_open in (
        (terrain.GATE, hero.keys > 0),
        (terrain.CRACKED, secrets and hero.bombs > 0),
        (terrain.FALSE_WALL, secrets),
    ):
        costs[tile] *= can_open
    costs_by_code = bytes(costs.get(chr(code), 0) for code in range(256))
    grids = [_cost_grid(state.terrain, costs_by_code) for state in world.cavern_states]
    doors, dead_ends, kegs = _doors_dead_ends_and_kegs(world)
    start = _number(Place(world.cavern_index, hero.x, hero.y))
    before, best = {start: start}, {start: 0}
    queue = [start] if goals else []

    def reach(beside: int, total: int) -> None:
        known = best.get(beside, total + 1)
        if total < known:
            best[beside], before[beside] = total, number
            heapq.heappush(queue, total << PLACE_BITS | beside)
        elif total == known and number < before[beside]:
            before[beside] = number

    while queue:
        entry = heapq.heappop(queue)
        cost, number = entry >> PLACE_BITS, entry & (1 << PLACE_BITS) - 1
        if cost > best[number]:
            continue
        if number in goals and wanted(_place(number), cost):
            path = [number]
            while path[-1] != start:
                path.append(before[path[-1]])
            return [_place(each) for each in reversed(path)]
        if number in dead_ends:
            continue
        if number in doors:
            reach(doors[number], cost + DOOR_COST)
        grid = grids[number >> TILE_BITS]
        for offset in SIDE_OFFSETS:
            extra_cost = grid.get((number & TILE_MASK) + offset, 0)
            if extra_cost and number + offset not in kegs:
                reach(number + offset, cost + extra_cost)
    return []


def _number(place: Place) -> int:
    return place.cavern << TILE_BITS | tile_at(place.x, place.y)


def _place(number: int) -> Place:
    return Place(number >> TILE_BITS, *point_of(number & TILE_MASK))


def _landmarks(world: World) -> Iterator[Place]:
    """Yield every place that might be a goal."""
    yield from world.level.staircases
    for number, cavern in enumerate(world.level.caverns):
        for cells in (world.cavern_states[number].things, cavern.tile_groups, cavern.bomb_beds):
            for x, y in cells:
                yield Place(number, x, y)


@lru_cache(maxsize=64)
def _cost_grid(ground: terrain.Terrain, costs: bytes) -> dict[Tile, int]:
    """Return the cost of entering each tile that can be entered, given the cost of each kind."""
    grid = {}
    for y, row in enumerate(ground.rows):
        for x, cost in enumerate(row.encode().translate(costs)):
            if cost:
                grid[tile_at(x, y)] = cost
    return grid


def _doors_dead_ends_and_kegs(world: World) -> tuple[dict[int, int], set[int], set[int]]:
    doors, dead_ends, kegs = {}, set(map(_number, world.level.staircases)), set()
    for number, cavern in enumerate(world.level.caverns):
        state = world.cavern_states[number]
        for cell, door in cavern.doors.items():
            doors[_number(Place(number, *cell))] = _number(door.to)
        dead_ends.update(_number(Place(number, *cell)) for cell in cavern.switches)
        for cell, thing in state.things.items():
            if thing == level.KEG:
                kegs.add(_number(Place(number, *cell)))
    return doors, dead_ends, kegs
