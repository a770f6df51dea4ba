"""Watching a bot play its runs, one after another, with the replay viewer's controls."""

from collections.abc import Callable, Sequence

from textquest.app.replay.frames import LiveReel
from textquest.app.replay.viewer import Viewer
from textquest.bots.batch import Outcome, Run
from textquest.bots.isolated_bot import Sandbox
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import printable
from textquest.games import load_kit
from textquest.ui.shell import Shell

LINGER_TICKS = 2 * TICKS_PER_SECOND  # On the end of each run.
ENDINGS = {"playing": "Stopped", "error": "Failed"}


class Gallery(Viewer):
    """The bot plays as fast as it can in its sandbox, and the picture follows at its own pace."""

    def __init__(
        self,
        shell: Shell,
        box: Sandbox,
        runs: Sequence[Run],
        report: Callable[[int, Outcome], None],
    ) -> None:
        self._box, self._runs, self._report = box, runs, report
        self._outcome: Outcome | None = None
        self._begin(0)
        super().__init__(shell, self._live, leave_at_end=True)

    def tick(self) -> None:
        self._follow()
        if not self._ended:
            self._lingered = 0
            super().tick()
        elif self._outcome:
            self._linger(self._outcome)

    def close(self) -> None:
        self._follow()

    def _state(self) -> str:
        if not self._ended or self._paused:
            return super()._state()
        if not self._outcome:
            return "Thinking"
        return ENDINGS.get(self._outcome.status, self._outcome.status.capitalize())

    def _begin(self, number: int) -> None:
        run = self._runs[number]
        self._box.start(run)
        self._number, self._outcome, self._lingered = number, None, 0
        self._reel = self._live = LiveReel(load_kit(run.setup.game), run.begin())

    def _follow(self) -> None:
        if not self._outcome:
            self._outcome = self._box.poll()
            self._live.extend(self._box.actions()[self._live.length :])
            if self._outcome:
                self._report(self._number, self._outcome)

    def _linger(self, outcome: Outcome) -> None:
        self._lingered += 1
        if self._lingered == 1 and outcome.error:
            self.shell.notify(printable(outcome.error))
        elif self._lingered == LINGER_TICKS and self._number + 1 < len(self._runs):
            self._begin(self._number + 1)
        elif self._lingered == LINGER_TICKS:
            self.shell.pop()
