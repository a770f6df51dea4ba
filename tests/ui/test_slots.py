"""Choosing, erasing and restoring saves."""

import pytest

from tests.support.player import PAUSED, save_game, saved_game, write_level
from textquest.store.slots import Slot


@pytest.fixture
def slot(saves, tmp_path):
    save_game(saves, write_level(tmp_path))
    return Slot(saves, "crystal", 1)


def test_a_new_game_offers_an_empty_slot_and_asks_before_replacing(slot, player):
    before = slot.path.read_bytes()
    player.choose("Crystal", "New game", "Normal")
    assert player.selected()[0].split() == ["Slot", "2", "Empty"]
    player.choose("Slot 1")
    assert player.selected() == ["Keep it"]
    player.press("enter")
    assert slot.path.read_bytes() == before
    player.choose("Slot 1", "Replace it")
    assert slot.path.read_bytes() == before and player.sees("Act 1")


def test_a_slot_that_another_copy_has_open_is_not_erased(slot, player):
    slot.claim()
    player.choose("Crystal", "Load a game")
    player.press("delete")
    player.choose("Erase it for good")
    slot.release()
    assert player.sees("open in another copy") and not slot.empty


def test_restoring_that_is_put_off_is_offered_again(slot, player, saves, tmp_path):
    save_game(saves, write_level(tmp_path))
    slot.path.write_bytes(b"")
    player.choose("Continue", "Not now", "Continue", "Load the save before it")
    assert player.sees(PAUSED)
    player.quit()
    assert saved_game(saves).tick == 0


def test_a_save_from_a_later_version_is_refused_untouched(slot, player):
    slot.path.write_text('{"format": 99}')
    player.choose("Continue")
    assert player.sees("format 99") and slot.path.read_text() == '{"format": 99}'


def test_a_games_menus_keep_its_sky(player):
    def sky():
        return [row[0] for row in player.terminal.canvas.rows]

    launchers = sky()
    player.choose("Caverns of Serpentile")
    own = sky()
    player.choose("New game")
    assert player.sees("Slot 1") and sky() == own != launchers
