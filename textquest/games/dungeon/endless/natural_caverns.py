"""The kinds of cavern that nobody built."""

from itertools import pairwise

from textquest.core.rng import Rng
from textquest.games.dungeon.endless.cavern_grid import (
    BRIDGE,
    FLOORS,
    GULFS,
    PILLAR,
    PIT,
    WATER,
    CavernGrid,
)
from textquest.games.dungeon.endless.grid_shapes import (
    TileMask,
    box,
    grown,
    last_tile,
    oval,
    random_half,
    random_tile,
    roughened,
    shortest_path,
    shrunk,
    smoothed,
    square_corners,
    tile_at,
    with_neighbours,
)
from textquest.games.dungeon.rules.terrain import BRAZIER, FLOOR, LITTER, ROCK, SHALLOWS


def cave(grid: CavernGrid) -> None:
    """Chambers, high and low by turns, with winding ways between them."""
    rng, count = grid.rng, grid.radius_x // 5 + 2
    high, middles, hollow = rng.choice((-1, 1)), [], 0
    for number in range(count):
        radius_x, radius_y = rng.between(3, 5), rng.between(2, 4)
        x = grid.left + 4 + (2 * grid.radius_x - 8) * number // (count - 1)
        y = grid.y + high * (grid.radius_y - radius_y - rng.below(2))
        high = -high
        middles.append((x, y))
        hollow |= oval(x, y, radius_x, radius_y)
    hollow, loop = roughened(rng, hollow), rng.below(count - 2)
    for start, end in (*pairwise(middles), (middles[loop], middles[loop + 2])):
        hollow |= _tunnel(rng, tile_at(*start), tile_at(*end), grid.interior)
    grid.paint(FLOOR, hollow & grid.interior)
    _add_pool(grid, *rng.choice(middles))
    _add_litter_and_pillars(grid, pillars=5)


def forest(grid: CavernGrid) -> None:
    """One great hollow, broken up by stacks of rock and thickets of pillars."""
    rng = grid.rng
    grid.paint(FLOOR, _large_hollow(grid))
    for _ in range(grid.radius_x // 3):
        if place := random_tile(rng, shrunk(grid.tiles_of(FLOOR), 3)):
            stack = oval(*last_tile(place), rng.between(1, 3), rng.between(1, 2))
            grid.paint(ROCK, stack & grid.open_floor)
    _add_pool(grid, *last_tile(grid.choose_tile(grid.tiles_of(FLOOR))))
    _add_litter_and_pillars(grid, pillars=12)


def lake(grid: CavernGrid) -> None:
    """Islands, each with a light, and causeways from one to the next."""
    rng, hollow = grid.rng, _large_hollow(grid)
    water = roughened(rng, oval(grid.x, grid.y, grid.radius_x - 5, grid.radius_y + 1)) & hollow
    grid.paint(FLOOR, hollow)
    grid.paint(SHALLOWS, with_neighbours(water) & hollow)
    grid.paint(WATER, water)
    count = 2 + (grid.radius_x > 17)
    stops = [square_corners(hollow & ~water & box(0, 0, grid.left + 4, grid.bottom))]
    high = rng.choice((-1, 1))
    for number in range(count):
        x = grid.left + 11 + (2 * grid.radius_x - 22) * number // (count - 1)
        y = grid.y + high * rng.between(2, grid.radius_y - 4)
        high = -high
        island = oval(x, y, 3, rng.between(2, 3))
        grid.paint(SHALLOWS, roughened(rng, with_neighbours(island)), over=WATER)
        grid.paint(rng.choice(FLOOR + LITTER), island)
        grid.scatter(BRAZIER, 1, island)
        stops.append(square_corners(island & grid.tiles_of(FLOORS)))
    stops.append(square_corners(hollow & ~water & box(grid.right - 4, 0, grid.right, grid.bottom)))
    for start, goal in pairwise(stops):
        grid.dig_passage(start, goal)
    landings = with_neighbours(grid.tiles_of(BRIDGE)) & with_neighbours(
        grid.tiles_of(FLOOR + LITTER)
    )
    grid.paint(BRIDGE, landings, over=SHALLOWS)
    _add_litter_and_pillars(grid, pillars=2)


def chasm(grid: CavernGrid) -> None:
    """Rifts from wall to wall, each with a bridge or two."""
    rng, hollow = grid.rng, _large_hollow(grid)
    grid.paint(FLOOR, hollow)
    gulf = rng.choice((PIT, PIT, WATER))
    apart = grid.radius_x // 3 + 1
    for middle in (grid.x - apart, grid.x + apart) if grid.radius_x > 15 else (grid.x,):
        x, rift = middle, 0
        for y in range(grid.top, grid.bottom + 1):
            x = min(max(x + rng.between(-1, 1), middle - 2), middle + 2)
            rift |= box(x - rng.between(1, 2), y, x + rng.between(1, 2), y)
        grid.paint(gulf, smoothed(rift) & hollow)
        spans = grid.y - rng.between(3, 5), grid.y + rng.between(2, 4)
        for y in spans if rng.below(3) else (rng.choice(spans),):
            grid.paint(BRIDGE, box(middle - 4, y, middle + 4, y + 1), over=gulf)
    _add_litter_and_pillars(grid, pillars=5)


def _large_hollow(grid: CavernGrid) -> TileMask:
    rng = grid.rng
    hollow = oval(grid.x, grid.y, grid.radius_x - 1, grid.radius_y - 3)
    for side in (-1, 1):
        for x in range(grid.left + rng.between(5, 8), grid.right - 4, 9):
            y = grid.y + side * (grid.radius_y - rng.between(4, 6))
            hollow |= oval(x, y, rng.between(3, 4), 4)
    return roughened(rng, hollow) & grid.interior


def _tunnel(rng: Rng, start: TileMask, goal: TileMask, through: TileMask) -> TileMask:
    way = shortest_path(rng, start, goal, through, winding=True)
    return smoothed(with_neighbours(way) | random_half(rng, grown(way)))


def _add_pool(grid: CavernGrid, x: int, y: int) -> None:
    water = oval(x, y, grid.rng.between(1, 3), 1)
    grid.paint(SHALLOWS, with_neighbours(water) | random_half(grid.rng, grown(water)), over=FLOOR)
    grid.paint(WATER, water, over=FLOOR + SHALLOWS)


def _add_litter_and_pillars(grid: CavernGrid, pillars: int) -> None:
    """Litter gathers along the walls."""
    for _ in range(4):
        edge = grid.choose_tile(
            grid.tiles_of(FLOOR) & grown(grid.tiles_of(ROCK + GULFS)), grid.interior
        )
        grid.paint(LITTER, roughened(grid.rng, oval(*last_tile(edge), 3, 2)), over=FLOOR)
    grid.scatter(PILLAR, pillars)
