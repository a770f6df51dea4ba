"""The styles of cavern that look natural. `tables/endless.toml` names them by their functions."""

from itertools import pairwise

from textquest.core.rng import Rng
from textquest.games.dungeon.endless import grid_shapes as shapes
from textquest.games.dungeon.endless.cavern_grid import CavernGrid
from textquest.games.dungeon.endless.grid_shapes import TileMask
from textquest.games.dungeon.rules import terrain as tiles


def cave(grid: CavernGrid) -> None:
    """Draw a zigzag of chambers, joined by winding tunnels."""
    rng, count = grid.rng, grid.radius_x // 5 + 2
    high, middles, hollow = rng.choice((-1, 1)), [], 0
    for number in range(count):
        radius_x, radius_y = rng.between(3, 5), rng.between(2, 4)
        x = grid.left + 4 + (2 * grid.radius_x - 8) * number // (count - 1)
        y = grid.y + high * (grid.radius_y - radius_y - rng.below(2))
        high = -high
        middles.append((x, y))
        hollow |= shapes.oval(x, y, radius_x, radius_y)
    hollow, loop = shapes.roughened(rng, hollow), rng.below(count - 2)
    for start, end in (*pairwise(middles), (middles[loop], middles[loop + 2])):
        hollow |= _tunnel(rng, shapes.tile_at(*start), shapes.tile_at(*end), grid.interior)
    grid.paint(tiles.FLOOR, hollow & grid.interior)
    _add_pool(grid, *rng.choice(middles))
    _add_litter_and_pillars(grid, pillars=5)


def forest(grid: CavernGrid) -> None:
    """Draw one large hollow, broken up by stacks of rock and many pillars."""
    rng = grid.rng
    grid.paint(tiles.FLOOR, _large_hollow(grid))
    for _ in range(grid.radius_x // 3):
        if place := shapes.random_tile(rng, shapes.shrunk(grid.tiles_of(tiles.FLOOR), 3)):
            stack = shapes.oval(*shapes.last_tile(place), rng.between(1, 3), rng.between(1, 2))
            grid.paint(tiles.ROCK, stack & grid.open_floor)
    _add_pool(grid, *shapes.last_tile(grid.choose_tile(grid.tiles_of(tiles.FLOOR))))
    _add_litter_and_pillars(grid, pillars=12)


def lake(grid: CavernGrid) -> None:
    """Draw a lake whose islands each have a brazier and are joined by bridges."""
    rng, hollow = grid.rng, _large_hollow(grid)
    basin = shapes.oval(grid.x, grid.y, grid.radius_x - 5, grid.radius_y + 1)
    water = shapes.roughened(rng, basin) & hollow
    grid.paint(tiles.FLOOR, hollow)
    grid.paint(tiles.SHALLOWS, shapes.with_neighbours(water) & hollow)
    grid.paint(tiles.WATER, water)
    count = 2 + (grid.radius_x > 17)
    stops = [hollow & ~water & shapes.box(0, 0, grid.left + 4, grid.bottom)]
    high = rng.choice((-1, 1))
    for number in range(count):
        x = grid.left + 11 + (2 * grid.radius_x - 22) * number // (count - 1)
        y = grid.y + high * rng.between(2, grid.radius_y - 4)
        high = -high
        island = shapes.oval(x, y, 3, rng.between(2, 3))
        shore = shapes.roughened(rng, shapes.with_neighbours(island))
        grid.paint(tiles.SHALLOWS, shore, over=tiles.WATER)
        grid.paint(rng.choice(tiles.FLOOR + tiles.LITTER), island)
        grid.scatter(tiles.BRAZIER, 1, island)
        stops.append(island & grid.tiles_of(tiles.FLOORS))
    stops.append(hollow & ~water & shapes.box(grid.right - 4, 0, grid.right, grid.bottom))
    for start, goal in pairwise(map(shapes.square_corners, stops)):
        grid.dig_passage(start, goal)
    by_bridge = shapes.with_neighbours(grid.tiles_of(tiles.BRIDGE))
    by_land = shapes.with_neighbours(grid.tiles_of(tiles.FLOOR + tiles.LITTER))
    grid.paint(tiles.BRIDGE, by_bridge & by_land, over=tiles.SHALLOWS)
    _add_litter_and_pillars(grid, pillars=2)


def chasm(grid: CavernGrid) -> None:
    """Draw a large hollow, split by one or two rifts with bridges over them."""
    rng, hollow = grid.rng, _large_hollow(grid)
    grid.paint(tiles.FLOOR, hollow)
    gulf = rng.choice((tiles.PIT, tiles.PIT, tiles.WATER))
    apart = grid.radius_x // 3 + 1
    for middle in (grid.x - apart, grid.x + apart) if grid.radius_x > 15 else (grid.x,):
        x, rift = middle, 0
        for y in range(grid.top, grid.bottom + 1):
            x = min(max(x + rng.between(-1, 1), middle - 2), middle + 2)
            rift |= shapes.box(x - rng.between(1, 2), y, x + rng.between(1, 2), y)
        grid.paint(gulf, shapes.smoothed(rift) & hollow)
        spans = grid.y - rng.between(3, 5), grid.y + rng.between(2, 4)
        for y in spans if rng.below(3) else (rng.choice(spans),):
            grid.paint(tiles.BRIDGE, shapes.box(middle - 4, y, middle + 4, y + 1), over=gulf)
    _add_litter_and_pillars(grid, pillars=5)


def _large_hollow(grid: CavernGrid) -> TileMask:
    rng = grid.rng
    hollow = shapes.oval(grid.x, grid.y, grid.radius_x - 1, grid.radius_y - 3)
    for side in (-1, 1):
        for x in range(grid.left + rng.between(5, 8), grid.right - 4, 9):
            y = grid.y + side * (grid.radius_y - rng.between(4, 6))
            hollow |= shapes.oval(x, y, rng.between(3, 4), 4)
    return shapes.roughened(rng, hollow) & grid.interior


def _tunnel(rng: Rng, start: TileMask, goal: TileMask, through: TileMask) -> TileMask:
    way = shapes.shortest_path(rng, start, goal, through, winding=True)
    return shapes.smoothed(shapes.with_neighbours(way) | shapes.random_half(rng, shapes.grown(way)))


def _add_pool(grid: CavernGrid, x: int, y: int) -> None:
    water = shapes.oval(x, y, grid.rng.between(1, 3), 1)
    shore = shapes.with_neighbours(water) | shapes.random_half(grid.rng, shapes.grown(water))
    grid.paint(tiles.SHALLOWS, shore, over=tiles.FLOOR)
    grid.paint(tiles.WATER, water, over=tiles.FLOOR + tiles.SHALLOWS)


def _add_litter_and_pillars(grid: CavernGrid, pillars: int) -> None:
    for _ in range(4):
        edges = grid.tiles_of(tiles.FLOOR) & shapes.grown(grid.tiles_of(tiles.ROCK + tiles.GULFS))
        heap = shapes.oval(*shapes.last_tile(grid.choose_tile(edges, grid.interior)), 3, 2)
        grid.paint(tiles.LITTER, shapes.roughened(grid.rng, heap), over=tiles.FLOOR)
    grid.scatter(tiles.PILLAR, pillars)
