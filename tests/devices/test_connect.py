"""`textquest connect`: to the real server on loopback, and round a stand-in for ssh."""

import os
import sys

import psutil
import pytest

from tests.remote.loopback_server import Server
from tests.support.player import PAUSED, RESULTS, save_game, write_level
from textquest.app.local_devices import SOUND_PROCESS
from textquest.term import modes
from textquest.term.device_process import PAD_READER

STAND_IN = """\
#!{python}
import os, signal, sys, tty
signal.signal(signal.SIGWINCH, lambda *_: print("now %dx%d" % tuple(os.get_terminal_size())))
if "-V" in sys.argv:
    sys.exit(255 if "OLD_SSH" in os.environ else 0)
tty.setcbreak(0)
print(sys.argv[1:], "%dx%d" % tuple(os.get_terminal_size()))
while (typed := os.read(0, 99)) != b"q":
    sys.stdout.buffer.write({enter} + b"in a game" if typed == b"g" else b"got %r\\n" % typed)
    sys.stdout.flush()
sys.exit(255)
"""


@pytest.fixture
def path(tmp_path):
    """A PATH on which `ssh` only says what it is given."""
    (tmp_path / "ssh").write_text(STAND_IN.format(python=sys.executable, enter=modes.ENTER))
    (tmp_path / "ssh").chmod(0o755)
    return f"{tmp_path}{os.pathsep}{os.environ['PATH']}"


def test_a_hosted_level_is_won_with_the_pad_at_home(with_devices, pad, tmp_path):
    with Server(tmp_path) as server:
        save_game(server.saves("ada"), write_level(tmp_path, length=12))
        options = server.options(server.key("ada"))
        with with_devices("connect", *options, "ada@127.0.0.1") as player:
            player.sees("Continue")
            pad.do("plug")
            pad.tap("east")
            player.sees(PAUSED)
            pad.tap("east")
            player.sees("(B) jump")
            pad.do("unplug")
            player.sees(PAUSED)
            pad.do("plug")
            pad.tap("south")
            pad.do("right 1")
            player.sees(RESULTS)
            hosted = psutil.Process(server.process.pid).children(recursive=True)
            started = " ".join(word for process in hosted for word in process.cmdline())
            assert hosted and SOUND_PROCESS not in started and PAD_READER not in started
            player.wait_until(lambda: modes.BELL in player.output, "the bell")
            assert player.quits()


def test_ssh_gets_the_arguments_keys_and_size_and_gives_the_status(with_devices, path):
    arguments = "-oBatchMode=yes", "-p", "22", "box", "-h"
    with with_devices("connect", *arguments, PATH=path, OLD_SSH="1") as player:
        player.sees("['-t', '-C', '-oBatchMode=yes', '-p', '22', 'box', '-h'] 80x24")
        player.resize(100, 30)
        player.sees("now 100x30")
        player.send("é")
        player.sees(r"got b'\xc3\xa9'")
        player.send("q")
        assert player.ends_cleanly(status=255)


@pytest.mark.parametrize(
    ("given", "passed"),
    [
        ((), "'-C', '-o', 'ObscureKeystrokeTiming=no', 'box']"),
        (("-oObscureKeystrokeTiming=yes",), "'-C', '-oObscureKeystrokeTiming=yes', 'box']"),
    ],
)
def test_a_new_ssh_sends_keys_at_once_unless_told_otherwise(with_devices, path, given, passed):
    with with_devices("connect", *given, "box", PATH=path) as player:
        player.sees("80x24")
        assert passed in player.text


def test_the_pad_is_silent_at_a_prompt_and_a_cut_link_leaves_no_mess(with_devices, pad, path):
    with with_devices("connect", "box", PATH=path) as player:
        player.sees("80x24")
        # Once the reader has taken the last of these, it has long since sent the press of Start.
        pad.do("plug", "start 1", *["guide 0"] * 10)
        player.wait_until(pad.is_done)
        player.send("x")
        player.sees("got b'x'")
        assert b"[=" not in player.output
        player.send("g")
        player.sees("in a game")
        pad.do("east 1")
        player.sees(r"\x1b[=5;1g")
        player.send("q")
        assert player.ends_cleanly(status=255) and "ended in mid-game" in player.text


def test_with_no_ssh_it_says_so(with_devices, tmp_path):
    with with_devices("connect", "box", PATH=str(tmp_path)) as player:
        assert player.ends_cleanly(status=1) and "install OpenSSH's client" in player.text
