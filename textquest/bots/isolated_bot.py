"""Keeping a bot in a process of its own, where a crash or a hang costs only one run.

It guards against mistakes, not malice: a bot can do whatever its user can.

The process notes each action in a journal, a nameless file. That shows that the bot is still
moving, lets it be watched, and tells how far a run got if the process is lost.
"""

import contextlib
import json
import os
import pickle
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Generator, Sequence
from typing import IO

from textquest.bots.batch import BatchSettings, PlannedRun, RunResult
from textquest.bots.bot_file import BotNotFound

START_UP_SECONDS = (
    120  # Seconds that Python and the level may take to load, on a very busy machine.
)
POLL_SECONDS = 0.1


class IsolatedBot:
    def __init__(self, batch: BatchSettings, output: IO[bytes] | None = None) -> None:
        """What the bot prints goes to `chatter`, or else to standard error."""
        self._batch, self._output = batch, output
        self._journal = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115  `close` closes it.
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, run: PlannedRun) -> None:
        self._run, self._size, self._moved_at = run, 0, time.monotonic()
        self._journal.seek(0)  # The process shares this position.
        self._journal.truncate()
        self._read = 1  # The journal opens with an empty line.
        self._actions: list[str] = []
        self._process = process = self._process or self._spawn()
        assert process.stdin
        with contextlib.suppress(BrokenPipeError):  # `poll` will find that it has died.
            pickle.dump((self._batch, run), process.stdin)
            process.stdin.flush()

    def fileno(self) -> int:
        """It is readable once the run is over."""
        assert self._process and self._process.stdout
        return self._process.stdout.fileno()

    def actions(self) -> list[str]:
        """Those played so far in this run."""
        journal = self._journal.fileno()
        fresh = os.pread(journal, max(os.fstat(journal).st_size - self._read, 0), self._read)
        fresh = fresh[: fresh.rfind(b"\n") + 1]
        self._read += len(fresh)
        self._actions += filter(None, fresh.decode().splitlines())
        return self._actions

    def poll(self) -> RunResult | None:
        """How the run ended, if it has."""
        process, timeout = self._process, self._batch.timeout
        assert process and process.stdout
        line = process.stdout.readline() if select.select([self], [], [], 0)[0] else b""
        if line.endswith(b"\n"):
            reply = json.loads(line)
            if "no_bot" in reply:
                raise BotNotFound(*reply["no_bot"])
            return self._fail(reply["error"]) if "error" in reply else RunResult(*reply["result"])
        if (status := process.poll()) is not None:
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            return self._fail(f"the bot's process died ({cause})")
        if (size := os.fstat(self._journal.fileno()).st_size) != self._size:
            self._size, self._moved_at = size, time.monotonic()
        elif (
            time.monotonic() - self._moved_at > (timeout if size else START_UP_SECONDS)
            and self._is_bots_turn()
        ):
            return self._fail(f"the bot gave no action for {timeout:g} s (see --timeout)")
        return None

    def close(self) -> None:
        self._end_process()
        self._journal.close()

    def _is_bots_turn(self) -> bool:
        """Return whether the bot has more to play. If not, the journal ends with an empty line."""
        return os.pread(self._journal.fileno(), 2, max(self._size - 2, 0)) != b"\n\n"

    def _spawn(self) -> "subprocess.Popen[bytes]":
        journal = self._journal.fileno()
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "textquest.bots.isolated_bot_main", str(journal)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._output,
            pass_fds=[journal],
            env={**os.environ, "PYTHONHASHSEED": self._batch.hash_seed},
            start_new_session=True,  # Ctrl-C is for us, and whatever the bot starts ends with it.
        )

    def _fail(self, error: str) -> RunResult:
        self._end_process()  # The next run gets a process that this one can't have spoilt.
        return self._batch.failed_result(self._run, self.actions(), error)

    def _end_process(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:
                os.killpg(process.pid, signal.SIGKILL)


def run_locally(
    batch: BatchSettings,
    runs: Sequence[PlannedRun],
    jobs: int = 1,
    wanted: Callable[[], bool] = lambda: True,
    output: IO[bytes] | None = None,
) -> Generator[tuple[int, RunResult], None, None]:
    """Yield each run's place in `runs` and its outcome, as they finish, for as long as `wanted`."""
    bots = [IsolatedBot(batch, output) for _ in range(min(jobs, len(runs)))]
    waiting = enumerate(runs)
    busy: dict[IsolatedBot, int] = {}
    try:
        while wanted():
            for bot in bots:
                if bot not in busy and (following := next(waiting, None)):
                    busy[bot] = following[0]
                    bot.start(following[1])
            if not busy:
                return
            select.select(busy, [], [], POLL_SECONDS)
            for bot in list(busy):
                if result := bot.poll():
                    yield busy.pop(bot), result
    finally:
        for bot in bots:
            bot.close()
