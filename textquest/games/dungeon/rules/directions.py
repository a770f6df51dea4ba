"""The eight compass directions, as steps on the grid."""

from textquest.core.geometry import Point, sign

COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))  # Clockwise.
SIDES = COMPASS[::2]


def turned(direction: Point, eighths: int) -> Point:
    """Return `direction` turned clockwise by some eighths of a full turn."""
    return COMPASS[(COMPASS.index(direction) + eighths) % len(COMPASS)]


def bearing(dx: int, dy: int) -> Point:
    """Return the compass direction nearest to an offset, or (0, 0) for no offset."""
    return sign(dx) * (5 * abs(dx) > 2 * abs(dy)), sign(dy) * (5 * abs(dy) > 2 * abs(dx))
