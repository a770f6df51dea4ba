"""The program in a bot's own process. `sandbox` starts it, and is the other end of its pipes."""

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
from textquest.bots.single_run import take_turn
from textquest.core.game import Json, Setup
from textquest.core.recorder import Recorder


def main(journal: int) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    # The bot may read and print as it likes: neither reaches our pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    waiting: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read_requests, args=(requests, waiting), daemon=True).start()
    seeder = Seeder()
    while True:
        (bot, *terms), (setup, level_file) = waiting.get()
        batch = BatchSettings(bot if isinstance(bot, str) else BotFile(*bot), *terms)
        run = PlannedRun(Setup(*setup), level_file)
        seeder.seed(run.setup.seed)
        reply = _play(batch, run, journal)
        print(json.dumps(reply), file=replies, flush=True)


def _read_requests(requests: BinaryIO, waiting: SimpleQueue[Any]) -> None:
    for line in requests:
        waiting.put(json.loads(line))
    # Whoever wanted the results has gone, so even a bot in mid-run must stop.
    os.killpg(os.getpid(), signal.SIGKILL)


def _play(batch: BatchSettings, run: PlannedRun, journal: int) -> Json:
    recorder = Recorder(run.begin())
    os.write(journal, b"\n")  # From here on, the time is the bot's.
    try:
        bot = batch.make_bot(run)
        for _ in range(batch.max_steps):
            if recorder.game.status != "playing":
                break
            os.write(journal, take_turn(recorder, bot).encode() + b"\n")
        os.write(journal, b"\n")  # The time that its recording takes to check is not the bot's.
        return {"outcome": batch.result(recorder)}
    except BotNotFound as error:
        return {"no_bot": [error.file, error.problem]}
    except BaseException as error:  # Even `sys.exit` ends only this run.
        return {
            "error": describe_error(error, batch.bot if isinstance(batch.bot, BotFile) else None)
        }


if __name__ == "__main__":
    main(int(sys.argv[1]))
