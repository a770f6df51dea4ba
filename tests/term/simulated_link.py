"""A link with a rate and a round trip, on a fake clock."""

import random
from collections import deque

from textquest.term.pacing import CURSOR_QUERY, Pacer

FRAME = 600  # Bytes.
TICK = 1 / 30


class Link:
    """Carries `rate` bytes a second, queues the rest without limit, and answers each frame."""

    def __init__(self, rate: float, round_trip: float) -> None:
        self.rate = rate
        self.round_trip = round_trip
        self.answers = True
        self.jitter = 0.0
        self.frame = FRAME
        self._rng = random.Random(0)
        self.now = 0.0
        self.pacer = Pacer(lambda: self.now)
        self.worst_lag = 0.0
        self._busy_until = 0.0
        self._coming: deque[float] = deque()

    def play(self, seconds: float) -> float:
        """Offer a frame each tick, and return how many a second were sent."""
        self.worst_lag, frames = 0.0, 0
        for _ in range(round(seconds / TICK)):
            tick = self.now + TICK
            while self._coming and self._coming[0] <= tick:
                self.now = self._coming.popleft()
                self.pacer.answered()
            self.now = tick
            if self.pacer.wants_ping:
                self.send(len(CURSOR_QUERY))
            if self.pacer.delay() == 0:
                self.send(self.frame)
                frames += 1
        return frames / seconds

    def send(self, size: int) -> None:
        self.pacer.sent(size)
        self._busy_until = max(self._busy_until, self.now) + size / self.rate
        self.worst_lag = max(self.worst_lag, self._busy_until + self.round_trip / 2 - self.now)
        if self.answers:
            due = self._busy_until + self.round_trip + self._rng.uniform(0, self.jitter)
            self._coming.append(max(due, *self._coming, 0))

    def stall(self, seconds: float) -> None:
        self._busy_until = max(self._busy_until, self.now) + seconds
