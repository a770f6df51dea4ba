"""Esc does the same in every game: it cancels or pauses, and then saves and leaves."""

import pytest

from tests.games.dungeon.player import practising
from tests.support.in_process import InProcessPlayer
from tests.support.player import LAUNCHER
from textquest.games import LISTINGS, load_frontend, load_kit
from textquest.store.save_file import Save
from textquest.store.slots import Slot


@pytest.mark.parametrize("name", LISTINGS)
def test_esc_pauses_and_then_saves_and_leaves(tmp_path, name):
    kit, slot = load_kit(name), Slot(tmp_path, name, 1)
    slot.write(Save(name, "begun", 0, kit.snapshot(kit.new_game(None, 0, "normal"))))
    slot.release()
    player = InProcessPlayer(tmp_path)
    player.choose("Continue")
    if "Resume" in player.text:
        player.choose("Resume")
    player.press("right", "esc")
    scene = player.shell.stack[-2]
    game = scene.session.game if scene.real_time else scene.controller.undoable.battle
    assert player.selected() == ["Resume"] and "Esc save and leave" in player.text
    assert "Save and leave" in player.text and "Main menu" not in player.text
    player.press("esc")
    player.sees(LAUNCHER)
    assert kit.restore(slot.path, slot.read().data).digest() == game.digest()


@pytest.mark.parametrize(
    ("aim", "let_go"), [(" ", ""), ("\x1b[32;1:1u", "\x1b[32;1:3u")], ids=["plain", "releases"]
)
def test_esc_lowers_a_drawn_bow_before_it_pauses(tmp_path, aim, let_go):
    player = practising(tmp_path, "@.....", gear=["Bow", "Tell's Ring"], weapon="Bow")
    player.send(let_go)
    hero = player.game.world.hero
    arrows = hero.arrows
    player.press(aim)
    assert hero.aiming and arrows
    player.press("esc", let_go)
    assert not hero.aiming and hero.arrows == arrows and "Paused" not in player.text
    player.press("esc")
    player.sees("Paused")


@pytest.mark.parametrize("name", ["crystal", "dungeon"])
def test_the_help_and_the_pause_after_it_say_what_esc_does(tmp_path, name):
    player = InProcessPlayer(tmp_path)
    game = load_kit(name).new_game(None, 0, "normal")
    load_frontend(name).open_practice(player.shell, game, None)
    player.press("?")
    player.sees("Once paused, Esc leaves the game")
    player.press("esc")
    assert player.sees("Paused") and "Enter resume   Esc leave" in player.text
