"""The program that `IsolatedBot` starts, which reads runs from a pipe and has the bot play them."""

import json
import os
import signal
import sys
import threading
from queue import SimpleQueue
from typing import Any, BinaryIO

from textquest.bots.batch import BatchSettings, PlannedRun
from textquest.bots.bot_file import BotFile, BotNotFound, describe_error
from textquest.bots.seeding import Seeder
from textquest.bots.single_run import take_turns
from textquest.core.game import Json, Setup
from textquest.core.recorder import Recorder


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
        (bot, *settings), (setup, level_file) = waiting.get()
        batch = BatchSettings(bot if isinstance(bot, str) else BotFile(*bot), *settings)
        run = PlannedRun(Setup(*setup), level_file)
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
        take_turns(recorder, batch.make_bot(run), batch.max_steps, write_line)
        write_line("")  # The time limit doesn't apply while the recording is verified.
        return {"result": batch.result(recorder)}
    except BotNotFound as error:
        return {"no_bot": [error.file, error.problem]}
    except BaseException as error:  # Even `sys.exit` ends only this run.
        return {"error": describe_error(error, batch.bot)}


if __name__ == "__main__":
    main(int(sys.argv[1]))
