"""Writing files in the background, so that a slow disk never stalls a frame."""

from collections import deque
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from textquest.core.errors import TextquestError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future


class BackgroundWriter:
    """Runs writing jobs on one background thread, in the order in which they were submitted."""

    def __init__(self) -> None:
        self._jobs: deque[Future[object]] = deque()

    @property
    def busy(self) -> bool:
        """Whether a job is unfinished, or has failed since the last call of `failures`."""
        return any(not job.done() or job.exception() for job in self._jobs)

    def submit(self, job: Callable[[], object]) -> None:
        self._jobs.append(self._executor.submit(job))

    def finish(self) -> None:
        """Wait until every submitted job has ended."""
        if self._jobs:
            self._jobs[-1].exception()

    def failures(self) -> list[str]:
        """Return a message for each job that failed since the last call. A job's bug is raised."""
        messages = []
        while self._jobs and self._jobs[0].done():
            try:
                self._jobs.popleft().result()
            except TextquestError as error:
                messages.append(str(error))
        return messages

    @cached_property
    def _executor(self) -> "Executor":
        # This imports `logging`, which would delay the launcher's first frame.
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(max_workers=1, thread_name_prefix="writer")
