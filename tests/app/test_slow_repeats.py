"""Keyboards that repeat slowly. macOS does so every 83 ms."""

import pytest

from tests.games.dungeon.player import save_game
from tests.games.dungeon.scenes import scene
from tests.games.tactics.screen_driver import visit_town
from tests.support.in_process import InProcessPlayer, resumed
from tests.support.player import KEYS, PAUSED, TITLE
from textquest.store.save_file import read_save

pytestmark = pytest.mark.parametrize("gap", [1 / 30, 0.083, 0.12])


def test_a_held_enter_pauses_once(saves, corridor, gap):
    player = InProcessPlayer(saves, corridor)
    player.hold(KEYS["enter"], 2, gap=gap)
    player.watch(1)
    assert player.sees(PAUSED) and player.game.tick == 0


@pytest.mark.parametrize(
    "sent", ["\r", " ", "\r\x1b[9;9R"], ids=["Enter", "Space", "Enter and position reports"]
)
def test_a_held_key_opens_one_menu(saves, gap, sent):
    player = InProcessPlayer(saves)
    player.hold(sent, 2, gap=gap)
    player.watch(1)
    assert player.sees(TITLE) and len(player.shell.stack) == 2


def test_a_held_arrow_runs_as_far_at_any_rate(saves, corridor, gap):
    def column(gap):
        player = InProcessPlayer(saves, corridor)
        player.hold(KEYS["right"], 2.4, gap=gap)
        return player.game.world.hero.body.x

    assert abs(column(gap) - column(1 / 50)) <= 1


def in_the_dungeon(saves):
    game = scene("@........")
    game.world.hero.bombs = 5
    save_game(saves, game)
    return resumed(saves)


@pytest.mark.parametrize("key", ["o", "m"])
def test_a_held_letter_opens_its_screen_and_leaves_it_open(saves, gap, key):
    player = in_the_dungeon(saves)
    depth = len(player.shell.stack)
    player.hold(key, 1.5, gap=gap)
    player.watch(0.5)
    assert len(player.shell.stack) == depth + 1


def test_a_held_key_sets_one_bomb(saves, gap):
    player = in_the_dungeon(saves)
    player.send("b")
    player.watch(0.2)
    player.game.world.hero.x += 4  # Or the first bomb would be in the way of a second.
    player.watch(0.2)
    player.hold("b", 0.6, delay=gap, gap=gap)
    assert player.game.world.hero.bombs == 4


def test_a_held_order_is_given_to_one_hero(saves, gap):
    player = InProcessPlayer(saves)
    visit_town(player, fight=True)
    player.hold("s", 2, gap=gap)
    player.watch(1)
    assert read_save(saves / "tactics/slot1.save").data["field"]["done"] == [0]


def test_two_quick_enters_are_two_presses(saves, gap):
    player = InProcessPlayer(saves)
    player.hold(KEYS["enter"], 2 * gap, delay=gap, gap=gap)
    player.watch(1)
    assert len(player.shell.stack) == 3
