"""Working out which keys are held in an overhead view, where there are eight directions."""

from collections import deque

from textquest.games.dungeon.rules.world import World
from textquest.input.bindings import Action
from textquest.input.events import PAD_BUTTONS, Key, Phase
from textquest.input.guessed_key import HOLD_TICKS
from textquest.input.held_keys import HeldInput, HeldKeyTracker

STOP = "stop"
CENTRE_OR_FLASK = "centre or flask"  # A pad's Centre uses a flask, unless the hero is aiming.
MAX_QUEUED = 3  # Up to this many presses from one tick are queued and played in turn.


class OverheadControls(HeldKeyTracker):
    """Controls that, without key releases, hold a direction briefly and queue any other press."""

    _ticks: int  # The last direction counts as held for this much longer.

    def release_all(self) -> None:
        super().release_all()
        self._presses: deque[tuple[str, Phase]] = deque(maxlen=MAX_QUEUED)
        self._stop()

    def feed(self, key: Key) -> None:
        # Alt is held to aim while other keys are pressed. With Ctrl down, the hero only walks.
        if key.exact and not self.keymap.action(key.name):
            bare = key.name.removeprefix("alt+").removeprefix("ctrl+")
            action = self.keymap.action(bare)
            if action and (action.dx or action.dy or key.name.startswith("alt+")):
                key = key._replace(name=bare)
        super().feed(key)

    def read(self, world: World) -> HeldInput:
        """Return what is held this tick. Even latch mode doesn't keep the cursor moving."""
        if self._ticks <= 0 and (world.hero.cursor or self.mode != "latch"):
            self._dx = self._dy = 0
        self._ticks -= 1
        return self._with_pressed(self._dx, self._dy)

    def next_press(self) -> tuple[str, Phase]:
        """Remove and return the oldest queued action and its phase. The action is "" if none."""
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
            is_both = action.name == "centre" and key.name in PAD_BUTTONS
            self._presses.append((CENTRE_OR_FLASK if is_both else action.name, key.phase))

    def _stop(self) -> None:
        self._dx = self._dy = self._ticks = 0
