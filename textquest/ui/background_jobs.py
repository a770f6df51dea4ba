"""Running a long task on its own thread, with a progress box, so that the screen never freezes."""

import inspect
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, wait
from types import FrameType
from typing import Generic, TypeVar

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip
from textquest.core.geometry import Rect
from textquest.ui import styles
from textquest.ui.buttons import Button
from textquest.ui.dialog import showing_errors
from textquest.ui.popup import PopupBox
from textquest.ui.shell import Shell

T = TypeVar("T")
ReportProgress = Callable[[float, str], None]  # It takes the fraction done and a message.
CPU_SLICE = 0.1  # A job asks whether it must wait each time it has used this many CPU seconds.
# On a level of more cells than this, one move of a bot can take a minute, so its calls are traced.
# Tracing makes the work about three times slower, so smaller levels go without.
LARGE_LEVEL = 50_000
CALLS_BETWEEN_CHECKS = 2000  # Reading the CPU clock at every call would cost more than the work.
WAITING = "Waiting for this server's other bots"


class Job(Future[T]):
    """The future of a task that runs on its own thread, reports progress and can be stopped.

    The thread is a daemon. An executor's threads would make the program's exit wait for the task.
    """

    def __init__(
        self,
        task: Callable[[ReportProgress], T],
        delay: Callable[[float], float] = lambda used: 0,
        cells: int = 0,
    ) -> None:
        """Start the task.

        `delay` takes the CPU seconds used since its last call, and returns how long to wait.
        `cells` is the size of the level that the task plays, if it plays one.
        """
        super().__init__()
        self.fraction, self.message = 0.0, ""
        self._delay, self._cpu_counted = delay, 0.0
        self._traced, self._calls = cells > LARGE_LEVEL, 0
        self._stopping = threading.Event()
        self.set_running_or_notify_cancel()
        threading.Thread(target=self._run, args=(task,), daemon=True).start()

    def stop(self) -> None:
        """Make the task's next report of progress raise `CancelledError`."""
        self._stopping.set()

    def _report(self, fraction: float, message: str) -> None:
        self.fraction, self.message = fraction, message
        self._keep_to_allowance()

    def _keep_to_allowance(self) -> None:
        self._wait(self._count_cpu() if time.thread_time() >= self._cpu_counted + CPU_SLICE else 0)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> None:
        """Pause or stop the task at the start of a game's function, where no lock is held."""
        self._calls += 1
        if self._calls >= CALLS_BETWEEN_CHECKS:
            in_game = frame.f_globals.get("__name__", "").startswith("textquest.games.")
            if in_game and not frame.f_code.co_flags & inspect.CO_GENERATOR:
                self._calls = 0
                self._keep_to_allowance()

    def _count_cpu(self) -> float:
        before, self._cpu_counted = self._cpu_counted, time.thread_time()
        return self._delay(self._cpu_counted - before)

    def _wait(self, seconds: float) -> None:
        message = self.message
        self.message = WAITING if seconds > 1 else message
        if self._stopping.wait(seconds):
            raise CancelledError
        self.message = message

    def _run(self, task: Callable[[ReportProgress], T]) -> None:
        try:
            try:
                self._wait(self._count_cpu())  # Restarting a job does not skip its wait.
                if self._traced:
                    sys.settrace(self._on_call)
                result = task(self._report)
            finally:
                self._count_cpu()
        except BaseException as error:
            self.set_exception(error)
        else:
            self.set_result(result)


class ProgressPopup(PopupBox, Generic[T]):
    """A box that shows a job's progress, then closes and passes the result to `then`."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        task: Callable[[ReportProgress], T],
        then: Callable[[T], object],
        cells: int = 0,
    ) -> None:
        super().__init__(shell, title)
        self.job = Job(task, shell.job_delay, cells)
        self._then = then
        self._ticks = 0

    @property
    def needs_ticks(self) -> bool:
        return True

    def size(self) -> tuple[int, int]:
        return 56, 3

    def buttons(self) -> Sequence[Button]:
        return [Button("Esc", "cancel", self.back)]

    def draw_inside(self, canvas: Canvas, inside: Rect) -> None:
        room = inside.width - 2
        bar = "█" * int(min(self.job.fraction, 1) * room)
        canvas.text(inside.x, inside.y, "|/-\\"[self._ticks // 4 % 4], styles.TITLE)
        canvas.text(inside.x + 2, inside.y, "·" * room, styles.BORDER)
        canvas.text(inside.x + 2, inside.y, bar, styles.TITLE)
        canvas.centre(inside, inside.y + 2, clip(self.job.message, inside.width), styles.TEXT)

    def settle(self) -> None:
        wait([self.job])
        self.tick()

    def tick(self) -> None:
        self._ticks += 1
        if self.job.done():
            self.shell.pop()
            with showing_errors(self.shell, self.title):
                self._then(self.job.result())

    def close(self) -> None:
        self.job.stop()
