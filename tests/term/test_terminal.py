"""The Terminal, driving a small program on a real pty."""

import os
import shlex
import signal
import subprocess

import pytest

from tests.support.commands import ROOT
from tests.support.on_pty import BASH, on_both_displays
from tests.support.pty_program import PtyProgram
from tests.support.waiting import PATIENCE
from tests.term.demo_driver import APPEARANCE, DEMO, demo, ends_cleanly, shows
from textquest.canvas.appearance import Appearance
from textquest.term import modes
from textquest.term.pacing import CURSOR_QUERY


@on_both_displays
def test_playing_resizing_and_leaving(display):
    with demo(display) as program:
        shows(program, "started")  # It would say so if slow modules had been imported.
        assert program.emulator.modes() >= {1049, 1002, 1004, 1006, 2004}
        for sent, last, camera in [
            ("\x1b[C", "right press", (1, 0)),
            ("\x1b[B", "down press", (1, 1)),
            ("\x1bOD", "left press", (0, 1)),
            ("\x1b[A", "up press", (0, 0)),
            ("\x13", "ctrl+s press", (0, 0)),
            ("\x1b", "esc press", (0, 0)),
            ("\x1b[<0;7;3M", "press 6 2 left", (0, 0)),
            (f"\x1b[200~{'q' * 200_000}\x1b[201~", "paste 64000 True", (0, 0)),
        ]:
            program.send(sent)
            shows(program, last, camera)
        for size in [(1, 1), (300, 100), (3, 2), (80, 24)]:
            program.resize(*size)
            shows(program, "resized", size=size)
        program.emulator.feed(b"\x1b[9;9H\x1b[7mMessage from root")
        program.send("\x0c")
        shows(program, "ctrl+l press")
        program.send("q")
        assert ends_cleanly(program)
        assert modes.BEGIN_FRAME not in program.output


@pytest.mark.parametrize(
    "ending",
    [signal.SIGINT, signal.SIGTERM, signal.SIGQUIT, signal.SIGHUP, "\x03", "\x1c", "\x1b[99;5u"],
    ids=repr,
)
def test_every_way_of_quitting_restores_the_terminal(ending):
    with demo(modern=True) as program:
        program.wait_for("started")
        program.send("k")
        program.wait_until(lambda: program.emulator.keyboard_flags == [15])
        if isinstance(ending, str):
            program.send(ending + "\x1b[99;5:3u")
        else:
            program.signal(ending)
        assert ends_cleanly(program)


@on_both_displays
def test_a_crash_restores_the_terminal_before_it_is_reported(display):
    with demo(display) as program:
        program.wait_for("started")
        program.send("x")
        assert ends_cleanly(program, status=1)
        assert b"a bug in the game" in program.output.partition(modes.LEAVE)[2]


@on_both_displays
def test_it_ends_when_the_terminal_closes_even_with_no_signal(display):
    # The shell leads the session and ignores the hang-up, so the program is sent nothing.
    script = f"trap '' HUP; {shlex.join([*DEMO, display])}; exit $?"
    with PtyProgram(["sh", "-c", script]) as program:
        program.wait_for("started")
        program.hang_up()
        assert program.wait_for_exit() == 0


@on_both_displays
def test_a_terminal_that_stops_reading_cannot_keep_it_alive(display):
    with demo(display, size=(300, 60)) as program:
        program.wait_for("started")
        program.send("f")
        program.wait_for("flooding")
        program.signal(signal.SIGTERM)
        assert program.process.wait(PATIENCE) == 0
        program.answers = False  # Nobody is left to swallow them.
        assert ends_cleanly(program)


@on_both_displays
def test_ctrl_z_then_bg_and_fg_in_a_shell(display):
    with PtyProgram(BASH, env={"PS1": "$ "}, modern=True) as program:
        program.send(shlex.join([*DEMO, display]) + "\n")
        program.wait_for("started")
        program.send("k")
        program.wait_until(lambda: program.emulator.keyboard_flags == [15])
        program.send("\x1b[122;5u")
        program.wait_for("Stopped")
        assert program.emulator.left_changed() == []
        program.send("bg\n")
        program.wait_until(lambda: program.output.count(b"Stopped") == 2)
        program.resize(90, 30)
        program.send("fg\n")
        shows(program, "resumed", size=(90, 30))
        program.wait_until(lambda: program.emulator.keyboard_flags == [15])
        program.send("\x1a")
        program.wait_until(lambda: program.output.count(b"Stopped") == 3)
        program.send("kill %1; while kill -0 %1; do sleep 0.05; done; exit 7\n")
        assert ends_cleanly(program, status=7)


