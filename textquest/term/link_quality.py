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


class Diet(NamedTuple):
    rate: int  # Bytes a second that it needs, in the smallest window.
    colours: int
    unicode: bool

    def allows(self, able: Capabilities) -> Capabilities:
        if able.colours <= self.colours and self.unicode:
            return able
        colours, unicode = min(able.colours, self.colours), able.unicode and self.unicode
        return able._replace(colours=colours, unicode=unicode)


class Timing(NamedTuple):
    size: float  # Scaled to the smallest window.
    took: float  # Seconds until its answer,
    gap: float  # and from the answer before.


DIETS = (Diet(10_000, TRUE_COLOUR, True), Diet(5_500, 256, True), Diet(0, 16, False))
HEADROOM = 1.4  # A richer picture is taken up only with this many times the rate that it needs.
TELLING_SIZE = 500  # The time taken by a smaller frame is mostly jitter.
EVIDENCE_FRAMES, EVIDENCE_BYTES = 3, 4_000  # One stall doesn't make a link slow.
INSTANT = 1e-6
FIRST_HOLD = 10.0  # Seconds to stay plain after a richer picture has failed. It doubles each time.


class Thrift:
    """Judges the link by its best recent frame, since a frame can be late but never early."""

    def __init__(self, stated_rate: float | None = None) -> None:
        """A rate that the player has stated is believed over any that is measured."""
        self.diet = DIETS[0]
        self._stated_rate = stated_rate
        self._scale = 1.0
        self._frames: deque[Timing] = deque()
        self._hold = 0.0
        self._held_until = self._last_answer = self._last_counted = -math.inf

    def fit(self, width: int, height: int) -> None:
        """What scrolls into view, and so the size of a frame, goes with the picture's edges."""
        self._scale = max(1.0, (width + height) / sum(SMALLEST_SCREEN))
        if self._stated_rate:
            self.diet = _richest(self._stated_rate / self._scale)

    def note(self, size: int, sent: float, answered: float) -> None:
        """Frames that were on their way together count once, as one stall would hold them all."""
        frames, earlier, self._last_answer = self._frames, self._last_answer, answered
        if size >= TELLING_SIZE * self._scale and sent >= self._last_counted:
            self._last_counted = answered
            frames.append(Timing(size / self._scale, answered - sent, answered - earlier))
            while (
                len(frames) > EVIDENCE_FRAMES
                and self._evidence() >= EVIDENCE_BYTES + frames[0].size
            ):
                frames.popleft()

    def judge(self, round_trip: float, now: float) -> None:
        if self._stated_rate or self._evidence() < EVIDENCE_BYTES / 2:
            return
        proven = max(size / max(took - round_trip, INSTANT) for size, took, _ in self._frames)
        # An answer on the heels of the one before was held up by something other than its size.
        possible = max(proven, *(size / max(gap, INSTANT) for size, _, gap in self._frames))
        richer = _richest(proven / HEADROOM)
        if possible < self.diet.rate:
            self.diet, self._held_until = _richest(possible), now + self._hold
        elif richer.rate > self.diet.rate and now >= self._held_until:
            # A link that allows bursts looks fast whenever it has rested.
            self.diet, self._hold = richer, max(FIRST_HOLD, 2 * self._hold)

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


def _richest(rate: float) -> Diet:
    return next(diet for diet in DIETS if rate >= diet.rate)
