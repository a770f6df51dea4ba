"""Tracking which keys are down. Each game's controls guess for keys that send no release."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from textquest.input.bindings import Action, Keymap
from textquest.input.events import PAD_BUTTONS, Key, Phase
from textquest.input.repeat_timing import RepeatTiming

FLOW_MODES = ("auto", "flow")  # Auto acts as flow until a key release is seen.
KEY_MODES = (*FLOW_MODES, "hold", "latch")


class HeldInput(NamedTuple):
    dx: int
    dy: int
    actions: frozenset[str]


class HeldKeyTracker(ABC):
    """The base of a game's controls, which are fed keys as they come and sampled once a tick."""

    def __init__(self, keymap: Keymap, mode: str = "auto", releases_seen: bool = False) -> None:
        self.keymap = keymap
        self.mode = mode
        self.timing = RepeatTiming()  # The owner keeps this up to date, in the game's own time.
        self._releases_seen = releases_seen
        self.release_all()

    @property
    def exact(self) -> bool:
        return self.mode == "auto" and self._releases_seen

    def release_all(self) -> None:
        self._down: dict[str, Action] = {}  # The keys that await a release, oldest first.
        self._just_pressed: list[Action] = []  # Each of these counts as held for at least one tick.

    def feed(self, key: Key) -> None:
        if key.phase is Phase.RELEASE:
            self._release(key)
        elif action := self.keymap.action(key.name):
            self._on_press(key, action)

    @abstractmethod
    def _on_press(self, key: Key, action: Action) -> None:
        """Handle a press or a repeat of a bound key."""

    @abstractmethod
    def _stop(self) -> None:
        """Forget any direction that was guessed."""

    def _will_be_released(self, key: Key) -> bool:
        return self.exact or key.name in PAD_BUTTONS

    def _hold(self, key: Key, action: Action) -> None:
        if key.name not in self._down:
            self._down[key.name] = action
            self._just_pressed.append(action)

    def _release(self, key: Key) -> None:
        if key.name not in PAD_BUTTONS and not self._releases_seen:
            self._releases_seen = True
            if self.exact:
                self._stop()
        self._down.pop(key.name, None)

    def _with_pressed(self, dx: int, dy: int) -> HeldInput:
        """Return the held keys, which override a guessed direction. The latest key wins an axis."""
        pressed = [*self._down.values(), *self._just_pressed]
        for action in pressed:
            dx, dy = action.dx or dx, action.dy or dy
        self._just_pressed.clear()
        return HeldInput(dx, dy, frozenset(action.name for action in pressed))
