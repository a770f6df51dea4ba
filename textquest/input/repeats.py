"""Telling a held key from a tapped one, on terminals that send the same bytes for both."""

import math

from textquest.input.events import Input, Key, Phase
from textquest.input.replies import Reply

REPEAT_GAP = 0.08  # Nobody taps one key twice this fast.
SLOWEST_REPEAT = 0.1  # Seconds between the repeats of a key that is known to be held.
FIRST_REPEAT = (0.2, 0.75)  # The soonest and the latest that repeats begin after a press.


class Repeats:
    """Marks repeats by their timing.

    A key's first repeat looks like a second tap, and for Esc that would close a second screen.
    But an Esc is held back anyway, in case it begins a sequence, so one that may be a first repeat
    is judged by whether another follows in that time.
    """

    def __init__(self) -> None:
        self._name, self._time = "", -math.inf  # Of the last key.
        self._esc_in_doubt = False
        self._esc_seems_held = False

    def sift(self, event: Input | Reply | None, came: float) -> list[Input | Reply]:
        """What can be passed on now. None stands for bytes that meant nothing."""
        if not isinstance(event, Key):
            return [*self.settle(), *([] if event is None else [event])]
        gap = came - self._time if event.name == self._name else math.inf
        self._name = event.name if not event.exact or event.name == "esc" else ""
        self._time = came
        if event.name == "esc" and not event.exact:
            return self._esc(gap)
        repeated = not event.exact and gap <= REPEAT_GAP
        return [*self.settle(), event._replace(phase=Phase.REPEAT) if repeated else event]

    def settle(self) -> list[Input | Reply]:
        """No Esc followed the one in doubt, if there is one, so it was a tap."""
        in_doubt, self._esc_in_doubt = self._esc_in_doubt, False
        return [Key("esc")] if in_doubt else []

    def _esc(self, gap: float) -> list[Input | Reply]:
        if gap <= SLOWEST_REPEAT and (self._esc_in_doubt or self._esc_seems_held):
            self._esc_seems_held = True
            return [Key("esc", phase=Phase.REPEAT)] * (len(self.settle()) + 1)
        earlier = self.settle()
        soonest, latest = FIRST_REPEAT
        self._esc_seems_held = soonest <= gap <= latest
        self._esc_in_doubt = gap <= latest
        return earlier if self._esc_in_doubt else [*earlier, Key("esc")]
