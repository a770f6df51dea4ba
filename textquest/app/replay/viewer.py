"""The screen that plays a replay, with controls for pausing, seeking and speed."""

from bisect import bisect_left, bisect_right

from textquest.app.replay.frames import FrameSource
from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip
from textquest.core.geometry import Rect, clamp
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import clock_time, printable
from textquest.games import load_frontend
from textquest.input.events import Input, Mouse
from textquest.ui import styles
from textquest.ui.decorations import Hints, draw_hints_at, hints_width
from textquest.ui.menu_input import is_click, key_name, menu_action
from textquest.ui.shell import Scene, Shell

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
SEEK_TICKS = 5 * TICKS_PER_SECOND
LEVEL_KEYS = {"[": -1, "]": 1, "page-up": -1, "page-down": 1, "pad:l": -1, "pad:r": 1}
TAKE_OVER_KEYS = ("t", "pad:y")
HELP = """
# Watching a replay
Space, Enter\tPause, or play on.
Left, Right\tBack or forward five seconds. A click on the bar seeks too.
Up, Down\tFaster or slower.
, and .\tBack or forward one step.
[ and ]\tBack or forward one level. Page Up and Page Down do the same.
Home, End\tThe start or the end.
T\tTake over, and play on from this tick. Nothing is saved.
"""


class ReplayViewer(Scene):
    needs_screen = "A replay is a moving picture, so it needs the screen."

    def __init__(self, shell: Shell, source: FrameSource, leave_at_end: bool) -> None:
        super().__init__(shell)
        self._source = source
        self._leave_at_end = leave_at_end
        self._paused = False
        self._speed = SPEEDS.index(1)
        self._fraction = 0.0  # This part of a frame is carried over to the next tick.
        self._bar = Rect(0, 0, 0, 0)

    @property
    def needs_ticks(self) -> bool:
        return not self._paused and (self._leave_at_end or not self._ended)

    @property
    def _ended(self) -> bool:
        return self._source.position == self._source.length

    def tick(self) -> None:
        if self._ended:
            self.shell.pop()
            return
        frames, self._fraction = divmod(self._fraction + SPEEDS[self._speed] / self._source.pace, 1)
        self._skip(int(frames))

    def interrupt(self) -> None:
        self._paused = not self._leave_at_end

    def help(self) -> str:
        return HELP

    def handle(self, event: Input) -> None:
        source, action = self._source, menu_action(event)
        name = key_name(event).lower()
        skips = {
            "left": -SEEK_TICKS // source.pace,
            "right": SEEK_TICKS // source.pace,
            "first": -source.length,
            "last": source.length,
        }
        if isinstance(event, Mouse) and is_click(event) and self._bar.contains(event.x, event.y):
            source.seek((event.x - self._bar.x) * source.length // max(self._bar.width - 1, 1))
        elif name in (",", "."):
            self._paused = True
            self._skip(1 if name == "." else -1)
        elif name in LEVEL_KEYS:
            self._seek_level(LEVEL_KEYS[name])
        elif name in TAKE_OVER_KEYS:
            self._take_over()
        elif action == "back":
            self.shell.pop()
        elif action == "confirm" and self._ended:
            self._paused = False
            source.seek(0)
        elif action == "confirm":
            self._paused = not self._paused
        elif action in ("up", "down"):
            self._speed = clamp(self._speed + (1 if action == "up" else -1), 0, len(SPEEDS) - 1)
        elif action in skips:
            self._skip(skips[action])

    def draw(self, canvas: Canvas) -> None:
        source, y = self._source, canvas.height - 1
        source.draw(canvas, self.shell.appearance)
        now, end = (clock_time(frame * source.pace) for frame in (source.position, source.length))
        caption = clip(f"{now}/{end}  {printable(source.caption())}", canvas.width - 2)
        canvas.text(0, y - 1, f" {caption} ", styles.BAR_TEXT)
        canvas.fill(Rect(0, y, canvas.width, 1), styles.BAR)
        x = canvas.text(1, y, f"{self._status_label():<7}", styles.BAR_KEY)
        x += 1
        hints = [(canvas.key_names.get(keys, keys), meaning) for keys, meaning in self._hints()]
        self._bar = Rect(x, y, canvas.width - x - hints_width(hints, gap=2) - 3, 1)
        done = self._bar.width * source.position // max(source.length, 1)
        canvas.text(x, y, "·" * self._bar.width, styles.BAR_TEXT)
        canvas.text(x, y, "━" * done, styles.BAR_KEY)
        draw_hints_at(canvas, self._bar.right + 2, hints, gap=2)

    def _hints(self) -> Hints:
        # The three verbs have the same length, so that the progress bar keeps its size.
        verb = "again" if self._ended else "play " if self._paused else "pause"
        arrows = "←→" if self.shell.appearance.unicode else "Arrows"
        pause = "Enter" if self.shell.on_pad else "Space"
        return [
            (pause, verb),
            (arrows, "seek"),
            ("Y" if self.shell.on_pad else "T", "take over"),
            ("Esc", "leave"),
            ("?", "help"),
        ]

    def _status_label(self) -> str:
        return "End" if self._ended else "Paused" if self._paused else f"×{SPEEDS[self._speed]:g}"

    def _seek_level(self, way: int) -> None:
        """Go to the next level's start, or back to a start that is over a second ago."""
        source, starts = self._source, self._source.level_starts
        if way > 0:
            source.seek([*starts, source.length][bisect_right(starts, source.position)])
        else:
            earlier = source.position - TICKS_PER_SECOND // source.pace
            source.seek(starts[max(bisect_left(starts, earlier) - 1, 0)])

    def _take_over(self) -> None:
        if not (game := self._source.game_to_take_over()):
            self.shell.notify("This replay can only be watched")
        elif game.status != "playing":
            self.shell.notify("This level is over; seek back first")
        else:
            self._paused = True
            load_frontend(game).open_practice(self.shell, game, None)
            self.shell.notify(f"You are playing, from tick {game.tick}")

    def _skip(self, frames: int) -> None:
        self._source.seek(clamp(self._source.position + frames, 0, self._source.length))
