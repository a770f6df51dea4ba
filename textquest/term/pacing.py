"""Deciding when the link can take another frame, so that a slow link drops frames, not queues them.

A successful write proves nothing, because SSH buffers megabytes. So each frame ends with a cursor
query, whose answer shows that the terminal has drawn the frame. Only a few frames may be
unanswered. The answers' timing gives the link's speed, so that no frame is drawn just to be queued.
"""

import math
from collections import deque
from collections.abc import Callable

from textquest.core.limits import TICKS_PER_SECOND
from textquest.term.link_quality import QualityChooser

CURSOR_QUERY = b"\x1b[6n"  # This asks where the cursor is.
NARROWEST_WINDOW, WIDEST_WINDOW = 4, 40  # How many frames may be unanswered.
QUEUED = 0.05  # An answer this many seconds slower than the quickest was held up in a queue.
HEAD_START = 0.02  # A frame is sent this long before the link should be clear for it.
ANSWER_TIMEOUT = 2.0  # After these seconds without an answer, none is expected.
SLOWEST_RATE = 4_000  # Timeouts begin once a frame would have arrived at these bytes a second.
STALL_TIMEOUT = 1.0  # After these seconds without an answer, the player's link has stalled.
FALLBACK_RATE = 16_000  # A terminal that doesn't answer is sent this many bytes a second.
FALLBACK_BURST = 0.5  # Such a terminal may be sent this many seconds' worth at once.
FALLBACK_PAUSE = 2.0  # At the fallback rate, no frame delays the next by more seconds than this.
MOST_UNANSWERED = 4096
LARGE_FRAME = 2_000
SSH_OVERHEAD = 80  # SSH adds this many bytes to a frame.
STATED_SHARE = 0.75  # Only this share of a stated rate is used, as tmux and screen add bytes.
SMOOTHING = 0.85  # The weight of all earlier frames against the latest, in judging the speed.


