"""Each game, editor and the generator meets each kind of interruption, on a real terminal."""

import re
import shlex
import signal
import sys
from itertools import cycle
from pathlib import Path

import psutil
import pytest

from tests.faults.work_in_progress import ACTIVITIES, GAMES, start, was_kept
from tests.support.commands import TEXTQUEST
from tests.support.on_pty import BASH
from tests.support.player import FOCUS_LOST
from tests.support.waiting import eventually, has_ended
from textquest.store.replay_files import read_replay
from textquest.term import modes

ENDINGS = ["hang-up", "ctrl+c", signal.SIGTERM, signal.SIGQUIT]
TERMINALS = [{"LC_ALL": "C"}, {"TERM": "screen"}, {"TERM": None}]
NOISE = b"\xff\xfe\xc3\x1b[99;99;99x\x1b]11;rgb:0/0/0\x07"
TRIED = ["dungeon", "field", "crystal editor", "quest editor", "generator"]  # One of each kind.
# Endings and terminals are handled once for all screens, so each activity takes the next in turn.
CASES = [*zip(TRIED, cycle(ENDINGS), cycle(TERMINALS))]


@pytest.mark.parametrize(("name", "ending", "env"), CASES, ids=str)
def test_it_outlasts_noise_resizing_and_ctrl_z_and_is_kept(textquest, saves, name, ending, env):
    words = ACTIVITIES[name].resumed
    with textquest(program=BASH, env={"PS1": "$ ", **env}, bce="TERM" not in env) as player:
        player.send(shlex.join(TEXTQUEST) + "\n")
        start(player, name)
        [program] = psutil.Process(player.process.pid).children()
        player.send(NOISE + FOCUS_LOST.encode())
        player.sees(words)

        player.resize(1, 1)
        player.wait_until(lambda: player.text == "N", "the start of the message")
        player.resize(120, 40)
        player.sees(words)

        player.suspend_and_resume()
        player.wait_until(lambda: "Stopped" not in player.text and words in player.text)
        player.wait_until(lambda: player.is_asleep(program.pid), "the program sleep")

        if ending == "hang-up":
            player.hang_up()
            try:
                eventually(lambda: has_ended(program.pid), "the program's end")
            except AssertionError:
                program.kill()  # Its shell has gone, so nothing else would end it.
                raise
        else:
            player.press(ending) if ending == "ctrl+c" else program.send_signal(ending)
            assert player.ends_cleanly()
        assert player.output.isascii() or "LC_ALL" not in env
    assert was_kept(saves, name)


@pytest.mark.parametrize("name", ["dungeon", "field", "dungeon editor"])
def test_a_crash_keeps_it_and_prints_the_path_of_a_log(textquest, saves, name):
    crashing = (sys.executable, "-m", "tests.faults.crash_on_focus_loss")
    with textquest(program=crashing, display="curses") as player:
        start(player, name)
        player.send(FOCUS_LOST)
        assert player.wait_for_exit() == 1
        assert player.emulator.left_changed() == []
        printed = player.output.partition(modes.LEAVE)[2].decode()
    log = Path(re.search(r"The log is (\S+)", printed)[1])
    assert "RuntimeError: a bug on this screen" in log.read_text()
    if name in GAMES:
        assert (saves / read_replay(log.with_suffix(".replay")).setup.game).is_dir()
    assert was_kept(saves, name)
