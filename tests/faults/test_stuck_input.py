"""The dungeon's hero stops when the player does. tests/app has the same for Crystal."""

import pytest

from tests.games.dungeon.player import practising
from tests.support.player import FOCUS_LOST, KEYS, PAUSED
from textquest.input.events import Key, PadPlugged

CORRIDOR = "@" + "." * 60 + "1", "1."
EXACT_RIGHT = "\x1b[120u\x1b[120;1:3u\x1b[1;1:1C"  # A release, and then a key that stays down.


def column(player):
    return player.game.world.hero.x


@pytest.mark.parametrize(
    ("keys", "hold", "interrupt"),
    [
        ("latch", lambda p: p.send(KEYS["right"]), lambda p: p.send(FOCUS_LOST)),
        ("auto", lambda p: p.send(EXACT_RIGHT), lambda p: p.send(FOCUS_LOST)),
        (
            "auto",
            lambda p: p.tell(Key("pad:right", exact=True)),
            lambda p: p.tell(PadPlugged(False)),
        ),
    ],
    ids=["latched", "exact", "pad"],
)
def test_a_key_that_is_down_is_let_go_at_an_interruption(saves, keys, hold, interrupt):
    player = practising(saves, *CORRIDOR, keys=keys)
    start = column(player)
    hold(player)
    player.watch(1)
    interrupt(player)
    player.sees(PAUSED)
    stopped = column(player)
    player.choose("Resume")
    player.watch(2)
    assert start + 3 < stopped == column(player)


def test_a_burst_of_queued_repeats_is_a_step_and_not_a_run(saves):
    player = practising(saves, *CORRIDOR)
    start = column(player)
    player.send(KEYS["right"] * 300)
    player.watch(3)
    assert 0 < column(player) - start <= 2


def test_keys_mashed_on_the_way_down_the_stairs_do_not_dismiss_the_tally(saves):
    player = practising(saves, "@>.1", "1.")
    player.watch(1)
    player.press("right")
    for _ in range(40):
        player.send(" \r" if player.game.status == "won" else "")
        player.watch(0.05)
        if not player.shell.stack[-1].real_time:
            break
    tally = player.shell.stack[-1]
    for _ in range(5):
        player.send(" \r")
        player.watch(0.05)
    assert player.shell.stack[-1] is tally and player.sees("Treasure")
