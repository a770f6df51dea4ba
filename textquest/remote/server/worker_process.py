"""The process behind `Worker`. It gives one task a turn for each line that the server sends."""

import json
import os
import resource
import sys
import time
import traceback
from contextlib import suppress
from pkgutil import resolve_name
from queue import SimpleQueue
from threading import Semaphore, Thread

from textquest.core.errors import TextquestError
from textquest.remote.protocol import ANSWER, REFUSAL, arguments_for, encode

START, RESUME, PAUSED, CRASHED = "start", "resume", "paused", "crashed"
SLICE_SECONDS = 0.1  # A task pauses each time that it has used this much CPU time.
MAX_TASK_SECONDS = 600
MAX_MEMORY_BYTES = 2_000_000_000
NICENESS = 5  # The players' games come first.


class Task:
    """A function on a thread of its own, which runs only during its turns."""

    def __init__(self, name: str, values: object) -> None:
        self._turns, self._reports = Semaphore(0), SimpleQueue[tuple[str, object]]()
        self._pause_at = SLICE_SECONDS
        Thread(target=self._run, args=(name, values), daemon=True).start()

    def take_turn(self) -> tuple[str, object]:
        self._turns.release()
        return self._reports.get()

    def _on_step(self) -> None:
        if (used := time.thread_time()) > MAX_TASK_SECONDS:
            raise TextquestError("it takes too long to check")
        if used > self._pause_at:
            self._pause_at = used + SLICE_SECONDS
            self._reports.put((PAUSED, None))
            self._turns.acquire()

    def _run(self, name: str, values: object) -> None:
        self._turns.acquire()
        try:
            task = resolve_name(name)
            self._reports.put((ANSWER, task(self._on_step, *arguments_for(task, values, skip=1))))
        except TextquestError as error:
            self._reports.put((REFUSAL, str(error)))
        except Exception:
            self._reports.put((CRASHED, traceback.format_exc()))


def main() -> None:
    os.nice(NICENESS)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    tasks: dict[int, Task] = {}
    with suppress(BrokenPipeError, ValueError), os.fdopen(sys.stdout.fileno(), "wb") as replies:
        for line in sys.stdin.buffer:  # This ends when the server does, even if it is killed.
            (kind, name, (number, values)), began = json.loads(line), time.process_time()
            task = Task(name, values) if kind == START else tasks.pop(number)
            outcome, answer = task.take_turn()
            if outcome == PAUSED:
                tasks[number] = task
            replies.write(encode(outcome, name, [time.process_time() - began, answer]))
            replies.flush()


if __name__ == "__main__":
    main()
