"""Held keys for a game seen from above, where a direction is any of eight."""

from collections import deque

from textquest.input.bindings import Action
from textquest.input.events import Key, Phase
from textquest.input.held_keys import HOLD_TICKS, HeldInput, HeldKeyTracker

STOP = "stop"
MOST_WAITING = 3  # Presses that came in one tick are played in turn, up to this many.


class OverheadControls(HeldKeyTracker):
    """Without releases, a direction is held for a few ticks and anything else is a single press."""

    def release_all(self) -> None:
        super().release_all()
        self._presses: deque[tuple[str, Phase]] = deque(maxlen=MOST_WAITING)
        self._stop()

    def feed(self, key: Key) -> None:
        # Alt is held to aim while other keys are pressed. With Ctrl down, the hero only walks.
        if key.exact and not self.keymap.action(key.name):
            bare = key.name.removeprefix("alt+").removeprefix("ctrl+")
            action = self.keymap.action(bare)
            if action and (action.dx or action.dy or key.name.startswith("alt+")):
                key = key._replace(name=bare)
        super().feed(key)

    def sample(self, careful: bool = False) -> HeldInput:
        """If `careful`, no direction outlives its key, even in latch mode."""
        if self._ticks <= 0 and (careful or self.mode != "latch"):
            self._stop()
        self._ticks -= 1
        return self._with_pressed(self._dx, self._dy)

    def next_press(self) -> tuple[str, Phase]:
        """The oldest press or repeat that is not being held, or else no action."""
        return self._presses.popleft() if self._presses else ("", Phase.PRESS)

    def _on_press(self, key: Key, action: Action) -> None:
        steers = action.dx or action.dy
        if steers or action.name == STOP:
            self._stop()
        if self._will_be_released(key) and not action.once:
            self._hold(key, action)
        elif steers:
            self._dx, self._dy, self._ticks = action.dx, action.dy, HOLD_TICKS
        elif key.phase is Phase.PRESS or not (action.once or self._presses):
            self._presses.append((action.name, key.phase))

    def _stop(self) -> None:
        self._dx = self._dy = self._ticks = 0
