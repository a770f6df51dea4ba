"""Choosing which part of a world the screen shows."""

from textquest.core.geometry import clamp


def view_start(middle: int, view: int, world: int) -> int:
    """Where a view starts along one axis. A smaller world is centred in it."""
    return (world - view) // 2 if world < view else clamp(middle - view // 2, 0, world - view)
