"""Passwords, Level select and a player's own levels: their slots and their records."""

import re

import pytest

from tests.faults.work_in_progress import DUNGEON, start
from tests.games.crystal.scenes import solution
from tests.games.dungeon.scenes import level_text
from tests.games.real_time import play_out
from tests.games.tactics.screen_driver import visit_town
from tests.support.in_process import InProcessPlayer
from tests.support.player import KEYS, PAUSED, RESULTS, pasted, write_level
from textquest.core.game import Setup
from textquest.games import load_frontend, load_kit
from textquest.games.crystal.player_records import RECORDS_FILE, BestRun, Records
from textquest.store.slots import claim_free_slot, used_slots

PASSWORDS = {"crystal": Setup("crystal", "1-2"), "dungeon": Setup("dungeon", "2")}
FIRST_LEVEL = f"1-1  {load_kit('crystal').describe_level('1-1')['title']}"


def use_password(saves, game, setup=None):
    player = InProcessPlayer(saves)
    player.choose("Enter a password")
    player.press(pasted(load_kit(game).password(setup or PASSWORDS[game])), "enter")
    return player


@pytest.mark.parametrize("game", PASSWORDS)
def test_a_password_reuses_a_slot_in_which_nothing_was_done(tmp_path, game):
    for _ in range(3):
        (player := use_password(tmp_path, game)).sees("Saving in slot 1")
        player.quit()
    assert len(used_slots(tmp_path, game)) == 1


@pytest.mark.parametrize("game", PASSWORDS)
def test_a_password_asks_about_a_slot_with_progress(tmp_path, game):
    player = use_password(tmp_path, game)
    player.press("right")
    digest = player.game.digest()
    player.quit()
    (player := use_password(tmp_path, game)).choose("Resume")
    assert player.sees(PAUSED) and player.game.digest() == digest
    player.quit()
    for answer, slots in (("Start in a new slot", 2), ("Start again", 2)):
        (player := use_password(tmp_path, game)).choose(answer)
        player.press("left")
        player.quit()
        assert len(used_slots(tmp_path, game)) == slots
    first = used_slots(tmp_path, game)[0]
    assert load_kit(game).restore("", first.read().data).digest() == digest


def test_a_password_leaves_alone_a_slot_that_is_open_or_of_another_difficulty(tmp_path):
    use_password(tmp_path, "crystal", Setup("crystal", "1-2", 0, "hard")).quit()
    assert use_password(tmp_path, "crystal").sees("Saving in slot 2")
    assert use_password(tmp_path, "crystal").sees("Saving in slot 3")


def test_a_named_game_that_is_loaded_twice_takes_one_slot(tmp_path):
    player = InProcessPlayer(tmp_path)
    visit_town(player)
    player.press("end", "enter")
    player.choose("Save")
    player.quit()
    for _ in range(2):
        player = InProcessPlayer(tmp_path)
        player.choose("Quest Creator", "Load a game", "the-glade.gam")
        player.sees("is in town")
        player.quit()
    assert len(used_slots(tmp_path, "tactics")) == 1


def own_crystal_level(saves, length=8):
    (folder := saves / "crystal/levels").mkdir(parents=True, exist_ok=True)
    write_level(folder, length)


def at_your_levels(saves, title="Crystal", **settings):
    player = InProcessPlayer(saves, **settings)
    player.choose(title, "Your levels")
    return player


def run_to_the_crystal(player):
    while player.game.status == "playing":
        player.shell.stack[-1].step("right")
    play_out(player, [])
    player.sees(RESULTS)


@pytest.mark.parametrize("title", ["Crystal", DUNGEON])
def test_an_own_level_saves_and_resumes_as_it_was(tmp_path, title):
    own_crystal_level(tmp_path)
    (path := tmp_path / "dungeon/levels/own.toml").parent.mkdir(parents=True)
    path.write_text(level_text("@....."))
    (player := at_your_levels(tmp_path, title)).choose("Test")
    player.press("right")
    digest = player.game.digest()
    player.quit()
    (player := InProcessPlayer(tmp_path)).choose("Continue")
    assert player.game.digest() == digest
    player.quit()

    own_crystal_level(tmp_path, 20)
    path.write_text(level_text("@.."))
    (player := at_your_levels(tmp_path, title)).choose("Test")
    player.sees("The level has changed")
    player.choose("Resume")
    assert player.game.digest() == digest


