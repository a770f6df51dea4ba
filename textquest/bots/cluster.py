"""Running a batch on a Dask distributed cluster. Its workers need Textquest, and no other file."""

import contextlib
import json
import logging
import tempfile
import time
from collections.abc import Callable, Generator, Sequence
from typing import Any

from textquest import __version__
from textquest.bots.batch import Batch, Outcome, Run
from textquest.bots.isolated_bot import POLL, run_locally
from textquest.bots.missing_extra import importing
from textquest.core.errors import TextquestError
from textquest.core.geometry import clamp
from textquest.games import load_kit

with importing("cluster"):
    import distributed

dask: Any = distributed  # It is only partly typed.
CONNECT_SECONDS = 10.0
# A task starts a process, so it takes a few runs, but not so many that any worker is left idle.
TASKS_A_THREAD = 8
MOST_RUNS_A_TASK = 25
LOST = "every worker that took this run was lost"


def run_on_cluster(
    batch: Batch, runs: Sequence[Run], address: str, tell: Callable[[str], None]
) -> Generator[tuple[int, Outcome], None, None]:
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
            yield from _gather(client, batch, runs, tell)
        except TextquestError:
            raise
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
            raise TextquestError(f"the cluster at {address} failed: {problem}") from None


def _gather(
    client: Any, batch: Batch, runs: Sequence[Run], tell: Callable[[str], None]
) -> Generator[tuple[int, Outcome], None, None]:
    """Each run comes back through a queue as it ends, so that stopping the batch loses none."""
    threads = sum(client.nthreads().values())
    if not threads:
        tell(f"Waiting for a worker to join {client.scheduler.address}")
    size = clamp(len(runs) // (TASKS_A_THREAD * max(threads, 1)), 1, MOST_RUNS_A_TASK)
    waiting, expected = set(range(len(runs))), edition(runs[0])
    with contextlib.closing(dask.Queue(client=client)) as queue:
        shares = [
            Share(batch, runs[first : first + size], first, queue.name, expected)
            for first in range(0, len(runs), size)
        ]
        tasks = {client.submit(_work, share, pure=False): share for share in shares}
        ending = dask.as_completed(tasks, loop=client.loop)
        while waiting:
            time.sleep(POLL)
            ended = ending.next_batch(block=False)  # What these sent is in the queue by now.
            for number, outcome, printed in map(json.loads, queue.get(batch=True)):
                if number in waiting:  # A lost worker's finished runs are played again.
                    waiting.remove(number)
                    if printed:
                        tell(printed.removesuffix("\n"))
                    yield number, Outcome(*outcome)
            for task in ended:
                share = tasks.pop(task)
                try:
                    task.result()
                except dask.KilledWorker:
                    for number, run in enumerate(share.runs, share.first):
                        if number in waiting:
                            waiting.remove(number)
                            yield number, batch.failure(run, [], LOST)


class Share:
    """One task's runs. Dask would take tuples apart, looking for tasks inside them."""

    def __init__(
        self, batch: Batch, runs: Sequence[Run], first: int, queue: str, edition: str
    ) -> None:
        self.batch, self.runs, self.edition = batch, runs, edition
        self.first = first  # The number in the batch of its first run.
        self.queue = queue  # The name of the one that takes the outcomes.


def edition(run: Run) -> str:
    """Return what a worker must have in common with this machine to give the same results."""
    kit = load_kit(run.setup.game)
    content = kit.content_id(run.begin(), campaign=True)
    return f"Textquest {__version__} with rules {kit.rules_version} and content {content}"


def _work(share: Share) -> None:
    if (found := edition(share.runs[0])) != share.edition:
        raise TextquestError(f"a worker has {found}; expected {share.edition}")
    # Dask can't stop a task that has begun. It only marks it, when whoever asked for it has gone.
    worker = dask.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with (
        contextlib.closing(dask.Queue(share.queue)) as queue,
        tempfile.TemporaryFile(buffering=0) as output,
    ):
        played = run_locally(
            share.batch, share.runs, wanted=lambda: task.state != "cancelled", chatter=output
        )
        with contextlib.closing(played):
            for place, outcome in played:
                output.seek(0)  # The bot's process shares this position.
                printed = output.read().decode(errors="replace")
                output.seek(0)
                output.truncate()
                queue.put(json.dumps([share.first + place, outcome, printed]))
