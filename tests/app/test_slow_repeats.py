"""Keyboards that repeat slowly. macOS does so every 83 ms."""

import pytest

from tests.support.in_process import InProcessPlayer
from tests.support.player import KEYS, PAUSED, TITLE

pytestmark = pytest.mark.parametrize("gap", [1 / 30, 0.083, 0.12])


def test_a_held_enter_pauses_once(saves, corridor, gap):
    player = InProcessPlayer(saves, corridor)
    player.hold(KEYS["enter"], 2, gap=gap)
    player.watch(1)
    assert player.sees(PAUSED) and player.game.tick == 0


def test_a_held_enter_opens_one_menu(saves, gap):
    player = InProcessPlayer(saves)
    player.hold(KEYS["enter"], 2, gap=gap)
    player.watch(1)
    assert player.sees(TITLE) and len(player.shell.stack) == 2


def test_position_reports_between_repeats_change_nothing(saves, gap):
    player = InProcessPlayer(saves)
    player.hold(KEYS["enter"] + "\x1b[9;9R", 2, gap=gap)
    player.watch(1)
    assert player.sees(TITLE) and len(player.shell.stack) == 2


def test_a_held_arrow_runs_as_far_at_any_rate(saves, corridor, gap):
    def column(gap):
        player = InProcessPlayer(saves, corridor)
        player.hold(KEYS["right"], 2.4, gap=gap)
        return player.game.world.hero.body.x

    assert abs(column(gap) - column(1 / 50)) <= 1
