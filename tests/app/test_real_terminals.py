"""Terminals that aren't what their names say."""

import os

import pytest

from tests.support.emulator import VERSION, is_ambiguous
from tests.support.on_pty import on_both_displays
from tests.support.player import LAUNCHER, PAUSED, PLAYING, write_level
from tests.support.samples import write

INDEXED_BACKGROUND = b"48;5;"


@on_both_displays
def test_plain_xterm_gets_256_colours(textquest, display):
    with textquest(display=display, env={"TERM": "xterm"}) as player:
        assert player.sees(LAUNCHER) and INDEXED_BACKGROUND in player.output


@on_both_displays
def test_the_colours_setting_overrides_the_name_at_once(textquest, saves, display):
    saves.mkdir()
    write(saves / "settings.toml", "colours = 16\n")
    with textquest(display=display, env={"TERM": "screen"}) as player:
        player.choose("Settings")
        player.select("Colours")
        assert INDEXED_BACKGROUND not in player.output
        player.press("left")
        player.wait_until(lambda: INDEXED_BACKGROUND in player.output, "256 colours")


@on_both_displays
def test_rows_fit_where_ambiguous_characters_are_wide(textquest, tmp_path, display):
    level = write_level(tmp_path)
    write(level, level.read_text().replace('"Test"', '"水晶 café"'))
    with textquest("play", "crystal", "--level", level, display=display) as player:
        player.emulator.screen.wide_ambiguous = True
        player.sees(PLAYING)
        player.press("esc")
        assert player.sees(PAUSED) and player.sees("水晶 cafe")
        assert not any(map(is_ambiguous, player.text))
        box = [y for y, line in enumerate(player.emulator.lines()) if "|" in line]
        rows = [player.emulator.screen.buffer[y] for y in box]
        edges = {tuple(x for x in range(80) if row[x].data == "|") for row in rows}
        assert len(box) > 5 and len(edges) == 1
        assert player.quits()


def test_the_colours_setting_overrides_the_terminals_answer(textquest, saves):
    saves.mkdir()
    write(saves / "settings.toml", "colours = 256\n")
    with textquest("doctor") as player:
        player.emulator.identity = {VERSION: "\x1bP>|foot(1.16.2)\x1b\\"}
        assert player.sees("on foot(1.16.2)") and player.quits()
        _, _, after_the_probe = player.output.partition(b"$qm")
        assert INDEXED_BACKGROUND in after_the_probe and b"8;2;" not in after_the_probe


def test_gnu_screen_is_known_across_ssh_and_leaves_no_picture(textquest):
    with textquest(env={"TERM": "screen-256color"}) as player:
        player.sees(LAUNCHER)
        assert b"\x1b[>c" in player.output and 1002 in player.emulator.modes()
        player.send("\x1b[>83;40900;0c")
        player.wait_until(lambda: not player.emulator.modes() & {1000, 1002}, "the mouse off")
        assert player.quits() and not player.text.strip()


@pytest.mark.parametrize(
    ("program", "variable", "attached", "detached"),
    [
        ("tmux", "TMUX_PANE", "(attached)", ""),
        ("screen", "STY", "1.a (Attached)", "1.a (Detached)"),
    ],
)
def test_a_game_pauses_when_it_is_detached(
    textquest, corridor, tmp_path, program, variable, attached, detached
):
    """The stand-in answers "attached" the first time that it is asked, and "detached" after."""
    script = f'[ -e "$0.asked" ] && echo "{detached}" || echo "{attached}"; : >"$0.asked"'
    write(tmp_path / program, f"#!/bin/sh\n{script}\n").chmod(0o755)
    env = {variable: "1.a", "PATH": f"{tmp_path}:{os.defpath}"}
    with textquest("play", "crystal", "--level", corridor, env=env) as player:
        assert player.sees(PLAYING) and player.sees(PAUSED)
