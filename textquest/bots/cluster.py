"""Running a batch on a Dask distributed cluster. Its workers need Textquest, and no other file."""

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

dask: Any = distributed  # It is only partly typed.
CONNECT_SECONDS = 10.0
# A task starts a process, so it takes a few runs, but not so many that any worker is left idle.
TASKS_PER_THREAD = 8
MAX_RUNS_PER_TASK = 25
WORKERS_LOST = "every worker that took this run was lost"


def run_on_cluster(
    batch: BatchSettings, runs: Sequence[PlannedRun], address: str, report: Callable[[str], None]
) -> Generator[tuple[int, RunResult], None, None]:
    """Yield outcomes as `run_locally` does. The runs of a worker that is lost go to another.

    `tell` is given news for the user, and whatever the bot prints.
    """
    # It logs a traceback for a lost scheduler, which is reported below in one line.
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
    """Each run comes back through a queue as it ends, so that stopping the batch loses none."""
    threads = sum(client.nthreads().values())
    if not threads:
        report(f"Waiting for a worker to join {client.scheduler.address}")
    size = clamp(len(runs) // (TASKS_PER_THREAD * max(threads, 1)), 1, MAX_RUNS_PER_TASK)
    waiting, stamp = dict(enumerate(runs)), version_stamp(runs[0])
    with contextlib.closing(dask.Queue(client=client)) as queue:
        futures = {}
        for first in range(0, len(runs), size):
            # Given as arguments, the tuples would be taken apart by Dask, in search of tasks.
            task = partial(run_task, batch, runs[first : first + size], first, queue.name, stamp)
            futures[client.submit(task, pure=False)] = range(first, first + size)
        ending = dask.as_completed(futures, loop=client.loop)
        while waiting:
            time.sleep(POLL_SECONDS)
            ended = ending.next_batch(block=False)  # What these sent is in the queue by now.
            for number, result, printed in map(json.loads, queue.get(batch=True)):
                if waiting.pop(number, None):  # A lost worker's finished runs are played again.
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
    """Return what a worker must have in common with this machine to give the same results."""
    kit = load_kit(run.setup.game)
    content = kit.content_id(run.new_game(), campaign=True)
    return f"Textquest {__version__} with rules {kit.rules_version} and content {content}"


def run_task(
    batch: BatchSettings, runs: Sequence[PlannedRun], first: int, queue_name: str, stamp: str
) -> None:
    """On a worker, play the runs numbered from `first`, and put their results in the queue."""
    if (found := version_stamp(runs[0])) != stamp:
        raise TextquestError(f"a worker has {found}; expected {stamp}")
    # Dask can't stop a task that has begun. It only marks it, when whoever asked for it has gone.
    worker = dask.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with (
        contextlib.closing(dask.Queue(queue_name)) as queue,
        tempfile.TemporaryFile(buffering=0) as output,
    ):
        played = run_locally(batch, runs, wanted=lambda: task.state != "cancelled", output=output)
        with contextlib.closing(played):
            for place, result in played:
                output.seek(0)  # The bot's process shares this position.
                printed = output.read().decode(errors="replace")
                output.seek(0)
                output.truncate()
                queue.put(json.dumps([first + place, result, printed]))
