"""Waiting for something that another process or thread does."""

import time

import psutil

PATIENCE = 60  # Seconds. Only a failing test waits this long.


def eventually(condition, what, *players):
    """Return `condition()` once it is true, and keep the terminals of `players` going meanwhile."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "\n".join(
            [f"gave up waiting: {what}", *(p.text for p in players)]
        )
        for player in players:
            player.pump(0.005)
        time.sleep(0 if players else 0.01)
    return found


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
