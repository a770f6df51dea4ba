"""Runs to enter on the boards, and a server that checks them cheaply."""

import asyncio
from contextlib import contextmanager

from tests.games.crystal.scenes import solution
from tests.remote.in_process_server import InProcessServer, pushed
from tests.support.waiting import eventually
from textquest.games import load_kit
from textquest.play.run_log import RunLog
from textquest.playthrough import Playthrough
from textquest.term.terminal_events import TerminalEvent

WIN = solution("1-1")


@contextmanager
def quick_server(folder, **limits):
    """The in-process server, with its checks on a thread instead of in a new process."""
    server = InProcessServer(folder, **limits)
    server.hub.worker.run = lambda task, *values: asyncio.to_thread(task, lambda: None, *values)
    with server:
        yield server


def played(setup, entries, **claims):
    """Return the submission of a run."""
    kit = load_kit(setup.game)
    run = Playthrough(kit, kit.begin(setup))
    for entry in (log := RunLog(run.game.setup, entries)).entries:
        run.play(entry)
    return log.submission(run.game)._replace(**claims)


def all_checked(server):
    database = server.hub.database
    eventually(lambda: not server.run(database.execute("SELECT 1 FROM submissions")), "checked")


def submit(server, link, run):
    """Submit a run, and return what its player is told."""
    list(link.take_pushed())
    link.do("boards.submit", run)
    return eventually(lambda: pushed(link, "notice"), "a notice of the run")[-1][0]


def play(player, actions):
    """Play actions in the real scene, which must be on top."""
    scene = player.shell.stack[-1]
    for action in actions:
        scene.step(action)
    player.tell(TerminalEvent.RESIZED)
