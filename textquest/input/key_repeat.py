"""Telling a held key from a tapped one, on terminals that send the same bytes for both."""

import math
from functools import lru_cache

from textquest.input.events import Input, Key, Phase
from textquest.input.repeat_timing import REPEAT_GAP, RepeatTiming
from textquest.input.terminal_replies import Reply

LATEST_FIRST_REPEAT = 0.75  # Repeats begin within this many seconds of a press.
EARLIEST_FIRST_REPEAT = 0.7  # A link may shorten the measured repeat delay to this share of it.
INTERVAL_ERROR = 0.01  # Repeats may be this many seconds further apart than was measured.
SCREEN_KEYS = ("esc", "enter")  # Each press of one of these opens or closes a screen.


class RepeatDetector:
    """A filter that marks key presses as repeats, going by their timing.

    A key's first repeat looks like a second tap, which would open a second screen or spend a second
    bomb. So such a press is held back, undecided, until it is clear whether another repeat follows.
    Once the keyboard has been measured, a press that comes too soon to be a repeat passes at once.
    """

    def __init__(self) -> None:
        self.single_shot_key = ""  # Like `SCREEN_KEYS`, this key's last press must not repeat.
        self.timing: RepeatTiming | None = None
        self._name, self._time = "", -math.inf  # The last key's name and time of arrival.
        self._undecided: Key | None = None
        self._repeating = False

    @property
    def deadline(self) -> float | None:
        """Return the time at which the undecided press counts as a tap, or else None."""
        return self._time + REPEAT_GAP if self._undecided else None

    def filter(self, event: Input | Reply | None, arrived: float) -> list[Input | Reply]:
        """Return the events that can be passed on now. An `event` of None is meaningless bytes."""
        if event is None or isinstance(event, Reply):
            return [] if event is None else [event]
        if not isinstance(event, Key):
            return [*self.flush(), event]
        gap = arrived - self._time if event.name == self._name and not event.exact else math.inf
        single_shot = event.name in (*SCREEN_KEYS, self.single_shot_key)
        if single_shot and self._is_quick_tap(gap):
            gap = math.inf
        # Two quick presses and no more are two taps, since that is how people go through screens.
        self._repeating = gap <= REPEAT_GAP and (
            not single_shot or self._undecided is not None or self._repeating
        )
        earlier = self.flush()
        # A key with exact repeats can open a menu, where the terminal no longer marks them.
        self._name = event.name if event.phase is not Phase.RELEASE else ""
        self._time = arrived
        if self._repeating:
            return [_as_repeat(event)] * (len(earlier) + 1)
        if single_shot and gap <= LATEST_FIRST_REPEAT:
            self._undecided = event
            return earlier
        return [*earlier, event]

    def flush(self) -> list[Input | Reply]:
        """Return the undecided press, if there is one, as a tap."""
        undecided, self._undecided = self._undecided, None
        return [undecided] if undecided else []

    def _is_quick_tap(self, gap: float) -> bool:
        """Return whether a press is too soon for a first repeat, and too late for a later one."""
        if not self.timing or self._repeating or self._undecided:
            return False
        delay, interval = (ms / 1000 for ms in self.timing)
        return interval + INTERVAL_ERROR < gap < delay * EARLIEST_FIRST_REPEAT


@lru_cache(maxsize=16)
def _as_repeat(key: Key) -> Key:
    return key._replace(phase=Phase.REPEAT)
