"""The campaign's screens, from its first level to its ending."""

import re

from tests.games.dungeon.player import (
    TITLE,
    continuing,
    practising,
    saved_game,
)
from tests.games.dungeon.scenes import frozen, place, scene, solution
from tests.games.real_time import play_out
from tests.support.in_process import InProcessPlayer
from tests.support.player import KEYS
from textquest.api import read_password
from textquest.core.game import Setup
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.table_loader import load_tables
from textquest.store.scores import best_scores


def test_level_1s_password_typed_in_lower_case_on_another_machine_starts_level_2(tmp_path):
    player = continuing(tmp_path / "home", KIT.new_game("1", 0, "normal"))
    player.shell.stack[-1].begin(Setup("dungeon", "1"))
    play_out(player, solution("chain", "1.replay").actions())
    player.sees("Pieces of heart  2 of 2")
    password = re.search(r"Next password +(\S+)", player.text)[1]
    hero = player.game.world.hero

    stranger = InProcessPlayer(tmp_path / "elsewhere")
    stranger.choose("Enter a password")
    stranger.press(*password.lower(), "enter")
    stranger.sees("Level 2")
    again = stranger.game.world.hero
    assert (again.gear, again.pieces, stranger.game.score) == (hero.gear, 2, 0)

    player.press("enter", "enter")
    assert player.game.setup.level == "2" and player.game.score > 0


def test_the_last_stairs_lead_to_the_ending_and_the_score_table(tmp_path):
    player = continuing(tmp_path, KIT.new_game("1", 0, "normal"))
    run = solution("12.replay")
    player.shell.stack[-1].begin(run.setup)
    play_out(player, run.actions())
    points = player.game.score
    player.choose("Climb to the daylight", "Scores")
    player.sees("Slew Serpentile")
    player.press("esc")
    assert "Continue" not in player.text
    player.choose("Load a game", "Slot 1")
    player.watch(1)
    player.choose("Climb to the daylight", "Rest")
    player.sees("Endless caverns")
    (score,) = best_scores(tmp_path)
    assert (score.mode, score.depth, score.score) == ("Campaign", 12, points)


def test_the_main_menu_loses_nothing_of_a_practice_run(tmp_path):
    player = practising(tmp_path, "@.....")
    player.press("right", "esc")
    player.choose("Main menu", "Resume")
    assert place(player.game) == (1, 0) and not list(tmp_path.iterdir())


def test_the_game_saves_by_itself_at_each_cavern(tmp_path):
    player = continuing(tmp_path, scene("@1", "1.."))
    player.hold(KEYS["right"], 0.8)
    assert saved_game(tmp_path).world.cavern_index == 1


def test_dying_says_why_and_starts_the_level_again(tmp_path):
    player = practising(tmp_path, '@c"')
    player.press("right", "right")
    player.game.world.hero.hp = 1
    player.watch(1)
    player.sees("Slain by poison")
    player.watch(2)
    assert (place(player.game), player.game.score, player.game.deaths) == ((0, 0), 0, 1)


def test_the_equipment_screen_describes_each_item_and_wields_a_weapon(tmp_path):
    player = practising(tmp_path, "@", gear=[*load_tables().weapons, *load_tables().charms])
    player.press("enter")
    for name in player.game.world.hero.gear:
        player.select(name)
        player.sees(
            " ".join({**load_tables().weapons, **load_tables().charms}[name].about.split()[:3])
        )
        player.press("down")
    player.press(*["up"] * 10)
    player.choose("Longbow")
    assert player.game.world.hero.weapon == "Longbow" and player.shell.stack[-1].real_time


def test_the_map_fills_in_and_names_where_doors_lead(tmp_path):
    player = practising(tmp_path, "@.1", "1" + "." * 30 + "c")
    player.press("m")
    assert "unexplored" in player.text and "$ gold" in player.text
    player.press("m")
    player.hold(KEYS["right"], 1)
    player.press("m")
    assert "A Cavern 1" in player.text and player.text.count("$") == 1
    player.press("esc")
    player.hold(KEYS["right"], 3.2)
    player.press("m")
    assert player.text.count("$") == 2
    player.press("left")
    player.sees("A Cavern 2")


def test_the_bestiary_records_weaknesses_as_they_are_learnt(tmp_path):
    player = continuing(tmp_path, frozen(scene("@s", weapon="Mace"), hp=999))
    player.press("space", "esc")
    later = InProcessPlayer(tmp_path)
    later.choose(TITLE, "Bestiary")
    assert "1 of 24" in later.text and re.search("Impact +200% +weak", later.text)
    assert re.search("Cutting +\\? +not yet tried", later.text)


def test_the_pause_shows_the_current_password(tmp_path):
    player = continuing(tmp_path, KIT.new_game("5", 0, "normal"))
    for key in ("o", "enter"):
        player.press(key)
        shown = re.search(r"Password: (\S+)", player.text)
        assert read_password(shown[1]).level == "5"
        player.press(key)
