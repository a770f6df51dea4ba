"""Whole-number geometry on a grid whose y grows downward."""

from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[int, int]


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """Return the first column past the rectangle."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """Return the first row past the rectangle."""
        return self.y + self.height

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def overlaps(self, other: "Rect") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def select(self, points: Iterable[Point]) -> list[Point]:
        """Return the points that are inside the rectangle."""
        left, top, width, height = self
        return [(x, y) for x, y in points if left <= x < left + width and top <= y < top + height]

    def inset(self, columns: int, rows: int) -> "Rect":
        x, y, width, height = self
        return Rect(x + columns, y + rows, width - 2 * columns, height - 2 * rows)

    def centred(self, width: int, height: int) -> "Rect":
        """Return a rectangle of the given size in the middle of this one."""
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Rect(x, y, width, height)


def spanned(start: Point, end: Point) -> Rect:
    """Return the rectangle that has two cells as its opposite corners."""
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(start, end, strict=True))
    return Rect(left, top, right - left + 1, bottom - top + 1)


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def clamp(number: int, low: int, high: int) -> int:
    """Return the nearest number in a range, or `low` if the range is empty."""
    number = number if number < high else high
    return number if number > low else low
