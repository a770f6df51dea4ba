"""The try-out of held keys, which comes before a first play on a terminal with no key releases."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import wrap
from textquest.core.geometry import Rect
from textquest.core.limits import TICKS_PER_SECOND
from textquest.input.events import Input, Key, Phase
from textquest.kit import G
from textquest.play.realtime_scene import RealTimeScene
from textquest.ui import styles
from textquest.ui.decorations import draw_hints, draw_panel
from textquest.ui.hud import fill_in_keys
from textquest.ui.menu import Item, cycled
from textquest.ui.results_screen import MenuAfterPlay
from textquest.ui.settings_screen import MODE_NOTES
from textquest.ui.shell import Scene, Shell

SECONDS = 10
ADVICE_ROWS = 3
# Flow is stored as auto, so that the same player gets true releases on a terminal that has them.
MODES = {"auto": "Flow", "hold": "Hold", "latch": "Latch"}
ADVICE = {
    "auto": "Hold {right} to move, and let go to stop. Press {act} to {verb}. If you {verb} while "
    "moving, you keep moving until you press {stop} or {left}. Shift and an arrow is one step.",
    "hold": "Tap {right} for one step. Hold it, and you keep going after a pause, "
    "until you let go or press something else. Press {act} to {verb}.",
    "latch": "Tap {right} once, and you keep going. {left} turns you round, and {stop} stops you. "
    "Press {act} to {verb}.",
}


class TryOutScene(Scene, Generic[G]):
    """A harmless level under a panel of advice. The main loop measures the keys meanwhile."""

    real_time = True

    def __init__(
        self, shell: Shell, play: RealTimeScene[G], stop_action: str, main_action: str
    ) -> None:
        """Show `play`, which is not put on the stack. The advice names both actions' keys."""
        super().__init__(shell)
        self._play, self._stop_action, self._main_action = play, stop_action, main_action
        self._ticks_left: int | None = None  # The countdown starts at the first key.

    @property
    def needs_ticks(self) -> bool:
        return True

    @property
    def mode(self) -> str:
        return self.shell.settings.keys if self.shell.settings.keys in MODES else "auto"

    def tick(self) -> None:
        self._play.tick()
        if self._ticks_left is not None:
            self._ticks_left -= 1
            if self._ticks_left <= 0:
                self.shell.push(ModeChoice(self.shell, self.mode, self.finish))

    def on_uncovered(self) -> None:
        self._ticks_left = None
        self._play.on_uncovered()

    def interrupt(self) -> None:
        self.on_uncovered()

    def acts_once(self, key: Key) -> bool:
        return key.name in ("enter", "esc", "tab") or self._play.acts_once(key)

    def help(self) -> str | None:
        return self._play.help()

    def handle(self, event: Input) -> None:
        if not isinstance(event, Key):
            return
        action = self._play.view.keymap.action(event.name)
        if event.name in ("enter", "esc", "tab", "pad:start"):
            if event.phase is Phase.PRESS and event.name == "tab":
                self._next_mode()
            elif event.phase is Phase.PRESS:
                self.finish()
        elif not (action and action.once) or action.name == self._stop_action:  # No menu opens.
            if self._ticks_left is None:
                self._ticks_left = SECONDS * TICKS_PER_SECOND
            self._play.handle(event)

    def finish(self) -> None:
        self.shell.change_settings(try_out="off")
        self.shell.leave(self)

    def draw(self, canvas: Canvas) -> None:
        self.draw_behind(canvas)
        title = f"Try out the keys: {MODES[self.mode]} mode"
        inside = draw_panel(canvas, Rect(0, 1, canvas.width, ADVICE_ROWS + 3), title)
        advice = ADVICE[self.mode].replace("{stop}", f"{{{self._stop_action}}}")
        advice = advice.replace("{act}", "{{verb}}").replace("{verb}", self._main_action)
        advice = fill_in_keys(advice, self._play.view.keymap, self.shell.appearance.unicode)
        for y, line in enumerate(wrap(advice, inside.width)[:ADVICE_ROWS], inside.y):
            canvas.text(inside.x, y, line, styles.TEXT)
        y, ticks = inside.bottom - 1, self._ticks_left
        seconds = SECONDS if ticks is None else math.ceil(ticks / TICKS_PER_SECOND)
        clock = f"{seconds} s" + (" from your first key" if ticks is None else " left")
        canvas.text(inside.x, y, _describe_timing(self.shell), styles.VALUE)
        canvas.text(inside.right - len(clock), y, clock, styles.TITLE)
        draw_hints(canvas, [("Tab", "try another mode"), ("Enter", "skip, and play")])

    def draw_behind(self, canvas: Canvas) -> None:
        self._play.draw(canvas)

    def _next_mode(self) -> None:
        self.shell.change_settings(keys=cycled(MODES, self.mode))
        self.on_uncovered()


class ModeChoice(MenuAfterPlay):
    """The question that ends the try-out."""

    title = "How should held keys work?"
    width = 60
    back_hint = "play"

    def __init__(self, shell: Shell, mode: str, finish: Callable[[], None]) -> None:
        super().__init__(shell)
        self._finish = finish
        self.menu.index = list(MODES).index(mode)

    def text(self) -> str:
        timing = _describe_timing(self.shell) if self.shell.measured_timing else ""
        reason = "Most terminals don't say when a key is let go, so the games must work it out."
        return f"{reason} You can change this in Settings.\n\n{timing}".strip()

    def items(self) -> Sequence[Item]:
        modes = [
            Item(label, partial(self._choose, mode), note=MODE_NOTES[label.lower()])
            for mode, label in MODES.items()
        ]
        again = Item("Try again", self.shell.pop, note="Tab changes the mode as you go.")
        return [modes[0]._replace(value="recommended"), *modes[1:], again]

    def back(self) -> None:
        self._finish()

    def _choose(self, mode: str) -> None:
        self.shell.change_settings(keys=mode)
        self._finish()


def _describe_timing(shell: Shell) -> str:
    if not (timing := shell.measured_timing):
        return "Hold a key for a second, to time your keyboard."
    return f"Your keys repeat after {timing.delay} ms, every {timing.interval} ms."
