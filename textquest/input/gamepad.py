"""Turning a pad's buttons and sticks into key events, and sending those as escape sequences.

A button is `CSI = number ; phase g`, numbered from 1 in the order of `PAD_BUTTONS`, with 1 for a
press, 2 for a repeat and 3 for a release. Number 0 is the pad being plugged in or unplugged.
"""

import re

from textquest.input.events import PAD_BUTTONS, Key, PadPlugged, Phase

PUSHED, LET_GO = 0.5, 0.35  # These are shares of a stick's travel. Their gap prevents jitter.
# An axis must also be this share of the other, so that a push within 30° of straight is straight.
SLANT, SLANT_KEPT = 0.58, 0.45
FIRST_REPEAT, NEXT_REPEAT = 0.35, 0.08  # These are in seconds.
DIRECTIONS = PAD_BUTTONS[:4]
PHASES = (Phase.PRESS, Phase.REPEAT, Phase.RELEASE)
SEQUENCE = re.compile(r"\[=(\d\d?);([123])g")


def encode(event: Key | PadPlugged) -> str:
    if isinstance(event, PadPlugged):
        return f"\x1b[=0;{1 if event.present else 3}g"
    return f"\x1b[={PAD_BUTTONS.index(event.name) + 1};{PHASES.index(event.phase) + 1}g"


def decode(sequence: str) -> Key | PadPlugged | None:
    """Return the pad event for an escape sequence, given without its Esc, or else None."""
    found = SEQUENCE.fullmatch(sequence)
    if not found or int(found[1]) > len(PAD_BUTTONS):
        return None
    number, phase = int(found[1]), PHASES[int(found[2]) - 1]
    if not number:
        return PadPlugged(present=phase is not Phase.RELEASE)
    return _key(PAD_BUTTONS[number - 1], phase)


class PadState:
    """The current positions of one pad's buttons, stick and triggers."""

    def __init__(self) -> None:
        self.buttons: set[str] = set()
        self._axes = dict.fromkeys(("x", "y", "l", "r"), 0.0)
        self._pushed: set[str] = set()

    @property
    def held(self) -> set[str]:
        return self.buttons | self._pushed

    def move(self, axis: str, share: float) -> None:
        """Set an axis: the stick's `x` or `y` (-1 to 1), or a trigger's `l` or `r` (0 to 1)."""
        self._axes[axis] = share
        x, y, left_trigger, right_trigger = self._axes.values()
        pushes = {
            "pad:left": (-x, y),
            "pad:right": (x, y),
            "pad:up": (-y, x),
            "pad:down": (y, x),
            "pad:l": (left_trigger, 0.0),
            "pad:r": (right_trigger, 0.0),
        }
        self._pushed = {name for name, push in pushes.items() if self._is_pushed(name, *push)}

    def _is_pushed(self, name: str, along: float, across: float) -> bool:
        least, slant = (LET_GO, SLANT_KEPT) if name in self._pushed else (PUSHED, SLANT)
        return along > least and along > slant * abs(across)


class PressTracker:
    """A converter from successive sets of held buttons to presses, repeats and releases."""

    def __init__(self) -> None:
        self._held: set[str] = set()
        self._next_repeat = 0.0

    def update(self, held: set[str], now: float) -> list[Key]:
        before, self._held = self._held, held
        keys = [_key(name, Phase.RELEASE) for name in sorted(before - held)]
        keys += [_key(name, Phase.PRESS) for name in sorted(held - before)]
        if (held - before).intersection(DIRECTIONS):
            self._next_repeat = now + FIRST_REPEAT
        elif now >= self._next_repeat:
            self._next_repeat = now + NEXT_REPEAT
            keys += [_key(name, Phase.REPEAT) for name in DIRECTIONS if name in held]
        return keys


def _key(name: str, phase: Phase) -> Key:
    return Key(name, phase=phase, exact=True)
