"""The styles of cavern that look built. `tables/endless.toml` names them by their functions."""

from itertools import pairwise

from textquest.games.dungeon.endless import grid_shapes as shapes
from textquest.games.dungeon.endless.cavern_grid import SOLID, CavernGrid
from textquest.games.dungeon.endless.grid_shapes import TileMask
from textquest.games.dungeon.rules import terrain as tiles


def hall(grid: CavernGrid) -> None:
    """Draw a long pillared hall, with small rooms down both sides."""
    rng, x, y = grid.rng, grid.x, grid.y
    half, bay = rng.between(5, 6), rng.between(4, 5)
    nave = _centred_box(grid, grid.radius_x - 2, half) | _centred_box(grid, grid.radius_x, half - 2)
    grid.paint(tiles.PAVING, nave)
    for dx in range(rng.choice((0, bay)), grid.radius_x - 4, 2 * bay):
        for middle in (x - dx, x + dx):
            chapel = shapes.box(middle - 2, grid.top, middle + 2, grid.bottom)
            grid.paint(tiles.FLOOR, chapel & ~nave)
        grid.paint(tiles.BRAZIER, _mirrored_tiles(grid, dx, grid.radius_y + 1))
    grid.paint(tiles.BRIDGE, _centred_box(grid, grid.radius_x, 1))
    crossing = 0
    if rng.below(3):
        crossing = shapes.oval(x, y, 6, 4)
        grid.paint(tiles.BRIDGE, shapes.oval(x, y, 5, 3))
        grid.paint(rng.choice(tiles.GULFS), shapes.oval(x, y, 3, 1))
    for dx in range(bay // 2 + 1, grid.radius_x - 3, bay):
        grid.paint(tiles.PILLAR, _mirrored_tiles(grid, dx, half - 2) & ~crossing)
    _add_walls_and_ruins(grid)


def rotunda(grid: CavernGrid) -> None:
    """Draw a round court with a moated island, between two lobbies."""
    rng, x, y = grid.rng, grid.x, grid.y
    radius_x, radius_y = min(grid.radius_y + 3, grid.radius_x - 5), grid.radius_y
    grid.paint(tiles.PAVING, _centred_box(grid, grid.radius_x, 1))
    for end in (grid.left + 2, grid.right - 2):
        grid.paint(tiles.FLOOR, shapes.oval(end, y, 2, rng.between(3, 5)), over=tiles.ROCK)
    grid.paint(tiles.PAVING, shapes.oval(x, y, radius_x, radius_y))
    grid.paint(rng.choice(tiles.GULFS), shapes.oval(x, y, radius_x - 3, radius_y - 3))
    grid.paint(tiles.FLOOR, shapes.oval(x, y, radius_x - 6, radius_y - 5))
    level, upright = _centred_box(grid, radius_x, 1), _centred_box(grid, 1, radius_y)
    grid.paint(tiles.BRIDGE, rng.choice((level, upright, level | upright)), over=tiles.GULFS)
    grid.paint(tiles.BRAZIER, _mirrored_tiles(grid, radius_x - 6, radius_y - 5))
    _add_walls_and_ruins(grid)


def chambers(grid: CavernGrid) -> None:
    """Draw two rows of rooms, each furnished differently, joined in loops by passages."""
    rng, columns = grid.rng, 3 + (grid.radius_x > 19)
    pitch = (2 * grid.radius_x + 3) // columns
    rooms, passages = [], 0
    xs = [grid.left + pitch * column + pitch // 2 - 1 for column in range(columns)]
    ys = grid.top + 3, grid.bottom - 3
    for x in xs:
        for y in ys:
            radius_x, radius_y = rng.between(3, pitch // 2 - 1), rng.between(2, 3)
            rooms.append((shapes.box(x - radius_x, y - radius_y, x + radius_x, y + radius_y), x, y))
        if x in (xs[0], xs[-1]) or rng.one_in(2):
            passages |= shapes.box(x - 1, ys[0], x + 1, ys[1])
    ways = [shapes.box(a, y - 1, b, y + 1) for y in ys for a, b in pairwise(xs)]
    ways.pop(rng.below(len(ways)))
    for way in (passages, *ways):
        grid.paint(tiles.FLOOR, way)
    first = rng.below(len(FURNISHINGS))
    for number, (room, x, y) in enumerate(rooms, first):
        floor, middle = FURNISHINGS[number % len(FURNISHINGS)]
        grid.paint(floor, room)
        is_single = middle in tiles.PILLAR + tiles.BRAZIER
        grid.paint(middle, shapes.tile_at(x, y) if is_single else shapes.shrunk(room, 2))
    _add_walls_and_ruins(grid)


FURNISHINGS = (  # Each pair is a room's floor and the tile in its middle.
    (tiles.PAVING, tiles.BRAZIER),
    (tiles.LITTER, tiles.PILLAR),
    (tiles.PAVING, tiles.WATER),
    (tiles.FLOOR, tiles.SPIKES),
    (tiles.BRIDGE, tiles.BRAZIER),
    (tiles.PAVING, tiles.BRIDGE),
    (tiles.FLOOR, tiles.SHALLOWS),
    (tiles.PAVING, tiles.WALL),
)


def gauntlet(grid: CavernGrid) -> None:
    """Draw two rooms, joined by a corridor of darts and a corridor of spikes."""
    rng, left, right = grid.rng, grid.left + 7, grid.right - 7
    for end in (grid.left + 3, grid.right - 3):
        grid.paint(tiles.FLOOR, shapes.box(end - 3, grid.top + 1, end + 3, grid.bottom - 1))
        grid.paint(tiles.PAVING, shapes.box(end - 2, grid.top + 2, end + 2, grid.bottom - 2))
        grid.paint(tiles.BRAZIER, shapes.tile_at(end, grid.y))
        grid.paint(tiles.PILLAR, shapes.tile_at(end, grid.y - 4) | shapes.tile_at(end, grid.y + 4))
    side = rng.choice((-1, 1))
    darts, spikes = grid.y + side * (grid.radius_y - 3), grid.y - side * (grid.radius_y - 3)
    for y in (darts, spikes):
        grid.paint(tiles.PAVING, shapes.box(left, y - 1, right, y + 1))
    gulf = shapes.oval(grid.x, grid.y, grid.radius_x - 9, grid.radius_y - 7)
    grid.paint(rng.choice(tiles.GULFS), gulf)
    grid.paint(tiles.PAVING, _centred_box(grid, 1, grid.radius_y - 3), over=tiles.ROCK)
    grid.paint(tiles.BRIDGE, _centred_box(grid, 1, grid.radius_y), over=tiles.GULFS)
    _add_walls_and_ruins(grid)
    for dx in range(3, grid.radius_x - 7, rng.between(3, 4)):
        for x in (grid.x - dx, grid.x + dx):
            lane, hole = shapes.box(x, darts - 1, x, darts + 1), shapes.tile_at(x, darts + 2 * side)
            grid.paint(tiles.BRIDGE, lane)
            grid.paint(tiles.DART_HOLE, hole)
            grid.reserved |= lane | shapes.grown(hole)
    for dx in range(3, grid.radius_x - 8, 4):
        for x in (grid.x - dx - 1, grid.x + dx):
            grid.paint(tiles.SPIKES, shapes.box(x, spikes - 1, x + 1, spikes + 1))


def arena(grid: CavernGrid) -> None:
    """Draw the boss's cavern: an open floor on which a serpent can turn."""
    rng, radius_x, radius_y = grid.rng, grid.radius_x, grid.radius_y
    floor = _centred_box(grid, radius_x, radius_y - 4) | _centred_box(grid, radius_x - 6, radius_y)
    floor |= shapes.oval(grid.x, grid.y, radius_x, radius_y) | shapes.shrunk(grid.interior, 2)
    grid.paint(tiles.PAVING, floor)
    grid.paint(tiles.BRIDGE, shapes.oval(grid.x, grid.y, 8, 6))
    grid.paint(tiles.LITTER, shapes.oval(grid.x, grid.y, 6, 4))
    grid.paint(tiles.PILLAR, _mirrored_tiles(grid, rng.between(9, 11), rng.between(4, 5)))
    for dx, dy in ((4, radius_y + 1), (radius_x - 7, radius_y + 1), (radius_x + 1, radius_y - 5)):
        grid.paint(tiles.BRAZIER, _mirrored_tiles(grid, dx, dy))
    grid.paint(tiles.WALL, shapes.outline(grid.tiles_of(tiles.PAVING)), over=tiles.ROCK)
    # The stairs must be at the far end, or the hero could reach them without waking the boss.
    grid.reserved |= shapes.box(grid.left + 1, 0, grid.x + 3, grid.height) & grid.tiles_of(SOLID)


def _centred_box(grid: CavernGrid, radius_x: int, radius_y: int) -> TileMask:
    return shapes.box(grid.x - radius_x, grid.y - radius_y, grid.x + radius_x, grid.y + radius_y)


def _mirrored_tiles(grid: CavernGrid, dx: int, dy: int) -> TileMask:
    """Return the four tiles that are `dx` and `dy` either way from the middle of the grid."""
    pair = shapes.tile_at(grid.x - dx, grid.y) | shapes.tile_at(grid.x + dx, grid.y)
    return shapes.moved(pair, 0, -dy) | shapes.moved(pair, 0, dy)


def _add_walls_and_ruins(grid: CavernGrid) -> None:
    """Wall the floor in, then turn two parts of the wall into rock and litter."""
    inside = grid.interior & ~grid.tiles_of(tiles.ROCK)
    grid.paint(tiles.WALL, shapes.outline(inside), over=tiles.ROCK)
    for _ in range(2):
        by_wall = grid.tiles_of(tiles.FLOORS) & shapes.with_neighbours(grid.tiles_of(tiles.WALL))
        ruin = shapes.oval(*shapes.last_tile(grid.choose_tile(by_wall)), 2, 2)
        ruin = shapes.roughened(grid.rng, shapes.with_neighbours(ruin))
        grid.paint(tiles.ROCK, ruin, over=tiles.WALL)
        grid.paint(tiles.LITTER, ruin, over=tiles.FLOOR + tiles.PAVING)