def test_an_own_dungeon_level_fills_the_bestiary_and_frees_its_slot_when_won(tmp_path):
    (path := tmp_path / "dungeon/levels/own.toml").parent.mkdir(parents=True)
    path.write_text(level_text("@>\n~~\ns."))
    (player := at_your_levels(tmp_path, DUNGEON)).choose("Test")
    player.hold(KEYS["right"], 2)
    player.watch(2)
    player.choose("Leave", "Bestiary")
    assert player.sees("Bestiary: 1 of ") and not used_slots(tmp_path, "dungeon")


def test_an_own_levels_best_time_belongs_to_the_level_as_it_was(tmp_path):
    own_crystal_level(tmp_path)
    (player := at_your_levels(tmp_path)).choose("Test")
    run_to_the_crystal(player)
    player.choose("Leave")
    assert "Level select" not in player.text and not used_slots(tmp_path, "crystal")
    assert at_your_levels(tmp_path).sees("best 0:00")

    own_crystal_level(tmp_path, 40)
    player = at_your_levels(tmp_path)
    assert player.sees("old version 0:00") and "best 0" not in player.text
    player.choose("Test")
    run_to_the_crystal(player)
    assert "Best" not in player.text
    assert at_your_levels(tmp_path).sees("best 0:02")
    own_crystal_level(tmp_path)
    assert at_your_levels(tmp_path).sees("best 0:00")


def test_level_select_saves_part_way_and_the_ghost_is_of_the_whole_run(tmp_path):
    RECORDS_FILE.add(tmp_path, Records(frozenset(), {"1-1 normal": BestRun(9000, 0, 0, "")}))
    actions = list(solution("1-1").actions())
    player = InProcessPlayer(tmp_path)
    player.choose("Crystal", "Level select")
    player.select(FIRST_LEVEL)
    player.watch(1)  # An Enter that closely follows another is held back.
    player.send("\r")
    for action in actions[:400]:
        player.shell.stack[-1].step(action)
    player.quit()

    player = InProcessPlayer(tmp_path)
    player.choose("Crystal", "Level select", FIRST_LEVEL, "Resume")
    player.select("Resume")
    player.watch(1)
    player.send("\r")
    play_out(player, actions[400:])
    best = min(RECORDS_FILE.read(tmp_path)[0].bests.values())
    assert [*best.ghost(player.game.world.level)] == [*range(1, len(actions) + 1)]
    assert not used_slots(tmp_path, "crystal")


def test_a_time_with_any_slow_play_is_kept_apart_with_its_ghost(tmp_path):
    own_crystal_level(tmp_path, 40)
    (player := at_your_levels(tmp_path, speed=50)).choose("Test")
    player.press("right")
    player.quit()
    (player := InProcessPlayer(tmp_path)).choose("Continue", "Resume")
    run_to_the_crystal(player)
    player.sees("Assisted")
    player = at_your_levels(tmp_path)
    assert player.sees("assisted 0:0") and "best 0" not in player.text

    for speed, heroes in ((100, 1), (50, 2)):
        (player := at_your_levels(tmp_path, speed=speed)).choose("Test")
        player.watch(2)
        assert player.text.count("@") == heroes
        player.quit()


def test_a_run_with_any_slow_play_is_ranked_apart(tmp_path):
    start(InProcessPlayer(tmp_path, speed=75), "endless").quit()
    for points in (900, 100):
        player = InProcessPlayer(tmp_path)
        player.choose("Continue", "Resume") if points == 900 else start(player, "endless")
        player.game.world.score = points
        player.press("o")
        player.choose("Give up this run", "Give up this run")
        player.watch(1)
        assert ("Assisted" in player.text) == (points == 900)
    player.choose("Scores")
    assert re.search(r"1 +100 ", player.text) and not re.search(r"\b900\b", player.text)
    player.press("right")
    assert re.search(r"1 +900 ", player.text) and player.sees("assisted")
    morgues = [path.read_text() for path in tmp_path.glob("dungeon/morgue/*.txt")]
    assert sorted("assisted" in text for text in morgues) == [False, True]


@pytest.mark.parametrize(
    "setup",
    [
        Setup("dungeon", "1"),
        Setup("dungeon", "2", carry={"hearts": 3, "gear": ["Dagger"], "score": 900, "bombs": 2}),
        Setup("crystal", "1-2", carry={"score": 900}),
    ],
)
def test_a_password_asks_about_a_campaign_that_came_to_its_level_by_play(tmp_path, setup):
    kit, player = load_kit(setup.game), InProcessPlayer(tmp_path)
    slot = claim_free_slot(tmp_path, setup.game)
    load_frontend(kit.begin(setup)).open_campaign(player.shell, setup, slot)
    player.press("right")
    player.quit()
    assert use_password(tmp_path, setup.game, setup).sees("You have begun this level")
    assert kit.describe_level(setup.level)["title"] in slot.read().summary
