"""Which keys are down, where a device says so. Each kind of game has its own guess elsewhere."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from textquest.input.bindings import Action, Keymap
from textquest.input.events import PAD_BUTTONS, Key, Phase

KEY_MODES = ("auto", "hold", "latch")  # Auto is exact once a release has been seen, and else hold.
HOLD_TICKS = 4  # Bridges the slowest common repeat rate, and stops the hero within 120 ms.


class HeldInput(NamedTuple):
    dx: int
    dy: int
    actions: frozenset[str]


class HeldKeyTracker(ABC):
    """Feed it keys as they come, and sample it once a tick."""

    def __init__(self, keymap: Keymap, mode: str = "auto", releases_seen: bool = False) -> None:
        self.keymap = keymap
        self.mode = mode
        self._releases_seen = releases_seen
        self.release_all()

    @property
    def exact(self) -> bool:
        return self.mode == "auto" and self._releases_seen

    def release_all(self) -> None:
        self._down: dict[str, Action] = {}  # By key, oldest first: those that will be released.
        self._just_pressed: list[
            Action
        ] = []  # Pressed since the last tick, so held for at least one.

    def feed(self, key: Key) -> None:
        if key.phase is Phase.RELEASE:
            self._release(key)
        elif action := self.keymap.action(key.name):
            self._on_press(key, action)

    @abstractmethod
    def _on_press(self, key: Key, action: Action) -> None:
        """A bound key is pressed, or repeats."""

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
        """What is truly down, over a guessed direction. On each axis the latest key wins."""
        pressed = [*self._down.values(), *self._just_pressed]
        for action in pressed:
            dx, dy = action.dx or dx, action.dy or dy
        self._just_pressed.clear()
        return HeldInput(dx, dy, frozenset(action.name for action in pressed))
