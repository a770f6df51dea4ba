"""Learning a keyboard's repeat delay and rate from the times at which its keys arrive."""

import math
from collections import deque
from typing import NamedTuple

from textquest.input.events import PAD_BUTTONS, Key

REPEAT_GAP = 0.125  # Keyboards repeat up to 120 ms apart, and reading them adds a little.
DELAY_LIMITS = (130, 1000)  # A repeat delay is within these milliseconds.
INTERVAL_LIMITS = (10, 125)
REPEATS_NEEDED = 5  # A key must repeat this many times, evenly, to count as held.
UNEVENNESS = 0.03  # Gaps that differ by more seconds than this come from fingers or a bad link.
SAMPLES = 3


class RepeatTiming(NamedTuple):
    """A keyboard's timing in milliseconds. The defaults are those of most desktops."""

    delay: int = 500  # This is the time from a press to its first repeat.
    interval: int = 33


class RepeatMeter:
    def __init__(self) -> None:
        self._name, self._time = "", -math.inf
        self._gaps: list[float] = []  # These follow the key's last pause, which comes first.
        self._samples: deque[RepeatTiming] = deque(maxlen=SAMPLES)

    def feed(self, key: Key, now: float) -> RepeatTiming | None:
        """Note a key's arrival. Return the keyboard's timing if this key completes a sample."""
        if key.exact or key.name in PAD_BUTTONS:
            return None
        gap = now - self._time if key.name == self._name else math.inf
        self._name, self._time = key.name, now
        if gap > REPEAT_GAP:
            # A pause in the middle of repeats may be the link's, and not the keyboard's.
            self._gaps = [gap if len(self._gaps) <= 1 else math.inf]
        elif len(self._gaps) <= REPEATS_NEEDED:
            self._gaps.append(gap)
            if len(self._gaps) > REPEATS_NEEDED:
                return self._add_sample(self._gaps[0], self._gaps[1:])
        return None

    def _add_sample(self, pause: float, gaps: list[float]) -> RepeatTiming | None:
        delay, interval = pause * 1000, sum(gaps) / len(gaps) * 1000
        plausible = DELAY_LIMITS[0] <= delay <= DELAY_LIMITS[1] and interval >= INTERVAL_LIMITS[0]
        if not plausible or max(gaps) - min(gaps) > UNEVENNESS:
            return None
        self._samples.append(RepeatTiming(round(delay), round(interval)))
        middle = (len(self._samples) - 1) // 2
        return RepeatTiming(*(sorted(each)[middle] for each in zip(*self._samples, strict=True)))
