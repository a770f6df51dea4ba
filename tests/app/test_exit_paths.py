"""However the real program ends or stops, the game is kept and the terminal is put right."""

import re
import shlex
import signal
import sys

import pytest

from tests.app.crashing_program import FATAL_COLUMN
from tests.support.commands import TEXTQUEST
from tests.support.on_pty import BASH, on_both_displays
from tests.support.player import KEYS, LAUNCHER, PAUSED, PLAYING, save_game, saved_game
from tests.support.samples import played_back
from textquest.core.limits import TICKS_PER_SECOND
from textquest.games import load_kit
from textquest.replays import start_replay
from textquest.store.replay_files import read_replay
from textquest.term import modes


def play_a_second(player):
    player.continue_game()
    player.press("right")
    player.wait_until(lambda: re.search(r"0:(?!00)\d\d", player.text), "the clock run")


def was_kept(saves, start):
    game = saved_game(saves)
    assert game.tick >= TICKS_PER_SECOND
    assert game.world.hero.body.x > start.world.hero.body.x
    return True


@pytest.mark.parametrize(
    ("ending", "display"),
    [
        (KEYS["ctrl+c"], "ansi"),
        (KEYS["ctrl+c"], "curses"),
        (signal.SIGTERM, "ansi"),
        (signal.SIGTERM, "curses"),
        (signal.SIGQUIT, "ansi"),
        (signal.SIGINT, "curses"),
    ],
    ids=repr,
)
def test_quitting_in_mid_play_saves_and_restores(textquest, saves, corridor, ending, display):
    start = save_game(saves, corridor)
    with textquest(display=display, modern=True) as player:
        play_a_second(player)
        assert player.emulator.keyboard_flags == [15]
        if isinstance(ending, str):
            player.send(ending)
        else:
            player.signal(ending)
        assert player.ends_cleanly()
    assert was_kept(saves, start)


@on_both_displays
@pytest.mark.parametrize("prelude", ["exec", "trap '' HUP;"], ids=["signalled", "ignoring SIGHUP"])
def test_a_closed_terminal_saves_and_exits(textquest, saves, corridor, display, prelude):
    start = save_game(saves, corridor)
    script = f"{prelude} {shlex.join(TEXTQUEST)}; exit $?"
    with textquest(script, program=("sh", "-c"), display=display) as player:
        play_a_second(player)
        player.hang_up()
        assert player.wait_for_exit() == 0
    assert was_kept(saves, start)


@on_both_displays
def test_ctrl_z_then_fg_comes_back_paused(textquest, saves, corridor, display):
    start = save_game(saves, corridor)
    with textquest(program=BASH, display=display, env={"PS1": "$ "}, modern=True) as player:
        player.send(shlex.join(TEXTQUEST) + "\n")
        play_a_second(player)
        player.suspend_and_resume()
        assert player.sees(PAUSED) and player.sees("Corridor")
        player.choose("Resume")
        player.sees(PLAYING)
        assert player.quits()
    assert was_kept(saves, start)


@pytest.mark.parametrize(("method", "display"), [("step", "ansi"), ("draw", "curses")])
def test_a_crash_saves_and_logs_with_a_replay(textquest, saves, corridor, method, display):
    save_game(saves, corridor)
    crashing = (sys.executable, "-m", "tests.app.crashing_program", method)
    with textquest(program=crashing, display=display, modern=True) as player:
        player.continue_game()
        player.wait_until(lambda: player.press("right") or b"crashed" in player.output)
        assert player.wait_for_exit() == 1
        assert player.emulator.left_changed() == []
        printed = player.output.partition(modes.LEAVE)[2].decode()
    [log] = (saves / "crashes").glob("*.log")
    assert str(log) in printed and "Traceback" not in printed
    assert "RuntimeError: a bug in the game" in log.read_text()
    assert str(log.with_suffix(".replay")) in log.read_text()
    assert saved_game(saves).world.hero.body.x == FATAL_COLUMN
    replay = read_replay(log.with_suffix(".replay"))
    run = played_back(start_replay(load_kit("crystal"), log, replay), replay)
    assert any(game.digest() == saved_game(saves).digest() for game, _ in run)


@on_both_displays
def test_a_still_screen_sends_nothing_and_never_wakes(textquest, saves, corridor, display):
    def is_asleep():
        return player.is_asleep(player.process.pid)

    save_game(saves, corridor)
    with textquest(display=display) as player:
        player.sees(LAUNCHER)
        player.wait_until(is_asleep, "the launcher sleep")
        player.choose("Continue")
        player.sees(PAUSED)
        player.wait_until(is_asleep, "the paused game sleep")
        player.hang_up()
        assert player.wait_for_exit() == 0
