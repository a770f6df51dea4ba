"""Limiting work to a share of a CPU core, by making the work wait."""

import time
from collections.abc import Callable

BURST_SECONDS = 5.0  # After a long enough rest, this much CPU time may be used at full speed.
PLAYER_CORES = 0.5  # This covers all of a player's work except bots. Play takes a twentieth of it.


class CpuAllowance:
    def __init__(self, cores: float, now: Callable[[], float] = time.monotonic) -> None:
        self._cores, self._now = cores, now
        self._paid_at = now()  # By this time, the allowance will have covered all CPU time used.

    def delay(self, used: float) -> float:
        """Count `used` seconds of CPU time, and return how many seconds to wait before more."""
        now = self._now()
        self._paid_at = max(self._paid_at, now - used) + used / self._cores
        return max(self._paid_at - now - BURST_SECONDS / self._cores, 0)


class PlayerCpu:
    """The allowance of the player's process in which it is made."""

    def __init__(self) -> None:
        self._allowance, self._counted = CpuAllowance(PLAYER_CORES), time.process_time()

    def delay(self) -> float:
        """Count the CPU time used since the last call, and return how many seconds to wait."""
        before, self._counted = self._counted, time.process_time()
        return self._allowance.delay(self._counted - before)

    def exclude(self, used: float) -> None:
        """Leave some CPU seconds uncounted, since the bots' allowance paid for them."""
        self._counted += used
