"""Holding work to a share of a core, by making it wait."""

import time
from collections.abc import Callable

BURST_SECONDS = 5.0  # The CPU time that may be used at full speed, after a long enough rest.


class CpuAllowance:
    def __init__(self, cores: float, now: Callable[[], float] = time.monotonic) -> None:
        self._cores, self._now = cores, now
        self._paid_at = now()  # When the allowance will have covered all the time used so far.

    def delay(self, used: float) -> float:
        """Count `used` seconds of CPU time, and return how many seconds to wait before more."""
        now = self._now()
        self._paid_at = max(self._paid_at, now - used) + used / self._cores
        return max(self._paid_at - now - BURST_SECONDS / self._cores, 0)
