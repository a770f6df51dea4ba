"""Running a bot in a process of its own, where a crash or a hang costs only one run.

This guards against mistakes, not malice: a bot can do whatever its user can.

The process writes each action to a journal, which is a temporary file. The journal shows that the
bot is still playing, lets it be watched, and tells how far a run got if the process dies.
"""

import contextlib
import json
import os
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
from textquest.core.replay import NEXT_LEVEL

START_UP_SECONDS = 120  # Python and the level may take this long to load on a busy machine.
POLL_SECONDS = 0.1


class IsolatedBot:
    def __init__(self, batch: BatchSettings, output: IO[bytes] | None = None) -> None:
        """Prepare to run a bot, whose printing goes to `output`, or else to standard error."""
        self._batch, self._output = batch, output
        self._journal = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115  `close` closes it.
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, run: PlannedRun) -> None:
        self._run, self._size, self._moved_at = run, 0, time.monotonic()
        self._journal.seek(0)  # The bot's process shares this file position.
        self._journal.truncate()
        self._read = 1  # The journal opens with an empty line.
        self._actions: list[str] = []
        self._process = process = self._process or self._spawn()
        assert process.stdin
        with contextlib.suppress(BrokenPipeError):  # `poll` will report that the process died.
            process.stdin.write(json.dumps([self._batch, run.to_json()]).encode() + b"\n")
            process.stdin.flush()

    def fileno(self) -> int:
        """Return a file descriptor that becomes readable when the run is over."""
        assert self._process and self._process.stdout
        return self._process.stdout.fileno()

    def actions(self) -> list[str]:
        journal = self._journal.fileno()
        fresh = os.pread(journal, max(os.fstat(journal).st_size - self._read, 0), self._read)
        fresh = fresh[: fresh.rfind(b"\n") + 1]
        self._read += len(fresh)
        self._actions += filter(None, fresh.decode().splitlines())
        return self._actions

    def poll(self) -> RunResult | None:
        """Return the current run's result, or None if the bot is still playing."""
        process, timeout = self._process, self._batch.timeout
        assert process and process.stdout
        line = process.stdout.readline() if select.select([self], [], [], 0)[0] else b""
        if line.endswith(b"\n"):
            reply = json.loads(line)
            if "no_bot" in reply:
                raise BotNotFound(*reply["no_bot"])
            return self._fail(*reply["error"]) if "error" in reply else RunResult(*reply["result"])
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

    def interrupt(self) -> RunResult | None:
        """Stop the bot, and return its run so far if that has gone on to another level."""
        self._end_process()
        entries = self.actions()
        return self._batch.interrupted_result(self._run, entries) if NEXT_LEVEL in entries else None

    def close(self) -> None:
        self._end_process()
        self._journal.close()

    def _is_bots_turn(self) -> bool:
        """Return whether the bot is still to play: an empty line ends a finished run's journal."""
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
            start_new_session=True,  # Ctrl-C misses the bot, and its children are killed with it.
        )

    def _fail(self, error: str, traceback: str = "") -> RunResult:
        self._end_process()  # The failed run may have corrupted the process, so it isn't reused.
        result = self._batch.failed_result(self._run, self.actions(), error)
        return result._replace(traceback=traceback)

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
    """Yield each run's index and result as it finishes, for as long as `wanted()` is true."""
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
    except KeyboardInterrupt:
        for bot, number in busy.items():
            if result := bot.interrupt():
                yield number, result
        raise
    finally:
        for bot in bots:
            bot.close()
