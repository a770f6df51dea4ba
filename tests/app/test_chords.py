"""With kitty's keyboard protocol, a chord begins with a press of Ctrl or Shift."""

import pytest

from tests.games.dungeon.player import practising
from tests.support.in_process import InProcessPlayer
from tests.support.player import FOCUS_LOST, PAUSED
from textquest.term.terminal_events import TerminalEvent

FIELD = "." * 9 + "@" + "." * 9
CTRL, CTRL_UP = "\x1b[57442;5u", "\x1b[57442;1:3u"
RIGHT_SHIFT, RIGHT_SHIFT_UP = "\x1b[57447;2u", "\x1b[57447;1:3u"


def type_slowly(player, *sequences):
    for sequence in sequences:
        player.send(sequence) if isinstance(sequence, str) else player.tell(sequence)
        player.watch(0.2)


@pytest.fixture
def player(saves):
    return practising(saves, FIELD, bombs=5)


def test_ctrl_l_only_redraws(player):
    type_slowly(player, CTRL, "\x1b[57442;5:2u", "\x1b[108;5u", "\x1b[108;5:3u", CTRL_UP)
    assert player.terminal.redraws == 1 and not player.game.world.bombs


@pytest.mark.parametrize(
    "rest",
    [
        ["\x1b[98;5u", "\x1b[98;5:3u"],
        [RIGHT_SHIFT, RIGHT_SHIFT_UP],
        ["\x1b[<80;5;5M"],
        [TerminalEvent.RESUMED],
        [FOCUS_LOST],
    ],
    ids=["Ctrl-B", "Ctrl-Shift", "Ctrl and the wheel", "Ctrl-Z", "Ctrl and another window"],
)
def test_no_chord_with_ctrl_sets_a_bomb(player, rest):
    type_slowly(player, CTRL, *rest, CTRL_UP)
    if PAUSED in player.text:
        player.choose("Resume")
    player.press("right")
    assert not player.game.world.bombs


def test_ctrl_c_keeps_the_bombs(player):
    world = player.game.world
    type_slowly(player, CTRL, TerminalEvent.QUIT)
    assert not player.running and not world.bombs


def test_ctrl_and_an_arrow_set_a_bomb_and_walk_away(player):
    start = player.game.world.hero.x
    type_slowly(player, CTRL, "\x1b[1;5C")
    assert len(player.game.world.bombs) == 1 and player.game.world.hero.x > start


def test_help_with_right_shift_opens_only_what_f1_does(player, saves):
    other = practising(saves, FIELD)
    other.press("f1")
    type_slowly(player, RIGHT_SHIFT)
    assert PAUSED not in player.text
    type_slowly(player, "\x1b[47:63;2u", "\x1b[47:63;2:3u", RIGHT_SHIFT_UP)
    assert list(map(type, player.shell.stack)) == list(map(type, other.shell.stack))


def test_a_modifier_bound_in_crystal_is_no_part_of_a_chord_either(saves, corridor):
    player = InProcessPlayer(saves, corridor, bindings={"crystal": {"right": ("left-ctrl",)}})
    body = player.game.world.hero.body
    start = body.x
    type_slowly(player, CTRL, "\x1b[108;5u", CTRL_UP)
    assert body.x == start
    type_slowly(player, CTRL, CTRL_UP)
    assert body.x > start
