"""Running a batch on a Dask distributed cluster. Its workers need Textquest, and no other file."""

import logging
from collections.abc import Callable, Generator, Sequence
from typing import Any

from textquest import __version__
from textquest.bots.batch import Batch, Outcome, Run
from textquest.bots.extras import importing
from textquest.bots.sandbox import run_locally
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


def run_on_cluster(
    batch: Batch, runs: Sequence[Run], address: str, tell: Callable[[str], None]
) -> Generator[tuple[int, Outcome], None, None]:
    """As `run_locally`. The scheduler gives the runs of a worker that is lost to another."""
    # It logs a traceback for a lost scheduler, which is reported below in one line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TextquestError(f"could not reach a Dask scheduler at {address}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            tell(f"Waiting for a worker to join {address}")
        size = clamp(len(runs) // (TASKS_A_THREAD * max(threads, 1)), 1, MOST_RUNS_A_TASK)
        shares = [range(len(runs))[first : first + size] for first in range(0, len(runs), size)]
        tasks = {
            client.submit(_work, Share(batch, [runs[at] for at in share]), pure=False): share
            for share in shares
        }
        for task in dask.as_completed(tasks, loop=client.loop):
            share = tasks.pop(task)
            try:
                outcomes = task.result()
            except dask.KilledWorker:
                lost = "every worker that took this run was lost"
                outcomes = [batch.failure(runs[at], [], lost) for at in share]
            except TextquestError:
                raise
            except Exception as error:
                problem = f"{type(error).__name__}: {error}"
                raise TextquestError(f"the cluster at {address} failed: {problem}") from None
            yield from zip(share, outcomes, strict=True)


class Share:
    """One task's runs. Dask would take tuples apart, looking for tasks inside them."""

    def __init__(self, batch: Batch, runs: list[Run]) -> None:
        self.batch, self.runs, self.edition = batch, runs, _edition(runs[0])


def _edition(run: Run) -> str:
    return f"Textquest {__version__} with rules {load_kit(run.setup.game).rules_version}"


def _work(share: Share) -> list[Outcome]:
    if (edition := _edition(share.runs[0])) != share.edition:
        raise TextquestError(f"a worker has {edition}; expected {share.edition}")
    # Dask can't stop a task that has begun. It only marks it, when whoever asked for it has gone.
    worker = dask.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    played = run_locally(share.batch, share.runs, wanted=lambda: task.state != "cancelled")
    return [outcome for _, outcome in played]
