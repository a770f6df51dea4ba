"""Writing in the background, so that a slow disk never stalls a frame."""

import queue
import threading
from collections.abc import Callable

from textquest.core.errors import TextquestError


class BackgroundWriter:
    """Runs jobs one at a time, in order, on a thread of its own."""

    def __init__(self) -> None:
        self._jobs: queue.Queue[Callable[[], object]] = queue.Queue()
        self._failures: queue.SimpleQueue[Exception] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        """Whether there is work under way, or a failure not yet collected."""
        return self._jobs.unfinished_tasks > 0 or not self._failures.empty()

    def submit(self, job: Callable[[], object]) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
            self._thread.start()
        self._jobs.put(job)

    def finish(self) -> None:
        self._jobs.join()

    def failures(self) -> list[str]:
        """What could not be written since the last call. A bug in a job is raised here."""
        messages = []
        while not self._failures.empty():
            error = self._failures.get()
            if not isinstance(error, TextquestError):
                raise error
            messages.append(str(error))
        return messages

    def _work(self) -> None:
        while True:
            job = self._jobs.get()
            try:
                job()
            except Exception as error:
                self._failures.put(error)
            finally:
                self._jobs.task_done()