class Pacer:
    def __init__(self, clock: Callable[[], float], stated_rate: float | None = None) -> None:
        self.stated_rate = stated_rate  # It is never exceeded, however soon the answers come.
        self.quality = QualityChooser(stated_rate)
        self.window = NARROWEST_WINDOW
        self.answering = False
        self.round_trip: float | None = None  # The quickest timed round trip, in seconds.
        self._clock = clock
        self._unanswered: deque[tuple[float, int]] = deque(maxlen=MOST_UNANSWERED)  # Time, size.
        self._quickest = math.inf  # The quickest round trip, timed or not, bounds the latency.
        self._pinging = self._latency_known = False  # A ping is a bare query on an idle link.
        self._carried, self._carrying_time = 1.0, 0.0  # Recent bytes, and the seconds they took.
        self._count_in_doubt = False  # After a silence, the answers due may be late, or lost.
        self._last_answer = -math.inf
        self._fallback_until = -math.inf  # When all output will have arrived at the fallback rate.
        self._stated_until = -math.inf  # When all output will have arrived at the stated rate.

    @property
    def unanswered(self) -> int:
        return len(self._unanswered)

    @property
    def stalled(self) -> bool:
        """Return whether a terminal that was answering queries has stopped."""
        return (
            self.answering
            and bool(self._unanswered)
            and self._clock() > self._answer_due_at() + STALL_TIMEOUT
        )

    @property
    def wants_ping(self) -> bool:
        """Return whether `CURSOR_QUERY` should now be sent alone, to measure the round trip."""
        return self.answering and not self._unanswered and self._latency_in_doubt()

    def delay(self) -> float:
        """Return the most seconds that the next frame must wait. An answer may shorten the wait."""
        now = self._clock()
        return max(self._stated_until - now, self._measured_delay(now))

    def _measured_delay(self, now: float) -> float:
        if self.answering and self._unanswered:
            overdue = self._answer_due_at() + ANSWER_TIMEOUT
            if now < overdue:
                full = self._latency_in_doubt() or self.unanswered >= self.window
                until = overdue if full else min(overdue, self._link_free_at() - HEAD_START)
                return max(0.0, until - now)
            if self._count_in_doubt:
                self.forget()
            self.answering = False
        return 0.0 if self.answering else max(0.0, self._fallback_until - FALLBACK_BURST - now)

    def sent(self, size: int) -> None:
        """Record that `size` bytes were sent, ending in `CURSOR_QUERY`."""
        now = self._clock()
        self._pinging = self.wants_ping and size == len(CURSOR_QUERY)
        self._unanswered.append((now, size))
        if self.stated_rate:
            takes = (size + SSH_OVERHEAD) / (STATED_SHARE * self.stated_rate)
            self._stated_until = max(self._stated_until, now) + takes
        if not self.answering:
            through = max(self._fallback_until, now) + size / FALLBACK_RATE
            self._fallback_until = min(through, now + FALLBACK_BURST + FALLBACK_PAUSE)

    def answered(self, timed: bool = True) -> None:
        """Record an answer. `timed` is false if it may have lain unread while the game was busy."""
        self._count_in_doubt |= not self.answering
        self.answering = True
        earlier, self._last_answer = self._last_answer, self._clock()
        if not self._unanswered:
            # The count was wrong, so earlier answers were timed against the wrong frames.
            self.round_trip, self._quickest = None, math.inf
            return
        sent, size = self._unanswered.popleft()
        took = self._last_answer - sent
        # A large frame that was hardly slower than an earlier one shows that size costs little.
        quick = math.isfinite(self._quickest) and took - self._quickest < size / FALLBACK_RATE
        self._latency_known |= timed and quick and size >= LARGE_FRAME
        self._quickest = min(self._quickest, took)
        if not self._unanswered:
            self._count_in_doubt = False
        if timed:
            self.round_trip = took if self.round_trip is None else min(self.round_trip, took)
            self._latency_known |= self._pinging
            self._adjust_window(took, self.round_trip)
            # A frame had the link from when it was sent, or from when the one before was through.
            self._update_speed(size, began=max(earlier, sent + self._quickest))
            self.quality.record_frame(size, sent, self._last_answer)
            self.quality.update_level(self._quickest, self._last_answer)

    def forget(self) -> None:
        """Treat all outstanding answers as lost, and pace by `FALLBACK_RATE` until one comes."""
        self._unanswered.clear()
        self.answering = False
        self.window = NARROWEST_WINDOW

    def _answer_due_at(self) -> float:
        """Return when the oldest unanswered frame would have crossed the slowest supported link."""
        sent, size = self._unanswered[0]
        return max(sent, self._last_answer) + size / SLOWEST_RATE

    def _link_free_at(self) -> float:
        """Return when the link should have taken in everything sent so far."""
        clear, per_byte = self._last_answer - self._quickest, self._seconds_per_byte()
        for sent, size in self._unanswered:
            clear = max(clear, sent) + (size + SSH_OVERHEAD) * per_byte
        return clear

    def _seconds_per_byte(self) -> float:
        return self._carrying_time / self._carried

    def _latency_in_doubt(self) -> bool:
        """Return whether the link is so slow that any answer may be mostly transfer time."""
        return not self._latency_known and self._seconds_per_byte() > 1 / FALLBACK_RATE

    def _update_speed(self, size: int, began: float) -> None:
        self._carried = self._carried * SMOOTHING + size + SSH_OVERHEAD
        self._carrying_time = self._carrying_time * SMOOTHING + self._last_answer - began

    def _adjust_window(self, took: float, round_trip: float) -> None:
        """Allow more unanswered frames while nothing queues, up to one round trip's worth."""
        enough = min(math.ceil(round_trip * TICKS_PER_SECOND) + 2, WIDEST_WINDOW)
        prompt = took < round_trip + QUEUED
        self.window = max(NARROWEST_WINDOW, min(self.window + (1 if prompt else -1), enough))
        if prompt:  # After a lost answer, this one would have been timed from an older frame.
            self._count_in_doubt = False