@pytest.mark.parametrize("stop", [signal.SIGSTOP, signal.SIGTSTP], ids=repr)
def test_it_sets_up_again_after_being_stopped(stop):
    with demo(modern=True) as program:
        program.wait_for("started")
        program.send("k")
        program.wait_until(lambda: program.emulator.keyboard_flags == [15])
        program.signal(stop)
        if stop == signal.SIGSTOP:
            os.waitpid(program.process.pid, os.WUNTRACED)
            program.emulator.feed(b"\x1b[?25h\x1b[2J")
            program.signal(signal.SIGCONT)
        shows(program, "resumed")
        program.wait_until(lambda: program.emulator.keyboard_flags == [15])
        program.send("q")
        assert ends_cleanly(program)


def test_a_modern_terminal_gets_its_features_once_it_has_answered():
    with demo("ansi", "--facts", modern=True) as program:
        program.wait_for("started")
        assert modes.BEGIN_FRAME not in program.output
        program.send("k")
        program.wait_until(lambda: program.output.endswith(modes.END_FRAME + CURSOR_QUERY))
        program.send("\x1b[107ub")
        program.wait_for("b press")
        assert program.emulator.keyboard_flags == [15]
        assert modes.BELL in program.output
        program.send("l")
        program.wait_until(lambda: program.emulator.keyboard_flags == [])
        program.send("q")
        assert ends_cleanly(program)
        for fact in (b"Synchronized output: yes", b"releases: reported", b"terminal's answers"):
            assert fact in program.output


def test_an_unchanged_frame_sends_nothing():
    with demo() as program:
        program.wait_for("started")
        program.send("\x1b[I")
        program.wait_until(lambda: "True" in program.text and program.output.endswith(CURSOR_QUERY))
        before = len(program.output)
        program.send("\x1b[I")
        program.pump(0.2)
        program.send("q")
        assert ends_cleanly(program)
        assert program.output[before:] == modes.LEAVE + CURSOR_QUERY


def test_a_mute_terminal_gets_a_held_back_frame_without_another_key():
    size = (300, 60)
    with demo("ansi", "--facts", size=size, answers=False) as program:
        program.wait_for("started")
        program.send("\x0c")
        program.wait_for("ctrl+l")
        program.send("z")
        shows(program, "z press", size=size)
        program.send("q")
        assert ends_cleanly(program)
        assert b"doesn't answer" in program.output


@on_both_displays
@pytest.mark.parametrize(
    ("env", "appearance", "bce"),
    [
        ({"TERM": None}, APPEARANCE, True),
        ({"TERM": "never-heard-of-it", "LC_ALL": "xx_XX.UTF-8"}, APPEARANCE, True),
        ({"TERM": "screen.xterm-256color", "LANG": "C"}, APPEARANCE._replace(unicode=False), False),
        ({"TERM": "linux", "LC_ALL": "C"}, Appearance(colours=8, unicode=False), True),
        ({"TERM": "vt100"}, Appearance(colours=0), False),
        ({"NO_COLOR": "1"}, Appearance(colours=0), True),
    ],
    ids=lambda value: " ".join(map(str, value.values())) if isinstance(value, dict) else "",
)
def test_it_adapts_to_the_terminal(display, env, appearance, bce):
    with demo(display, env=env, bce=bce) as program:
        shows(program, "started", appearance=appearance)
        program.send("\x1b[C\x1b[B")
        shows(program, "down press", camera=(1, 1), appearance=appearance)
        program.send("q")
        assert ends_cleanly(program)


@pytest.mark.parametrize(("env", "size"), [({}, "80x24"), ({"COLUMNS": "60"}, "60x24")])
def test_a_pty_with_no_size_is_given_one(env, size):
    with demo(size=(0, 0), env=env) as program:
        program.wait_for(f"{size} at 0,0 started")
        assert program.text.startswith(size)


def test_a_huge_window_has_margins():
    with demo(size=(410, 152)) as program:
        program.wait_for("started")
        program.send("\x1b[<0;301;3M")
        program.wait_for("press 295 1 left")
        assert program.emulator.lines()[1].startswith("     400x150")


def test_a_dumb_terminal_is_refused_untouched():
    with demo(env={"TERM": "dumb"}) as program:
        assert ends_cleanly(program, status=1)
        assert b"TERM is 'dumb'" in program.output
        assert b"\x1b" not in program.output


def test_a_pipe_is_refused():
    result = subprocess.run([*DEMO, "ansi"], input=b"", capture_output=True, cwd=ROOT)
    assert (result.returncode, result.stdout) == (1, b"")
    assert result.stderr.startswith(b"this needs a terminal")
