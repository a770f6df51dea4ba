"""The try-out of held keys before a first play."""

from contextlib import nullcontext

import pytest
from click.testing import CliRunner

from tests.support.in_process import InProcessPlayer
from tests.support.player import KEYS, PAUSED, save_game
from textquest.cli import options, play
from textquest.core.game import Setup
from textquest.games import load_frontend, load_kit
from textquest.input.events import Key

TRY_OUT, CHOICE = "Try out the keys", "How should held keys work?"
NEW_GAME = {
    "crystal": ("Crystal", "New game", "Normal", "Slot 1", "Set out"),
    "dungeon": ("Caverns of Serpentile", "Endless caverns", "New run"),
}
each_game = pytest.mark.parametrize("game", NEW_GAME)


@pytest.fixture(autouse=True)
def allowed(monkeypatch):
    monkeypatch.delenv("TEXTQUEST_NO_TRY_OUT")


@each_game
def test_it_measures_the_keys_for_ten_seconds_and_then_offers_the_modes(player, tmp_path, game):
    player.choose(*NEW_GAME[game])
    player.skip(11)
    player.sees("from your first key")
    before = player.text
    player.hold(KEYS["right"], 1, delay=0.3, gap=0.05)
    assert player.sees("after 300 ms, every 50 ms")
    assert player.text.split("\n")[8:] != before.split("\n")[8:]
    player.skip(8.5)
    player.sees("1 s left")
    player.skip(1.5)
    assert player.sees(CHOICE) and player.game.tick == 0
    player.choose("Latch")
    assert player.game.tick > 0
    settings = InProcessPlayer(tmp_path).shell.settings
    assert (settings.keys, settings.repeat_delay, settings.try_out) == ("latch", 300, "off")


def test_a_key_that_is_still_held_chooses_nothing_and_flow_is_kept_as_auto(player):
    player.choose(*NEW_GAME["dungeon"])
    player.press("\t")
    player.sees("Hold mode")
    player.press("right")
    player.skip(9)
    player.hold(" ", 2)
    player.watch(0.5)
    assert player.sees(CHOICE) and player.selected() == ["Hold"]
    player.choose("Flow")
    assert player.shell.settings.keys == "auto" and CHOICE not in player.text


@pytest.mark.parametrize("key", ["enter", "esc"])
def test_it_can_be_skipped_and_comes_back_only_when_asked_for(tmp_path, key):
    save_game(tmp_path, "1-1")
    player = InProcessPlayer(tmp_path)
    player.choose("Continue")
    player.sees(TRY_OUT)
    player.press(key)
    player.sees(PAUSED)
    player.quit()
    player = InProcessPlayer(tmp_path, keys="auto")
    player.choose(*NEW_GAME["dungeon"])
    assert TRY_OUT not in player.text
    player.press("esc", "esc", "esc")
    player.choose("Settings", "Try-out", "Try-out")
    player.press("esc")
    player.choose("Continue")
    player.sees(TRY_OUT)


def test_the_games_own_menus_do_not_open_in_it(player):
    player.choose(*NEW_GAME["dungeon"])
    player.press("o", "m")
    player.sees(TRY_OUT)


@pytest.mark.parametrize("reason", ["releases", "pad", "mode"])
def test_it_is_left_out_where_it_is_not_needed(tmp_path, reason):
    save_game(tmp_path, "1-1")
    player = InProcessPlayer(tmp_path, keys="hold" if reason == "mode" else "auto")
    player.terminal.has_kitty_keys = reason == "releases"
    player.tell(Key("pad:a" if reason == "pad" else "enter"))
    assert player.sees(PAUSED) and player.shell.settings.try_out == "auto"


@pytest.mark.parametrize("option", ["--level", "--password"])
def test_the_command_line_goes_straight_into_a_level(player, monkeypatch, option):
    monkeypatch.setattr(
        options, "interactive_shell", lambda screen, or_words: nullcontext(player.shell)
    )
    value = "1-1" if option == "--level" else load_kit("crystal").password(Setup("crystal", "1-1"))
    assert CliRunner().invoke(play.command, ["crystal", option, value]).exit_code == 0
    player.watch(0.2)
    assert player.game.tick > 0


def test_its_levels_have_nothing_that_hurts_and_no_way_to_win():
    crystal = load_frontend("crystal").try_out_game().world.level
    field = crystal.maps[crystal.start.map]
    assert not field.monsters and not field.portals and crystal.crystal.map != crystal.start.map
    assert set(field.things.values()) == {"shard"}
    dungeon = load_frontend("dungeon").try_out_game()
    assert load_kit("dungeon").warnings(dungeon) == ["there is no way to walk to the staircase"]
    assert not dungeon.world.here.creatures


def test_a_slowed_game_counts_the_keyboards_timing_in_its_own_ticks(tmp_path):
    save_game(tmp_path, "1-1")
    player = InProcessPlayer(
        tmp_path, speed=50, repeat_delay=400, repeat_interval=40, try_out="off"
    )
    player.choose("Continue", "Resume")
    assert player.shell.stack[-1].repeat_timing == (200, 20)


@each_game
def test_every_modes_advice_names_the_key_that_jumps_or_attacks(player, game):
    player.choose(*NEW_GAME[game])
    for mode in ("Flow", "Hold", "Latch"):
        assert player.sees(f"{mode} mode")
        words = " ".join(player.text.replace("│", " ").split())
        assert {"crystal": "[↑] to jump.", "dungeon": "[Space] to attack."}[game] in words
        player.press("\t")
        player.skip(1)  # A Tab that closely follows another is held back.
    assert player.sees("Flow mode") and player.sees("one step.")
