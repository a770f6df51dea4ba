"""The program that `IsolatedBot` starts, which reads runs from a pipe and has the bot play them."""

import json
import os
import signal
import sys
import threading
from functools import partial
from queue import SimpleQueue
from typing import Any, BinaryIO

from textquest.api import Recorder
from textquest.bots.batch import BatchSettings, PlannedRun
from textquest.bots.bot_errors import describe_error, format_traceback
from textquest.bots.bot_file import BotNotFound
from textquest.bots.seeding import Seeder
from textquest.bots.whole_run import play_run
from textquest.core.game import Json


def main(journal: int) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    # Redirect the standard streams, so that the bot's own reading and printing miss the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    waiting: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read_requests, args=(requests, waiting), daemon=True).start()
    seeder = Seeder()
    while True:
        settings, plan = waiting.get()
        batch, run = BatchSettings.from_json(settings), PlannedRun.from_json(plan)
        seeder.seed(run.setup.seed)
        print(json.dumps(_play(batch, run, journal)), file=replies, flush=True)


def _read_requests(requests: BinaryIO, waiting: SimpleQueue[Any]) -> None:
    for line in requests:
        waiting.put(json.loads(line))
    os.killpg(os.getpid(), signal.SIGKILL)  # The parent has gone, so even a bot in mid-run stops.


def _play(batch: BatchSettings, run: PlannedRun, journal: int) -> Json:
    def write_line(text: str) -> None:
        os.write(journal, text.encode() + b"\n")

    recorder = Recorder(run.new_game())
    write_line("")  # The bot's time limit applies from here.
    try:
        play_run(recorder, partial(batch.make_bot, run), batch.limits, run.opening, write_line)
        write_line("")  # The time limit doesn't apply while the recording is verified.
        return {"result": batch.result(recorder)}
    except BotNotFound as error:
        return {"no_bot": [error.file, error.problem]}
    except BaseException as error:  # Even `sys.exit` ends only this run.
        return {"error": [describe_error(error, batch.bot), format_traceback(error, batch.bot)]}


if __name__ == "__main__":
    main(int(sys.argv[1]))
