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
    Board,
)
from textquest.games.dungeon.endless.grid_shapes import (
    Patch,
    any_spot,
    box,
    corners,
    grown,
    oval,
    ragged,
    route,
    shrunk,
    smoothed,
    speckled,
    spot,
    spread,
    where,
)
from textquest.games.dungeon.rules.terrain import BRAZIER, FLOOR, LITTER, ROCK, SHALLOWS


def cave(board: Board) -> None:
    """Chambers, high and low by turns, with winding ways between them."""
    rng, count = board.rng, board.across // 5 + 2
    high, middles, hollow = rng.choice((-1, 1)), [], 0
    for number in range(count):
        across, down = rng.between(3, 5), rng.between(2, 4)
        x = board.left + 4 + (2 * board.across - 8) * number // (count - 1)
        y = board.y + high * (board.down - down - rng.below(2))
        high = -high
        middles.append((x, y))
        hollow |= oval(x, y, across, down)
    hollow, loop = ragged(rng, hollow), rng.below(count - 2)
    for start, end in (*pairwise(middles), (middles[loop], middles[loop + 2])):
        hollow |= _tunnel(rng, spot(*start), spot(*end), board.core)
    board.paint(FLOOR, hollow & board.core)
    _pool(board, *rng.choice(middles))
    _weather(board, pillars=5)


def forest(board: Board) -> None:
    """One great hollow, broken up by stacks of rock and thickets of pillars."""
    rng = board.rng
    board.paint(FLOOR, _great_hollow(board))
    for _ in range(board.across // 3):
        if place := any_spot(rng, shrunk(board.all(FLOOR), 3)):
            stack = oval(*where(place), rng.between(1, 3), rng.between(1, 2))
            board.paint(ROCK, stack & board.roomy)
    _pool(board, *where(board.pick(board.all(FLOOR))))
    _weather(board, pillars=12)


def lake(board: Board) -> None:
    """Islands, each with a light, and causeways from one to the next."""
    rng, hollow = board.rng, _great_hollow(board)
    water = ragged(rng, oval(board.x, board.y, board.across - 5, board.down + 1)) & hollow
    board.paint(FLOOR, hollow)
    board.paint(SHALLOWS, spread(water) & hollow)
    board.paint(WATER, water)
    count = 2 + (board.across > 17)
    stops = [corners(hollow & ~water & box(0, 0, board.left + 4, board.bottom))]
    high = rng.choice((-1, 1))
    for number in range(count):
        x = board.left + 11 + (2 * board.across - 22) * number // (count - 1)
        y = board.y + high * rng.between(2, board.down - 4)
        high = -high
        island = oval(x, y, 3, rng.between(2, 3))
        board.paint(SHALLOWS, ragged(rng, spread(island)), over=WATER)
        board.paint(rng.choice(FLOOR + LITTER), island)
        board.scatter(BRAZIER, 1, island)
        stops.append(corners(island & board.all(FLOORS)))
    stops.append(corners(hollow & ~water & box(board.right - 4, 0, board.right, board.bottom)))
    for start, goal in pairwise(stops):
        board.join(start, goal)
    landings = spread(board.all(BRIDGE)) & spread(board.all(FLOOR + LITTER))
    board.paint(BRIDGE, landings, over=SHALLOWS)
    _weather(board, pillars=2)


def chasm(board: Board) -> None:
    """Rifts from wall to wall, each with a bridge or two."""
    rng, hollow = board.rng, _great_hollow(board)
    board.paint(FLOOR, hollow)
    gulf = rng.choice((PIT, PIT, WATER))
    apart = board.across // 3 + 1
    for middle in (board.x - apart, board.x + apart) if board.across > 15 else (board.x,):
        x, rift = middle, 0
        for y in range(board.top, board.bottom + 1):
            x = min(max(x + rng.between(-1, 1), middle - 2), middle + 2)
            rift |= box(x - rng.between(1, 2), y, x + rng.between(1, 2), y)
        board.paint(gulf, smoothed(rift) & hollow)
        spans = board.y - rng.between(3, 5), board.y + rng.between(2, 4)
        for y in spans if rng.below(3) else (rng.choice(spans),):
            board.paint(BRIDGE, box(middle - 4, y, middle + 4, y + 1), over=gulf)
    _weather(board, pillars=5)


def _great_hollow(board: Board) -> Patch:
    rng = board.rng
    hollow = oval(board.x, board.y, board.across - 1, board.down - 3)
    for side in (-1, 1):
        for x in range(board.left + rng.between(5, 8), board.right - 4, 9):
            y = board.y + side * (board.down - rng.between(4, 6))
            hollow |= oval(x, y, rng.between(3, 4), 4)
    return ragged(rng, hollow) & board.core


def _tunnel(rng: Rng, start: Patch, goal: Patch, through: Patch) -> Patch:
    way = route(rng, start, goal, through, winding=True)
    return smoothed(spread(way) | speckled(rng, grown(way)))


def _pool(board: Board, x: int, y: int) -> None:
    water = oval(x, y, board.rng.between(1, 3), 1)
    board.paint(SHALLOWS, spread(water) | speckled(board.rng, grown(water)), over=FLOOR)
    board.paint(WATER, water, over=FLOOR + SHALLOWS)


def _weather(board: Board, pillars: int) -> None:
    """Litter gathers along the walls."""
    for _ in range(4):
        edge = board.pick(board.all(FLOOR) & grown(board.all(ROCK + GULFS)), board.core)
        board.paint(LITTER, ragged(board.rng, oval(*where(edge), 3, 2)), over=FLOOR)
    board.scatter(PILLAR, pillars)
