"""The kinds of cavern that somebody built."""

from itertools import pairwise

from textquest.games.dungeon.endless.cavern_grid import (
    BRIDGE,
    FLOORS,
    GULFS,
    PAVING,
    PILLAR,
    WALL,
    WATER,
    Board,
)
from textquest.games.dungeon.endless.grid_shapes import (
    Patch,
    box,
    grown,
    oval,
    ragged,
    rim,
    shrunk,
    spot,
    spread,
    where,
)
from textquest.games.dungeon.rules.terrain import (
    BRAZIER,
    DART_HOLE,
    FLOOR,
    LITTER,
    ROCK,
    SHALLOWS,
    SPIKES,
)


def hall(board: Board) -> None:
    """A pillared nave, with chapels down both sides."""
    rng, x, y = board.rng, board.x, board.y
    half, bay = rng.between(5, 6), rng.between(4, 5)
    nave = _about(board, board.across - 2, half) | _about(board, board.across, half - 2)
    board.paint(PAVING, nave)
    for dx in range(rng.choice((0, bay)), board.across - 4, 2 * bay):
        for middle in (x - dx, x + dx):
            board.paint(FLOOR, box(middle - 2, board.top, middle + 2, board.bottom) & ~nave)
        board.paint(BRAZIER, _fourfold(board, dx, board.down + 1))
    board.paint(BRIDGE, _about(board, board.across, 1))
    crossing = 0
    if rng.below(3):
        crossing = oval(x, y, 6, 4)
        board.paint(BRIDGE, oval(x, y, 5, 3))
        board.paint(rng.choice(GULFS), oval(x, y, 3, 1))
    for dx in range(bay // 2 + 1, board.across - 3, bay):
        board.paint(PILLAR, _fourfold(board, dx, half - 2) & ~crossing)
    _finish(board)


def rotunda(board: Board) -> None:
    """A round court with a moated island, between two lobbies."""
    rng, x, y = board.rng, board.x, board.y
    across, down = min(board.down + 3, board.across - 5), board.down
    board.paint(PAVING, _about(board, board.across, 1))
    for end in (board.left + 2, board.right - 2):
        board.paint(FLOOR, oval(end, y, 2, rng.between(3, 5)), over=ROCK)
    board.paint(PAVING, oval(x, y, across, down))
    board.paint(rng.choice(GULFS), oval(x, y, across - 3, down - 3))
    board.paint(FLOOR, oval(x, y, across - 6, down - 5))
    level, upright = _about(board, across, 1), _about(board, 1, down)
    board.paint(BRIDGE, rng.choice((level, upright, level | upright)), over=GULFS)
    board.paint(BRAZIER, _fourfold(board, across - 6, down - 5))
    _finish(board)


def chambers(board: Board) -> None:
    """Two rows of rooms, no two furnished alike, and passages that make loops of them."""
    rng, columns = board.rng, 3 + (board.across > 19)
    pitch = (2 * board.across + 3) // columns
    rooms, passages = [], 0
    xs = [board.left + pitch * column + pitch // 2 - 1 for column in range(columns)]
    ys = board.top + 3, board.bottom - 3
    for x in xs:
        for y in ys:
            across, down = rng.between(3, pitch // 2 - 1), rng.between(2, 3)
            rooms.append((box(x - across, y - down, x + across, y + down), x, y))
        if x in (xs[0], xs[-1]) or rng.one_in(2):
            passages |= box(x - 1, ys[0], x + 1, ys[1])
    ways = [box(a, y - 1, b, y + 1) for y in ys for a, b in pairwise(xs)]
    ways.pop(rng.below(len(ways)))
    for way in (passages, *ways):
        board.paint(FLOOR, way)
    first = rng.below(len(FURNISHINGS))
    for number, (room, x, y) in enumerate(rooms, first):
        floor, middle = FURNISHINGS[number % len(FURNISHINGS)]
        board.paint(floor, room)
        board.paint(middle, shrunk(room, 2) if middle not in PILLAR + BRAZIER else spot(x, y))
    _finish(board)


FURNISHINGS = (  # A room's floor, and what is in the middle of it.
    (PAVING, BRAZIER),
    (LITTER, PILLAR),
    (PAVING, WATER),
    (FLOOR, SPIKES),
    (BRIDGE, BRAZIER),
    (PAVING, BRIDGE),
    (FLOOR, SHALLOWS),
    (PAVING, WALL),
)


def gauntlet(board: Board) -> None:
    """Two trapped corridors between two rooms: one of darts and one of spikes."""
    rng, left, right = board.rng, board.left + 7, board.right - 7
    for end in (board.left + 3, board.right - 3):
        board.paint(FLOOR, box(end - 3, board.top + 1, end + 3, board.bottom - 1))
        board.paint(PAVING, box(end - 2, board.top + 2, end + 2, board.bottom - 2))
        board.paint(BRAZIER, spot(end, board.y))
        board.paint(PILLAR, spot(end, board.y - 4) | spot(end, board.y + 4))
    side = rng.choice((-1, 1))
    darts, spikes = board.y + side * (board.down - 3), board.y - side * (board.down - 3)
    for y in (darts, spikes):
        board.paint(PAVING, box(left, y - 1, right, y + 1))
    board.paint(rng.choice(GULFS), oval(board.x, board.y, board.across - 9, board.down - 7))
    board.paint(PAVING, box(board.x - 1, min(darts, spikes), board.x + 1, max(darts, spikes)), ROCK)
    board.paint(BRIDGE, _about(board, 1, board.down), over=GULFS)
    _finish(board)
    for dx in range(3, board.across - 7, rng.between(3, 4)):
        for x in (board.x - dx, board.x + dx):
            lane, hole = box(x, darts - 1, x, darts + 1), spot(x, darts + 2 * side)
            board.paint(BRIDGE, lane)
            board.paint(DART_HOLE, hole)
            board.kept |= lane | grown(hole)
    for dx in range(3, board.across - 8, 4):
        for x in (board.x - dx - 1, board.x + dx):
            board.paint(SPIKES, box(x, spikes - 1, x + 1, spikes + 1))


def arena(board: Board) -> None:
    """Open floor, in which a serpent can turn."""
    rng, across, down = board.rng, board.across, board.down
    floor = _about(board, across, down - 4) | _about(board, across - 6, down)
    board.paint(PAVING, floor | oval(board.x, board.y, across, down) | shrunk(board.core, 2))
    board.paint(BRIDGE, oval(board.x, board.y, 8, 6))
    board.paint(LITTER, oval(board.x, board.y, 6, 4))
    board.paint(PILLAR, _fourfold(board, rng.between(9, 11), rng.between(4, 5)))
    for dx, dy in ((4, down + 1), (across - 7, down + 1), (across + 1, down - 5)):
        board.paint(BRAZIER, _fourfold(board, dx, dy))
    board.paint(WALL, rim(board.all(PAVING)), over=ROCK)
    # The stairs must be cut in the far end, or the hero could reach them and never wake him.
    board.kept |= box(board.left + 1, 0, board.x + 3, board.height) & board.all(ROCK + WALL)


def _about(board: Board, across: int, down: int) -> Patch:
    return box(board.x - across, board.y - down, board.x + across, board.y + down)


def _fourfold(board: Board, dx: int, dy: int) -> Patch:
    """A tile, and its reflections in the middle of the board."""
    upper = spot(board.x - dx, board.y - dy) | spot(board.x + dx, board.y - dy)
    return upper | spot(board.x - dx, board.y + dy) | spot(board.x + dx, board.y + dy)


def _finish(board: Board) -> None:
    """Wall it round, and let time at it."""
    inside = board.core & ~board.all(ROCK)
    board.paint(WALL, rim(inside), over=ROCK)
    for _ in range(2):
        ruin = oval(*where(board.pick(board.all(FLOORS) & spread(board.all(WALL)))), 2, 2)
        ruin = ragged(board.rng, spread(ruin))
        board.paint(ROCK, ruin, over=WALL)
        board.paint(LITTER, ruin, over=FLOOR + PAVING)
