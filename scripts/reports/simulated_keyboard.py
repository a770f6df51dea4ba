"""A physical keyboard and its terminal, which feed a game's controls through the real decoder."""

from typing import NamedTuple

from textquest.core.limits import TICKS_PER_SECOND
from textquest.input.decoder import Decoder
from textquest.input.events import Key, Phase
from textquest.input.held_keys import HeldKeyTracker
from textquest.input.repeat_timing import RepeatMeter

ARROWS = {"up": "A", "down": "B", "right": "C", "left": "D"}
CHARACTERS = {"space": " ", "tab": "\t", "backspace": "\x7f"}
PRESS, REPEAT, RELEASE = 1, 2, 3  # These are the phases as kitty's protocol numbers them.


class KeyboardKind(NamedTuple):
    delay: int  # Both times are in milliseconds.
    interval: int
    releases: bool = False


class SimulatedKeyboard:
    """Keys that are pressed and released. As on a real keyboard, only the last pressed repeats."""

    def __init__(self, controls: HeldKeyTracker, kind: KeyboardKind) -> None:
        self.controls, self.kind = controls, kind
        self.down: set[str] = set()
        self.repeating = ""  # This key is down, and no other has been pressed since.
        self._decoder, self._meter = Decoder(), RepeatMeter()
        self._now = self._first_repeat = self._next_repeat = 0.0

    def calibrate(self) -> None:
        """Hold a key for a while and let go, as a player does in the try-out."""
        self.press("right")
        for _ in range(2 * TICKS_PER_SECOND):
            self.tick()
        self.release("right")
        for _ in range(TICKS_PER_SECOND):
            self.tick()
        self.controls.release_all()

    def press(self, key: str) -> None:
        """Press a key such as `x`, `left` or `shift+left`, letting go first if it is down."""
        self.release(key)
        self.down.add(key)
        self.repeating = key
        self._first_repeat = self._next_repeat = self._now + self.kind.delay / 1000
        self._report(key, PRESS, self._now)

    def release(self, key: str) -> None:
        if key in self.down:
            self.down.remove(key)
            self.repeating = "" if key == self.repeating else self.repeating
            self._report(key, RELEASE, self._now)

    def tap(self, key: str) -> None:
        self.press(key)
        self.release(key)

    def is_repeating(self, key: str) -> bool:
        """Return whether a key has been held long enough to repeat, and still does."""
        return key == self.repeating and self._now >= self._first_repeat

    def tick(self) -> None:
        """Let one tick of time pass, and send the repeats that fall in it."""
        self._now += 1 / TICKS_PER_SECOND
        while self.repeating and self._next_repeat <= self._now:
            self._report(self.repeating, REPEAT, self._next_repeat)
            self._next_repeat += self.kind.interval / 1000
        self.send(b"")

    def send(self, data: bytes, at: float | None = None) -> None:
        now = self._now if at is None else at
        for key in (*self._decoder.flush(now), *self._decoder.feed(data, now)):
            if isinstance(key, Key):
                self.controls.timing = self._meter.feed(key, now) or self.controls.timing
                self.controls.feed(key)
                if key.phase is Phase.PRESS:
                    once = self.controls.keymap.acts_once(key.name)
                    name = key.name if once else ""
                    self._decoder.set_single_shot_key(name, self.controls.timing)

    def _report(self, key: str, phase: int, at: float) -> None:
        name = key.removeprefix("shift+")
        modifiers, character = 1 + (name != key), CHARACTERS.get(name, name)
        if self.kind.releases:
            code, final = (1, ARROWS[name]) if name in ARROWS else (ord(character), "u")
            self.send(f"\x1b[{code};{modifiers}:{phase}{final}".encode(), at)
        elif phase != RELEASE and name in ARROWS:
            self.send(f"\x1b[{'1;2' * (name != key)}{ARROWS[name]}".encode(), at)
        elif phase != RELEASE:
            self.send(character.encode(), at)
