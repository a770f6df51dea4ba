"""Shapes on a grid.

A patch of tiles is one integer, with the bit `y * STRIDE + x` for each, so `|`, `&` and `& ~` join,
overlap and cut patches, a whole cavern at a stroke. A spot is a patch of one tile.
"""

from collections.abc import Iterator
from math import isqrt

from textquest.core.geometry import Point
from textquest.core.rng import Rng
from textquest.games.dungeon.rules.directions import COMPASS, SIDES

Patch = int

STRIDE = 64  # Wider than any cavern, so that nothing spills from one row into the next.


def spot(x: int, y: int) -> Patch:
    return 1 << y * STRIDE + x


def where(patch: Patch) -> Point:
    """Its last tile in reading order."""
    y, x = divmod(patch.bit_length() - 1, STRIDE)
    return x, y


def indices(patch: Patch) -> Iterator[int]:
    digits = f"{patch:b}"[::-1]
    index = -1
    while (index := digits.find("1", index + 1)) >= 0:
        yield index


def box(left: int, top: int, right: int, bottom: int) -> Patch:
    row = (2 << right - left) - 1
    return sum([row << y * STRIDE + left for y in range(top, bottom + 1)])


def oval(x: int, y: int, across: int, down: int) -> Patch:
    """Round a tile, and reaching so many tiles each way."""
    wide, tall, patch = 2 * across + 1, 2 * down + 1, 0
    for dy in range(-min(down, y), down + 1):
        half = isqrt(wide * wide * (tall * tall - 4 * dy * dy)) // (2 * tall)
        patch |= spot(x + half + 1, y + dy) - spot(max(x - half, 0), y + dy)
    return patch


def moved(patch: Patch, dx: int, dy: int) -> Patch:
    shift = dy * STRIDE + dx
    return patch << shift if shift >= 0 else patch >> -shift


def spread(patch: Patch) -> Patch:
    """With the tiles that are one straight step away."""
    return patch | patch << 1 | patch >> 1 | patch << STRIDE | patch >> STRIDE


def grown(patch: Patch, by: int = 1) -> Patch:
    for _ in range(by):
        patch |= patch << 1 | patch >> 1
        patch |= patch << STRIDE | patch >> STRIDE
    return patch


def shrunk(patch: Patch, by: int = 1) -> Patch:
    for _ in range(by):
        patch &= patch << 1 & patch >> 1
        patch &= patch << STRIDE & patch >> STRIDE
    return patch


def rim(patch: Patch) -> Patch:
    """The tiles that surround it."""
    return grown(patch) & ~patch


def fits(shape: Patch, room: Patch) -> Patch:
    """The spots at which `shape`, drawn from the origin, lies wholly in `room`."""
    places = -1
    for index in indices(shape):
        places &= room >> index
    return places


def corners(patch: Patch) -> Patch:
    """The top left corners of its 2×2 squares. A walk along these is two tiles wide."""
    patch &= patch >> 1
    return patch & patch >> STRIDE


def squares(patch: Patch) -> Patch:
    """The 2×2 squares that have these top left corners."""
    patch |= patch << 1
    return patch | patch << STRIDE


def waves(start: Patch, through: Patch) -> Iterator[Patch]:
    """The start, then the tiles one step from it, then two, and so on."""
    while start:
        yield start
        through &= ~start
        start = spread(start) & through


def flood(start: Patch, through: Patch) -> Patch:
    return sum(waves(start, through))


def route(rng: Rng, start: Patch, goal: Patch, through: Patch, winding: bool = False) -> Patch:
    """A shortest walk between two patches, or nothing if there is none."""
    behind = []
    for wave in waves(start, through | goal):
        if wave & goal:
            break
        behind.append(wave)
    else:
        return 0
    walk = here = any_spot(rng, wave & goal)
    heading = SIDES[0]
    for wave in reversed(behind):
        ways = [way for way in SIDES if moved(here, *way) & wave]
        if winding or heading not in ways:
            heading = rng.choice(ways)
        here = moved(here, *heading)
        walk |= here
    return walk


def any_spot(rng: Rng, patch: Patch) -> Patch:
    """One of its tiles, or nothing if it has none."""
    if not patch:
        return 0
    later, low, high = rng.below(patch.bit_count()), 0, patch.bit_length()
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if (patch >> middle).bit_count() > later else (low, middle)
    return 1 << low


def speckled(rng: Rng, patch: Patch) -> Patch:
    """About half of its tiles."""
    return patch & sum(rng.next() << bit for bit in range(0, patch.bit_length(), 64))


def smoothed(patch: Patch) -> Patch:
    """Each tile goes the way of most of the nine about it."""
    at_least = [patch, 0, 0, 0, 0]  # Tiles with one or more of the nine, with two or more...
    for way in COMPASS:
        beside = moved(patch, *way)
        for count in range(4, 0, -1):
            at_least[count] |= at_least[count - 1] & beside
        at_least[0] |= beside
    return at_least[-1]


def ragged(rng: Rng, patch: Patch) -> Patch:
    """As water might have worn it."""
    return smoothed(smoothed(shrunk(patch) | speckled(rng, grown(patch))))
