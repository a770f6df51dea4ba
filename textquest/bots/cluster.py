"""Running a batch of bot runs on a Dask cluster, whose workers need only Textquest installed."""

import contextlib
import json
import logging
import tempfile
import time
from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import Any

from textquest import __version__
from textquest.bots.batch import BatchSettings, PlannedRun, RunResult
from textquest.bots.isolated_bot import POLL_SECONDS, run_locally
from textquest.bots.missing_extra import needs_extra
from textquest.core.errors import TextquestError
from textquest.core.geometry import clamp
from textquest.games import load_kit

with needs_extra("cluster"):
    import distributed

dask: Any = distributed  # The library is only partly typed.
CONNECT_SECONDS = 10.0
# Each task starts a process, so a task takes several runs, but not so many that workers are idle.
TASKS_PER_THREAD = 8
MAX_RUNS_PER_TASK = 25
WORKERS_LOST = "every worker that took this run was lost"


def run_on_cluster(
    batch: BatchSettings, runs: Sequence[PlannedRun], address: str, report: Callable[[str], None]
) -> Generator[tuple[int, RunResult], None, None]:
    """Yield each run's index and result from a cluster. A lost worker's runs go to another.

    `report` receives messages for the user, and whatever the bot prints.
    """
    # Dask logs a traceback for a lost scheduler, which is reported below in one line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TextquestError(f"could not reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            yield from _gather(client, batch, runs, report)
        except TextquestError:
            raise
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
            raise TextquestError(f"the cluster at {address} failed: {problem}") from None


def _gather(
    client: Any, batch: BatchSettings, runs: Sequence[PlannedRun], report: Callable[[str], None]
) -> Generator[tuple[int, RunResult], None, None]:
    """Submit the runs, and yield each result as it arrives, so that stopping loses none."""
    threads = sum(client.nthreads().values())
    if not threads:
        report(f"Waiting for a worker to join {client.scheduler.address}")
    size = clamp(len(runs) // (TASKS_PER_THREAD * max(threads, 1)), 1, MAX_RUNS_PER_TASK)
    waiting, stamp = dict(enumerate(runs)), version_stamp(runs[0])
    with contextlib.closing(dask.Queue(client=client)) as queue:
        futures = {}
        for first in range(0, len(runs), size):
            # `partial` hides the tuples, which Dask would take apart in search of tasks.
            task = partial(run_task, batch, runs[first : first + size], first, queue.name, stamp)
            futures[client.submit(task, pure=False)] = range(first, first + size)
        ending = dask.as_completed(futures, loop=client.loop)
        while waiting:
            time.sleep(POLL_SECONDS)
            ended = ending.next_batch(block=False)  # Their results are in the queue by now.
            for number, result, printed in map(json.loads, queue.get(batch=True)):
                if waiting.pop(number, None):  # A run comes twice if its worker was lost.
                    if printed:
                        report(printed.removesuffix("\n"))
                    yield number, RunResult(*result)
            for future in ended:
                numbers = futures.pop(future)
                try:
                    future.result()
                except dask.KilledWorker:
                    for number in sorted(waiting.keys() & numbers):
                        yield number, batch.failed_result(waiting.pop(number), [], WORKERS_LOST)


def version_stamp(run: PlannedRun) -> str:
    """Describe the version, rules and content that a worker needs to give the same results."""
    kit = load_kit(run.setup.game)
    content = kit.content_id(run.new_game(), campaign=True)
    return f"Textquest {__version__} with rules {kit.rules_version} and content {content}"


def run_task(
    batch: BatchSettings, runs: Sequence[PlannedRun], first: int, queue_name: str, stamp: str
) -> None:
    """On a worker, play the runs numbered from `first`, and put their results in the queue."""
    if (found := version_stamp(runs[0])) != stamp:
        raise TextquestError(f"a worker has {found}; expected {stamp}")
    # Dask can't stop a running task. When the client leaves, Dask only marks the task cancelled.
    worker = dask.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with (
        contextlib.closing(dask.Queue(queue_name)) as queue,
        tempfile.TemporaryFile(buffering=0) as output,
    ):
        played = run_locally(batch, runs, wanted=lambda: task.state != "cancelled", output=output)
        with contextlib.closing(played):
            for place, result in played:
                output.seek(0)  # The bot's process shares this file position.
                printed = output.read().decode(errors="replace")
                output.seek(0)
                output.truncate()
                queue.put(json.dumps([first + place, result, printed]))
