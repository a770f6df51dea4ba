"""`textquest bot --scheduler`, against a real scheduler and workers on loopback."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import LocalCluster

from tests.bots.faulty_bots import FICKLE, STALLER, results, stalled
from tests.support.commands import ROOT, TEXTQUEST, run
from tests.support.samples import write
from tests.support.waiting import eventually, has_ended
from textquest.bots import cluster
from textquest.bots.batch import BatchSettings, plan_runs
from textquest.core.errors import TextquestError

# Dask serves its health checks over HTTP even with no dashboard, so that needs an address too.
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
WORKER = f"""
import asyncio, sys, distributed

async def work():
    async with distributed.Worker(
        sys.argv[1], nthreads=1, dashboard=False, local_directory=".", **{LOOPBACK}
    ) as worker:
        await worker.finished()

asyncio.run(work())
"""
BOT = f"{STALLER}\nstall = act\n{FICKLE}\nfickle = act\nact = lambda g: stall(g) and fickle(g)"


@contextlib.contextmanager
def two_workers(folder, **variables):
    """Gives the scheduler's address and the workers' processes, which run in `folder`."""
    folder.mkdir()
    quiet = {"dashboard": False, "local_directory": str(folder)}
    with LocalCluster(n_workers=0, scheduler_kwargs=quiet, **LOOPBACK) as local:
        command = sys.executable, "-c", WORKER, local.scheduler_address
        env = {**os.environ, **variables}
        workers = [subprocess.Popen(command, cwd=folder, env=env) for _ in range(2)]
        try:
            eventually(lambda: len(local.scheduler.workers) == 2, "both workers join")
            yield local.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_gives_the_same_results_even_if_a_worker_is_killed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "levels/tactics/quests/farina02.qst", "mine.qst")
    shutil.copy(ROOT / "saves/parties/Duo_EQ.pty", "mine.pty")
    (tmp_path / "parts/deep").mkdir(parents=True)
    write(tmp_path / "bot.py", "def act(game):\n    import helper\n    return helper.act(game)")
    write(tmp_path / "helper.py", "from parts.deep import act")
    write(tmp_path / "parts/deep/__init__.py", "from . import brain\nact = brain.act")
    write(tmp_path / "parts/deep/brain.py", BOT)
    options = "tactics", "--bot", "bot.py", "--level", "mine.qst", "--party", "mine.pty"
    options += "--runs", 3, "--max-steps", 9
    expected, note = results(*options, "--record", "here"), tmp_path / "note"
    with (
        ThreadPoolExecutor() as threads,
        two_workers(tmp_path / "far", STALL_NOTE=str(note), PYTHONHASHSEED="5") as (
            address,
            workers,
        ),
    ):
        batch = threads.submit(results, *options, "--record", "there", "--scheduler", address)
        bot, parent = stalled(note)
        shutil.rmtree(tmp_path / "parts")
        for name in ("bot.py", "helper.py", "mine.qst", "mine.pty"):
            (tmp_path / name).unlink()
        (victim,) = (worker for worker in workers if worker.pid == parent)
        victim.kill()
        assert batch.result(timeout=60) == expected
    eventually(lambda: has_ended(bot), "the lost worker's bot end")
    here, there = (sorted((tmp_path / folder).iterdir()) for folder in ("here", "there"))
    assert [path.read_text() for path in here] == [path.read_text() for path in there]
    assert len({row["digest"] for row in expected}) == len(there) == 3


def test_ctrl_c_keeps_the_finished_runs_and_ends_the_bots_on_the_workers(tmp_path):
    """Seeds 0 and 1 are one task's, and the second of them never ends."""
    talker = f"{STALLER}\nstall = act\nact = lambda g: print('on seed', g.setup.seed) or stall(g)"
    bot, note = write(tmp_path / "bot.py", talker), tmp_path / "note"
    options = "--bot", bot, "--runs", "32", "--max-steps", "4", "--timeout", "600", "--json"
    with (
        two_workers(tmp_path / "far", STALL_NOTE=str(note)) as (address, workers),
        subprocess.Popen(
            [*TEXTQUEST, "bot", "crystal", *options, "--record", tmp_path, "--scheduler", address],
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as batch,
    ):
        pid, _ = stalled(note)
        try:
            eventually((tmp_path / "1-1.seed0.replay").exists, "the finished run come back")
        finally:
            batch.send_signal(signal.SIGINT)
        output, errors = batch.communicate(timeout=60)
        assert (batch.returncode, json.loads(output)[0]["seed"]) == (130, 0)
        assert errors.count(b"on seed 0\n") == 4
        eventually(lambda: has_ended(pid), "the bot's process end")
        assert [worker.poll() for worker in workers] == [None, None]


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        result = run("bot", "crystal", "--bot", "random", "--scheduler", address, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"could not reach a Dask scheduler at {address}" in result.stderr


@pytest.mark.parametrize(
    ("name", "value", "shown"),
    [("rules_version", 99, "rules 99"), ("content_id", lambda *_, **__: "other", "content other")],
)
def test_a_worker_with_other_rules_or_content_refuses(monkeypatch, name, value, shown):
    runs = plan_runs("crystal", [], range(1), None, None)
    stamp = cluster.version_stamp(runs[0])
    monkeypatch.setattr(f"textquest.games.crystal.kit.KIT.{name}", value)
    with pytest.raises(TextquestError, match=rf"a worker has .* {shown}.*; expected"):
        cluster.run_task(BatchSettings("random"), runs, 0, "", stamp)
