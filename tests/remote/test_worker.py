"""The process that runs the server's heavy checks."""

import asyncio
import os
import signal
import time
from collections.abc import Callable

import pytest

from tests.support.commands import ROOT
from textquest.core.errors import BadRequest
from textquest.remote.protocol import Refused
from textquest.remote.server.worker import Worker


def burn(on_step: Callable[[], None], seconds: float) -> int:
    while time.thread_time() < seconds:
        on_step()
    return os.getpid()


def fail(on_step: Callable[[], None], dies: bool) -> int:
    if dies:
        os._exit(1)
    raise BadRequest("that won't do")


class Allowance:
    used = 0

    def delay(self, used):
        self.used += used
        return 0


def test_tasks_take_turns_are_charged_and_outlive_one_that_kills_the_process(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))  # The worker imports its tasks from this file.

    async def check():
        worker = Worker(allowance := Allowance())
        long = asyncio.create_task(worker.run(burn, 0.35))
        await asyncio.sleep(0)
        first = await worker.run(burn, 0)
        assert not long.done() and first != os.getpid()
        with pytest.raises(Refused, match="could not be finished"):
            await worker.run(fail, True)
        assert await long != first and allowance.used > 0.35
        os.kill(await worker.run(burn, 0), signal.SIGKILL)  # As when memory runs out.
        await worker._process.wait()
        with pytest.raises(Refused, match="that won't do"):
            await worker.run(fail, False)
        await worker.stop()

    asyncio.run(check())
