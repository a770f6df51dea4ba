"""What can be known of a direction key on a terminal that sends no releases.

Such a terminal sends a press, nothing until the repeat delay is over, and then repeats. A second
key silences the first for good. So there are two times when nobody can tell whether a key is down:
before its first repeat, and after it is silenced. Flow mode keeps going at both, and each game
refuses any such guessed step that could hurt.
"""

import math
from enum import Enum, auto

from textquest.core.geometry import Point, clamp
from textquest.core.limits import TICKS_PER_SECOND
from textquest.input.events import Phase
from textquest.input.repeat_timing import RepeatTiming

HOLD_TICKS = 4  # This spans the slowest common key repeat, yet stops the hero within 120 ms.
LONGEST_PAUSE_TICKS = 8  # A longer pause between two steps looks like a stall.
MAX_TAP_STEPS = 3
CORRECTION_TICKS = 24  # A press back this soon after a tap has ended is a single step.
LATE_TICKS = 2  # The first repeat may be this much earlier or later than the usual delay.
PATIENCE_TICKS = 20  # A guess that is refused for this long is dropped.


class KeyState(Enum):
    UP = auto()
    PRESSED = auto()  # Its first repeat is not due yet, so it may be a tap or a hold.
    REPEATING = auto()
    SILENCED = auto()


class GuessedKey:
    """The latest of some direction keys. `tick` must be called at the end of each tick."""

    def __init__(self, fewest_steps: int) -> None:
        """Track keys whose taps make `fewest_steps` or more, spread over the repeat delay."""
        self._fewest_steps = fewest_steps
        self._tapped: Point = (0, 0)  # This is the direction of the last press that was only a tap.
        self._since_tap = CORRECTION_TICKS
        self.release()

    def release(self) -> None:
        self.state, self.dx, self.dy = KeyState.UP, 0, 0
        self.age = self._delay = self._interval = self._refusals = 0
        self._correcting = False
        self.running = False  # The hero was going at full speed, and the key didn't reverse him.

    def press(self, dx: int, dy: int, phase: Phase, timing: RepeatTiming) -> None:
        """Note a press or a repeat."""
        # A player who turns a corner without stopping is almost surely holding the new key.
        self.running = self.at_full_speed and dx * self.dx + dy * self.dy >= 0
        self._correcting = self._since_tap < CORRECTION_TICKS and self._tapped == (-dx, -dy)
        self._since_tap = CORRECTION_TICKS
        self.state = KeyState.REPEATING if phase is Phase.REPEAT else KeyState.PRESSED
        self.dx, self.dy, self.age, self._refusals = dx, dy, 0, 0
        self._delay = math.ceil(timing.delay * TICKS_PER_SECOND / 1000)
        self._interval = math.ceil(timing.interval * TICKS_PER_SECOND / 1000)

    def is_repeat(self, dx: int, dy: int, phase: Phase) -> bool:
        """Return whether a key is a repeat. A first repeat is known only by when it comes."""
        on_time = self.state is KeyState.PRESSED and abs(self.age - self._delay) <= LATE_TICKS
        return phase is Phase.REPEAT or (on_time and (dx, dy) == (self.dx, self.dy))

    def silence(self) -> None:
        """Note that another key was pressed."""
        if self.state is not KeyState.UP:
            self.state = KeyState.SILENCED

    def refuse(self, refused: bool) -> None:
        """Note whether this tick's guessed step was refused."""
        self._refusals = self._refusals + 1 if refused else 0

    @property
    def certain(self) -> bool:
        """Whether the key has only just been heard from, so that a step now is no guess."""
        if self.state is KeyState.REPEATING:
            return self.age <= self._interval
        return self.state is KeyState.PRESSED and not self.age

    @property
    def repeat_is_late(self) -> bool:
        """Whether a repeating key has missed a repeat, so that it has probably been let go."""
        return self.state is KeyState.REPEATING and self.age >= self._interval

    @property
    def at_full_speed(self) -> bool:
        return self.running or self.state in (KeyState.REPEATING, KeyState.SILENCED)

    @property
    def step_is_due(self) -> bool:
        """Whether the hero should move on this tick, if it is safe."""
        if self.state is not KeyState.PRESSED or self.running:
            return self.state is not KeyState.UP
        steps = clamp(
            math.ceil(self._delay / LONGEST_PAUSE_TICKS), self._fewest_steps, MAX_TAP_STEPS
        )
        steps = 1 if self._correcting else steps
        return any(self.age == math.ceil(self._delay * step / steps) for step in range(steps))

    def tick(self) -> None:
        self.age += 1
        self._since_tap += 1
        if self.state is KeyState.SILENCED:
            expired = self._refusals > PATIENCE_TICKS
        elif self.state is KeyState.PRESSED:
            expired = self.age > self._delay + LATE_TICKS
        else:
            expired = self.age >= HOLD_TICKS
        if expired:
            if self.state is KeyState.PRESSED:
                self._tapped, self._since_tap = (self.dx, self.dy), 0
            self.release()
