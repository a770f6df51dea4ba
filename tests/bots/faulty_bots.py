"""Bots that stall or play differently each time, and helpers to run them."""

from tests.support.commands import json_output
from tests.support.waiting import eventually

# It plays alike only if each run starts with the same random seed, counter and order of strings.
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
        time.sleep(120)  # Longer than `eventually` waits for it to be ended.
    return game.legal_actions()[-1]
"""


def results(*arguments, status=0):
    return json_output("bot", *arguments, status=status)


def stalled(note):
    """Return the ids of `STALLER`'s process and its parent, once it has stalled."""
    eventually(lambda: note.exists() and note.read_text().endswith("\n"), "the bot stall")
    return map(int, note.read_text().split())
