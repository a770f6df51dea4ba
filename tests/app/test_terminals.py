"""The real program adapts to the terminal that it finds, or says what it needs."""

import shlex

import pytest

from tests.support.commands import TEXTQUEST
from tests.support.on_pty import on_both_displays
from tests.support.player import LAUNCHER, PAUSED, PLAYING, save_game
from textquest.term.pty_wrapper import MOUSE_MODE


@on_both_displays
def test_a_window_too_small_pauses_and_says_what_it_needs(textquest, corridor, display):
    with textquest("play", "crystal", "--level", corridor, display=display) as player:
        player.sees(PLAYING)
        player.resize(79, 24)
        player.sees("needs a window of 80x24, and this one is 79x24")
        player.resize(1, 1)
        player.wait_until(lambda: player.text == "N", "the start of the message")
        player.resize(300, 100)
        player.sees(PAUSED)
        player.click("Resume")
        player.wait_until(lambda: PLAYING in player.emulator.lines()[99], "hints on the last row")
        assert player.quits()


@pytest.mark.parametrize("env", [{"STY": "7.pts-0.host"}, {"TERM": "screen.xterm-256color"}])
def test_the_mouse_is_off_in_gnu_screen_where_it_would_hold_back_esc(textquest, corridor, env):
    with textquest("edit", "crystal", corridor, env=env) as player:
        player.sees("Palette")
        assert not player.emulator.modes() & {1000, 1002, 1003}
        assert MOUSE_MODE.findall(player.output)[-1] == b"h", "`connect` would not send the pad"
        assert player.quits()


def test_esc_leaves_a_window_that_was_never_large_enough(textquest):
    with textquest(size=(40, 10)) as player:
        player.sees("80x24")
        player.press("esc", "esc")
        assert player.ends_cleanly()


@on_both_displays
def test_a_pty_with_no_size_is_taken_to_be_the_smallest(textquest, display):
    with textquest(size=(0, 0), display=display) as player:
        player.sees(LAUNCHER)
        assert "help" in player.emulator.lines()[23]
        assert player.quits()


@on_both_displays
@pytest.mark.parametrize(
    "env",
    [
        {"TERM": None},
        {"TERM": "never-heard-of-it"},
        {"TERM": "tmux-256color"},
        {"TERM": "screen"},
        {"LC_ALL": "C"},
    ],
    ids=str,
)
def test_it_plays_on_other_terminals(textquest, saves, corridor, display, env):
    save_game(saves, corridor)
    erases_in_colour = env.get("TERM") not in ("tmux-256color", "screen")
    with textquest(display=display, env=env, bce=erases_in_colour) as player:
        player.continue_game()
        assert "Corridor" in player.text and PAUSED not in player.text
        player.press("?")
        player.sees("Move left")
        assert player.quits()
        assert player.output.isascii() == ("LC_ALL" in env)


def test_a_dumb_terminal_is_told_what_an_editor_needs(textquest, saves):
    with textquest("edit", "crystal", env={"TERM": "dumb"}) as player:
        assert player.ends_cleanly(status=1)
        assert b"TERM is 'dumb'" in player.output and b"\x1b" not in player.output
    assert not saves.exists()


@pytest.mark.parametrize(("redirect", "stream"), [("> out", "output"), ("< /dev/null", "input")])
def test_a_redirection_is_told_what_is_needed(textquest, tmp_path, redirect, stream):
    script = f"{shlex.join(TEXTQUEST)} {redirect}"
    with textquest(script, program=("sh", "-c"), cwd=tmp_path) as player:
        assert player.ends_cleanly(status=1)
        assert f"standard {stream} is not one".encode() in player.output


def test_the_doctor_reports_with_no_terminal_to_play_on(textquest, saves):
    with textquest("doctor", env={"TERM": "dumb"}) as player:
        assert player.ends_cleanly()
        assert b"TERM is 'dumb'" in player.output and bytes(saves) in player.output
