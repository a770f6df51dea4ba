"""Drawing more plainly on a slow link.

Dropping frames is not enough there: the fewer are sent, the more each has to change, until a single
one takes most of a second. Sixteen colours and ASCII take about a third of the bytes.
"""

import math
import os
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from textquest.canvas.appearance import TRUE_COLOUR
from textquest.core.errors import TextquestError
from textquest.core.limits import SMALLEST_SCREEN
from textquest.term.capabilities import Capabilities

LINK_RATE = "TEXTQUEST_LINK_RATE"


class QualityLevel(NamedTuple):
    rate: int  # Bytes a second that it needs, in the smallest window.
    colours: int
    unicode: bool

    def limit(self, capabilities: Capabilities) -> Capabilities:
        if capabilities.colours <= self.colours and self.unicode:
            return capabilities
        colours, unicode = (
            min(capabilities.colours, self.colours),
            capabilities.unicode and self.unicode,
        )
        return capabilities._replace(colours=colours, unicode=unicode)


class FrameTiming(NamedTuple):
    size: float  # Scaled to the smallest window.
    took: float  # Seconds until its answer,
    gap: float  # and from the answer before.


QUALITY_LEVELS = (
    QualityLevel(10_000, TRUE_COLOUR, True),
    QualityLevel(5_500, 256, True),
    QualityLevel(0, 16, False),
)
HEADROOM = 1.4  # A richer picture is taken up only with this many times the rate that it needs.
MIN_TIMED_SIZE = 500  # The time taken by a smaller frame is mostly jitter.
EVIDENCE_FRAMES, EVIDENCE_BYTES = 3, 4_000  # One stall doesn't make a link slow.
INSTANT = 1e-6
FIRST_HOLD = 10.0  # Seconds to stay plain after a richer picture has failed. It doubles each time.


class QualityChooser:
    """Judges the link by its best recent frame, since a frame can be late but never early."""

    def __init__(self, stated_rate: float | None = None) -> None:
        """A rate that the player has stated is believed over any that is measured."""
        self.level = QUALITY_LEVELS[0]
        self._stated_rate = stated_rate
        self._scale = 1.0
        self._frames: deque[FrameTiming] = deque()
        self._hold = 0.0
        self._held_until = self._last_answer = self._last_counted = -math.inf

    def set_picture_size(self, width: int, height: int) -> None:
        """What scrolls into view, and so the size of a frame, goes with the picture's edges."""
        self._scale = max(1.0, (width + height) / sum(SMALLEST_SCREEN))
        if self._stated_rate:
            self.level = _best_level(self._stated_rate / self._scale)

    def record_frame(self, size: int, sent: float, answered: float) -> None:
        """Frames that were on their way together count once, as one stall would hold them all."""
        frames, earlier, self._last_answer = self._frames, self._last_answer, answered
        if size >= MIN_TIMED_SIZE * self._scale and sent >= self._last_counted:
            self._last_counted = answered
            frames.append(FrameTiming(size / self._scale, answered - sent, answered - earlier))
            while (
                len(frames) > EVIDENCE_FRAMES
                and self._evidence() >= EVIDENCE_BYTES + frames[0].size
            ):
                frames.popleft()

    def update_level(self, round_trip: float, now: float) -> None:
        if self._stated_rate or self._evidence() < EVIDENCE_BYTES / 2:
            return
        proven = max(size / max(took - round_trip, INSTANT) for size, took, _ in self._frames)
        # An answer on the heels of the one before was held up by something other than its size.
        possible = max(proven, *(size / max(gap, INSTANT) for size, _, gap in self._frames))
        richer = _best_level(proven / HEADROOM)
        if possible < self.level.rate:
            self.level, self._held_until = _best_level(possible), now + self._hold
        elif richer.rate > self.level.rate and now >= self._held_until:
            # A link that allows bursts looks fast whenever it has rested.
            self.level, self._hold = richer, max(FIRST_HOLD, 2 * self._hold)

    def _evidence(self) -> float:
        return sum(frame.size for frame in self._frames)


def stated_rate() -> float | None:
    """What the player says that the link carries, in bytes a second."""
    if not (text := os.environ.get(LINK_RATE, "").strip()):
        return None
    with suppress(ValueError):
        if float(text) >= 1:
            return float(text) * 1000
    raise TextquestError(f"{LINK_RATE} is {text!r}; expected kB a second, 1 or more, such as 8")


def _best_level(rate: float) -> QualityLevel:
    return next(level for level in QUALITY_LEVELS if rate >= level.rate)
