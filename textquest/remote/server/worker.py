"""Running heavy checks, such as playing a replay, in a process apart from the server's own.

A thread would share the interpreter with the loop that relays everyone's frames.
"""

import asyncio
import itertools
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Concatenate, TypeVar, get_type_hints

from textquest.remote.cpu_allowance import CpuAllowance
from textquest.remote.protocol import ANSWER, MAX_MESSAGE_BYTES, REFUSAL, Refused, checked, encode
from textquest.remote.server import worker_process
from textquest.remote.server.worker_process import PAUSED, RESUME, START

TURN_SECONDS = 120  # A task that reports no step for this long is taken to be stuck.
STOPPED = "The check could not be finished."

Result = TypeVar("Result")


class Worker:
    """The server's handle on the worker's process, which starts when it is first needed."""

    def __init__(self, allowance: CpuAllowance) -> None:
        self._allowance = allowance
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()
        self._numbers = itertools.count()

    async def run(
        self, task: Callable[Concatenate[Callable[[], None], ...], Result], *values: object
    ) -> Result:
        """Return `task(on_step, *values)`, or raise `Refused` with the text of its error.

        The task is an annotated function at the top of a module, and must call `on_step` often.
        Tasks take short turns, so a long one holds up no other.
        """
        number, name, process = next(self._numbers), f"{task.__module__}:{task.__name__}", None
        outcome = PAUSED
        while outcome == PAUSED:
            async with self._turn:
                if self._process and self._process.returncode is not None:
                    await self.stop()  # It was killed between turns, through no fault of this task.
                if process is None or process is not self._process:  # Another task may end it.
                    process, request = await self._start(), encode(START, name, [number, values])
                else:
                    request = encode(RESUME, name, [number, ()])
                outcome, _, (used, answer) = await self._take_turn(process, request)
                await asyncio.sleep(self._allowance.delay(used))
        if outcome == ANSWER:
            result: Result = checked(answer, get_type_hints(task)["return"])
            return result
        raise Refused(answer) if outcome == REFUSAL else RuntimeError(answer)

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def _start(self) -> asyncio.subprocess.Process:
        self._process = self._process or await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-X", "utf8", "-m", worker_process.__name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=4 * MAX_MESSAGE_BYTES,
            start_new_session=True,
        )
        return self._process

    async def _take_turn(self, process: asyncio.subprocess.Process, request: bytes) -> Any:
        assert process.stdin and process.stdout
        try:
            async with asyncio.timeout(TURN_SECONDS):
                process.stdin.write(request)
                return json.loads(await process.stdout.readline())
        except (TimeoutError, ValueError):
            await self.stop()
            raise Refused(STOPPED) from None
        except asyncio.CancelledError:  # The reply would otherwise go to the next task.
            await self.stop()
            raise
