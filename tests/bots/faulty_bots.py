"""Bots that go wrong, and the means of watching them do it."""

import json
import sys
import time

import psutil

from tests.support.commands import run

TEXTQUEST = (sys.executable, "-m", "textquest")
# Unless each run starts from the same dice, counter and order of strings, it plays differently.
FICKLE = """
import itertools, random
calls = itertools.count()

def act(game):
    actions = list(set(game.legal_actions()))
    return actions[(random.randrange(1000) + next(calls)) % len(actions)]
"""
# If STALL_NOTE names a file that isn't there yet, it makes it and stalls, in mid-run on seed 1.
STALLER = """
import os, pathlib, time

def act(game):
    note = pathlib.Path(os.environ.get("STALL_NOTE", "/"))
    if (game.setup.seed, game.tick) == (1, 3) and not note.exists():
        note.write_text(f"{os.getpid()} {os.getppid()}\\n")
        time.sleep(120)  # Longer than `wait_for` waits for it to be ended.
    return game.legal_actions()[-1]
"""


def results(*arguments, status=0):
    result = run("bot", *arguments, "--json")
    assert result.exit_code == status, result.stderr
    return json.loads(result.stdout)


def wait_for(condition, what):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"never saw {what}"
        time.sleep(0.02)


def stalled(note):
    """The ids of `STALLER`'s process and its parent, once it has stalled."""
    wait_for(lambda: note.exists() and note.read_text().endswith("\n"), "the bot stall")
    return map(int, note.read_text().split())


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
