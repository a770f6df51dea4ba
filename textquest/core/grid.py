"""Discs, straight lines, walking distances and connected groups of cells on a grid."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache

from textquest.core.geometry import Point, sign


@cache
def disc(radius: int) -> tuple[Point, ...]:
    """Return the offsets of all cells within `radius` of a centre, nearest first."""
    span = range(-radius, radius + 1)
    inside = ((x, y) for y in span for x in span if x * x + y * y <= radius * (radius + 1))
    return tuple(sorted(inside, key=lambda offset: offset[0] ** 2 + offset[1] ** 2))


def ray(start: Point, through: Point, length: int) -> list[Point]:
    """Return `length` cells of the line from `start` toward `through`, leaving out `start`."""
    (x, y), dx, dy = start, through[0] - start[0], through[1] - start[1]
    steps = max(abs(dx), abs(dy))

    def along(offset: int, step: int) -> int:
        return sign(offset) * ((2 * abs(offset) * step + steps) // (2 * steps))

    return [(x + along(dx, n), y + along(dy, n)) for n in range(1, length + 1)] if steps else []


def spread(
    exits: Mapping[Point, Iterable[Point]], starts: Iterable[Point], blocked: Container[Point] = ()
) -> Iterator[dict[Point, int]]:
    """Yield each cell's steps from the nearest start: up to no steps, then up to one, and so on.

    It is one dictionary that grows, with the nearest cells first.
    """
    found = dict.fromkeys(starts, 0)
    edge, taken = list(found), 0
    yield found
    while edge:
        taken += 1
        last, edge = edge, []
        for cell in last:
            for onward in exits[cell]:
                if onward not in found and onward not in blocked:
                    found[onward] = taken
                    edge.append(onward)
        yield found


def connected_groups(cells: Iterable[Point]) -> Iterator[list[Point]]:
    """Yield the groups of cells that touch side to side, in the order of their first cells."""
    left = dict.fromkeys(cells)
    for first in list(left):
        if first in left:
            del left[first]
            group = [first]
            for x, y in group:
                for beside in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                    if beside in left:
                        del left[beside]
                        group.append(beside)
            yield group
