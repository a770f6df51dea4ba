"""The fixed timestep."""

from textquest.core.limits import TICKS_PER_SECOND

MOST_CATCH_UP = 5  # After a longer stall the game is late rather than unplayably fast.


class Clock:
    """Says how many ticks are due, and when the next will be."""

    def __init__(self) -> None:
        self._next: float | None = None

    def stop(self) -> None:
        """Time spent stopped is never caught up."""
        self._next = None

    def due(self, now: float, speed: int = 100) -> int:
        length = 100 / speed / TICKS_PER_SECOND
        if self._next is None:
            self._next = now + length
        if now < self._next:
            return 0
        ticks = int((now - self._next) / length) + 1
        self._next += ticks * length
        return min(ticks, MOST_CATCH_UP)

    def wait(self, now: float) -> float:
        """Seconds until the next tick."""
        return 0 if self._next is None else max(self._next - now, 0)
