"""Choosing fewer colours, or ASCII, when the connection is slow.

Dropping frames is not enough on a slow link: the fewer are sent, the more each has to change, until
one frame takes most of a second. Sixteen colours and ASCII take about a third of the bytes.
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
    rate: int  # The bytes a second that this level needs in the smallest window.
    colours: int
    unicode: bool

    def limit(self, capabilities: Capabilities) -> Capabilities:
        if capabilities.colours <= self.colours and self.unicode:
            return capabilities
        colours = min(capabilities.colours, self.colours)
        return capabilities._replace(colours=colours, unicode=capabilities.unicode and self.unicode)


class FrameTiming(NamedTuple):
    size: float  # The frame's bytes, scaled to the smallest window.
    took: float  # The seconds from sending the frame to its answer.
    gap: float  # The seconds from the previous answer to this one.


QUALITY_LEVELS = (
    QualityLevel(10_000, TRUE_COLOUR, True),
    QualityLevel(5_500, 256, True),
    QualityLevel(0, 16, False),
)
HEADROOM = 1.4  # A higher level is chosen only with this many times the rate that it needs.
MIN_TIMED_SIZE = 500  # The time taken by a smaller frame is mostly jitter.
EVIDENCE_FRAMES, EVIDENCE_BYTES = 3, 4_000  # One stall doesn't make a link slow.
INSTANT = 1e-6
FIRST_HOLD = 10.0  # The seconds before a failed level is tried again. The wait doubles each time.


class QualityChooser:
    """A chooser of quality by the fastest recent frame, since a frame can be late but not early."""

    def __init__(self, stated_rate: float | None = None) -> None:
        self.level = QUALITY_LEVELS[0]
        self._stated_rate = stated_rate  # The player's stated rate overrides any measurement.
        self._scale = 1.0
        self._frames: deque[FrameTiming] = deque()
        self._hold = 0.0
        self._judged: tuple[float, float] | None = None
        self._held_until = self._last_answer = self._last_counted = -math.inf

    def set_picture_size(self, width: int, height: int) -> None:
        """Scale the rates to a picture, as scrolling costs more with its width and height."""
        self._scale = max(1.0, (width + height) / sum(SMALLEST_SCREEN))
        if self._stated_rate:
            self.level = _best_level(self._stated_rate / self._scale)

    def record_frame(self, size: int, sent: float, answered: float) -> None:
        """Record a frame's timing. Overlapping frames count once, as one stall delays them all."""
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
        judged, self._judged = self._judged, (round_trip, self._last_counted)
        if self.level is QUALITY_LEVELS[0] and judged == self._judged:
            return  # The best level is kept until there is news, and most frames are too small.
        if self._stated_rate or self._evidence() < EVIDENCE_BYTES / 2:
            return
        proven = max(size / max(took - round_trip, INSTANT) for size, took, _ in self._frames)
        # An answer right after the previous one was delayed by something other than its size.
        possible = max(proven, *(size / max(gap, INSTANT) for size, _, gap in self._frames))
        richer = _best_level(proven / HEADROOM)
        if possible < self.level.rate:
            self.level, self._held_until = _best_level(possible), now + self._hold
        elif richer.rate > self.level.rate and now >= self._held_until:
            # A link that allows bursts looks fast whenever it has been idle.
            self.level, self._hold = richer, max(FIRST_HOLD, 2 * self._hold)

    def _evidence(self) -> float:
        return sum(frame.size for frame in self._frames)


def stated_rate() -> float | None:
    """Return the link's speed in bytes a second, if the player has set it in the environment."""
    if not (text := os.environ.get(LINK_RATE, "").strip()):
        return None
    with suppress(ValueError):
        if float(text) >= 1:
            return float(text) * 1000
    expected = "expected kB a second, 1 or more, such as 8"
    raise TextquestError(f"{LINK_RATE} is {text[:20]!r}; {expected}")


def _best_level(rate: float) -> QualityLevel:
    return next(level for level in QUALITY_LEVELS if rate >= level.rate)
