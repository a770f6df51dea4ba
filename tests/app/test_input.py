"""Key bytes, as the real program hears them on a pty."""

import re

import pytest

from tests.support.on_pty import on_both_displays
from tests.support.player import (
    FOCUS_LOST,
    KEYS,
    LAUNCHER,
    PAUSED,
    clicked,
    pasted,
    save_game,
    saved_game,
    write_level,
)

HEARD = [
    (b"\x1bOA", "↑ pressed"),  # An arrow in application mode.
    (b"\x1bOt", "4 pressed"),  # The keypad in application mode,
    (b"\x1b[E", "Centre pressed"),  # with Num Lock off,
    (b"\x1b[57405;129u", "6 pressed"),  # and with it on.
    (b"\x13", "Ctrl+S pressed"),
    (b"Z", "Z pressed"),  # Caps Lock.
    (b"\x1b[120;65u", "X pressed"),
    ("ц".encode(), "W pressed"),
    (b"\xff\xfe\xc3q", "Q pressed"),  # Invalid UTF-8.
    (b"\x1b[99;99;99x\x1b]11;rgb:0/0/0\x07k", "K pressed"),  # Unknown sequences.
    (clicked(249, 4).encode(), "Mouse left press at column 250, row 5"),
    (pasted("\x03\x1b" * 200_000).encode(), "Pasted 64,000 characters"),
    (FOCUS_LOST.encode(), "Focus lost"),
]


def heard(player):
    """The doctor's list of inputs, newest first."""
    lines = player.text.partition("click, or paste:")[2].split("\n")[1:]
    return [found[1] for line in lines if (found := re.search(r"│ (\S.*?)  ", line))]


@on_both_displays
def test_the_doctor_names_each_input_and_nothing_else(textquest, display):
    with textquest("doctor", size=(260, 24), display=display) as player:
        player.sees("click, or paste")
        before = []
        for sent, name in HEARD:
            player.send(sent)
            player.sees(name)
            if "Mouse" in name:
                player.sees("release at")
            else:
                assert heard(player) == [name, *before][:5]
            before = heard(player)
        player.press("esc", "esc")
        assert player.ends_cleanly()
        assert b"260 columns by 24 rows" in player.output[-1500:]


def test_the_doctor_loses_no_key_on_a_terminal_that_never_answers(textquest):
    with textquest("doctor", answers=False) as player:
        player.sees("doesn't answer")
        player.press(*"abcde")
        player.sees("E pressed")
        assert heard(player) == [f"{letter} pressed" for letter in "EDCBA"]
        assert player.text.count("Key releases") == 1


def test_a_sequence_split_across_reads_is_one_key(textquest):
    with textquest("doctor", answers=False) as player:
        player.sees("click, or paste")
        player.send("\x1b[1")
        player.watch(0.005)
        player.send("5~z")
        player.sees("Z pressed")
        # A busy machine may make the tail late, and then it is dropped. It is never typed.
        assert heard(player) in (["Z pressed", "F5 pressed"], ["Z pressed"])


def test_a_large_paste_presses_no_key_in_a_menu(textquest):
    with textquest() as player:
        player.sees(LAUNCHER)
        player.send(pasted("jj\r\x1b\x03" * 100_000))
        player.choose("Enter a password")
        player.sees("Type or paste")
        player.send(pasted("a" * 500_000))
        player.sees("A" * 24)
        assert player.quits()


def seconds_played(player):
    return int(re.search(r"0:(\d\d)", player.emulator.lines()[0])[1])


def play_on(player):
    """Leave the keys alone for at least a second of the game's time."""
    until = seconds_played(player) + 2
    player.wait_until(lambda: seconds_played(player) >= until, "the clock run")


@pytest.mark.parametrize(
    ("keys", "sent"),
    [
        ("latch", KEYS["right"]),
        ("auto", "\x1b[120u\x1b[120;1:3u\x1b[1;1:1C"),  # A release, and then a key that stays down.
    ],
    ids=["latched", "exact"],
)
def test_lost_focus_pauses_and_lets_go(textquest, saves, tmp_path, keys, sent):
    start = save_game(saves, write_level(tmp_path, length=600)).world.hero.body.x
    with textquest("--keys", keys, modern=True) as player:
        player.continue_game()
        player.send(sent)
        play_on(player)
        player.send(FOCUS_LOST)
        player.sees(PAUSED)
        # The first tick is saved too; the save to wait for is the pause's.
        player.wait_until(lambda: saved_game(saves).tick > 1, "a save")
        stopped = saved_game(saves).world.hero.body.x
        player.choose("Resume")
        play_on(player)
        assert player.quits()
    assert start < stopped <= saved_game(saves).world.hero.body.x <= stopped + 1


def test_a_burst_of_queued_repeats_is_a_step_and_not_a_run(textquest, saves, corridor):
    start = save_game(saves, corridor).world.hero.body.x
    with textquest() as player:
        player.continue_game()
        player.send(KEYS["right"] * 300)
        play_on(player)
        assert player.quits()
    assert 0 < saved_game(saves).world.hero.body.x - start <= 4
