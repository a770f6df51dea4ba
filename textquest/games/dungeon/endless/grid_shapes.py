"""Shapes on a grid of tiles, held as bit masks.

A mask is one integer, with the bit `y * STRIDE + x` set for each of its tiles. So `|`, `&` and
`& ~` give the union, intersection and difference of whole shapes in one operation.
"""

from collections.abc import Iterator
from math import isqrt

from textquest.core.geometry import Point
from textquest.core.rng import Rng
from textquest.games.dungeon.rules.directions import COMPASS, SIDES

TileMask = int

STRIDE = 64  # This is wider than any cavern, so that no shift spills into the next row.


def tile_at(x: int, y: int) -> TileMask:
    return 1 << y * STRIDE + x


def last_tile(mask: TileMask) -> Point:
    """Return the column and row of a mask's last tile in reading order."""
    y, x = divmod(mask.bit_length() - 1, STRIDE)
    return x, y


def bit_indices(mask: TileMask) -> Iterator[int]:
    digits = f"{mask:b}"[::-1]
    index = -1
    while (index := digits.find("1", index + 1)) >= 0:
        yield index


def box(left: int, top: int, right: int, bottom: int) -> TileMask:
    row = (2 << right - left) - 1
    return sum([row << y * STRIDE + left for y in range(top, bottom + 1)])


def oval(x: int, y: int, radius_x: int, radius_y: int) -> TileMask:
    """Return the oval that is centred on a tile and has the given radii."""
    wide, tall, mask = 2 * radius_x + 1, 2 * radius_y + 1, 0
    for dy in range(-min(radius_y, y), radius_y + 1):
        half = isqrt(wide * wide * (tall * tall - 4 * dy * dy)) // (2 * tall)
        mask |= tile_at(x + half + 1, y + dy) - tile_at(max(x - half, 0), y + dy)
    return mask


def moved(mask: TileMask, dx: int, dy: int) -> TileMask:
    shift = dy * STRIDE + dx
    return mask << shift if shift >= 0 else mask >> -shift


def with_neighbours(mask: TileMask) -> TileMask:
    """Return a mask together with the tiles directly above, below and beside it."""
    return mask | mask << 1 | mask >> 1 | mask << STRIDE | mask >> STRIDE


def grown(mask: TileMask, by: int = 1) -> TileMask:
    for _ in range(by):
        mask |= mask << 1 | mask >> 1
        mask |= mask << STRIDE | mask >> STRIDE
    return mask


def shrunk(mask: TileMask, by: int = 1) -> TileMask:
    for _ in range(by):
        mask &= mask << 1 & mask >> 1
        mask &= mask << STRIDE & mask >> STRIDE
    return mask


def outline(mask: TileMask) -> TileMask:
    """Return the tiles that surround a mask."""
    return grown(mask) & ~mask


def fitting_places(shape: TileMask, room: TileMask) -> TileMask:
    """Return the offsets, as tiles, at which `shape` lies wholly inside `room`."""
    places = -1
    for index in bit_indices(shape):
        places &= room >> index
    return places


def square_corners(mask: TileMask) -> TileMask:
    """Return the top left tiles of a mask's 2×2 squares. A path along them is two tiles wide."""
    mask &= mask >> 1
    return mask & mask >> STRIDE


def squares_at(mask: TileMask) -> TileMask:
    """Return the 2×2 squares whose top left corners are the masked tiles."""
    mask |= mask << 1
    return mask | mask << STRIDE


def distance_rings(start: TileMask, through: TileMask) -> Iterator[TileMask]:
    """Yield the starting tiles, then the tiles one step away, then two steps away, and so on."""
    while start:
        yield start
        through &= ~start
        start = with_neighbours(start) & through


def flood_fill(start: TileMask, through: TileMask) -> TileMask:
    return sum(distance_rings(start, through))


def shortest_path(
    rng: Rng, start: TileMask, goal: TileMask, through: TileMask, winding: bool = False
) -> TileMask:
    """Return the tiles of a shortest path between two masks, or 0 if there is no path."""
    behind = []
    for ring in distance_rings(start, through | goal):
        if ring & goal:
            break
        behind.append(ring)
    else:
        return 0
    walk = here = random_tile(rng, ring & goal)
    heading = SIDES[0]
    for ring in reversed(behind):
        ways = [way for way in SIDES if moved(here, *way) & ring]
        if winding or heading not in ways:
            heading = rng.choice(ways)
        here = moved(here, *heading)
        walk |= here
    return walk


def random_tile(rng: Rng, mask: TileMask) -> TileMask:
    """Return one random tile of a mask, or 0 if the mask is empty."""
    if not mask:
        return 0
    later, low, high = rng.below(mask.bit_count()), 0, mask.bit_length()
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if (mask >> middle).bit_count() > later else (low, middle)
    return 1 << low


def random_half(rng: Rng, mask: TileMask) -> TileMask:
    """Return about half of a mask's tiles, chosen at random."""
    return mask & sum(rng.next() << bit for bit in range(0, mask.bit_length(), 64))


def smoothed(mask: TileMask) -> TileMask:
    """Return the tiles for which at least five of the 3×3 block round them are in the mask."""
    at_least = [mask, 0, 0, 0, 0]  # Entry n has the tiles with over n of their nine set.
    for way in COMPASS:
        beside = moved(mask, *way)
        for count in range(4, 0, -1):
            at_least[count] |= at_least[count - 1] & beside
        at_least[0] |= beside
    return at_least[-1]


def roughened(rng: Rng, mask: TileMask) -> TileMask:
    """Return a mask with its edges made irregular, like eroded rock."""
    return smoothed(smoothed(shrunk(mask) | random_half(rng, grown(mask))))
