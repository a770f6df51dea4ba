"""The fixed timestep of the main loop."""

from textquest.core.limits import TICKS_PER_SECOND

MAX_CATCH_UP_TICKS = 5  # After a longer stall the game is late rather than unplayably fast.


class TickClock:
    """A clock that counts the game ticks that are due, and the time until the next one."""

    def __init__(self) -> None:
        self._next: float | None = None

    def stop(self) -> None:
        """Stop the clock, so that the ticks missed from now on are never caught up."""
        self._next = None

    def ticks_due(self, now: float, speed: int = 100) -> int:
        length = 100 / speed / TICKS_PER_SECOND
        if self._next is None:
            self._next = now + length
        if now < self._next:
            return 0
        ticks = int((now - self._next) / length) + 1
        self._next += ticks * length
        return min(ticks, MAX_CATCH_UP_TICKS)

    def seconds_to_tick(self, now: float) -> float:
        return 0 if self._next is None else max(self._next - now, 0)
