"""An endless run's save, made in a fight at a shop, and its replay. See saves/formats/README.md."""

import shutil

import textquest
from tests.games.dungeon.player import die, take_stairs
from tests.support.commands import ROOT
from tests.support.in_process import InProcessPlayer
from textquest.games.dungeon.kit import KIT
from textquest.playback import play_to_end
from textquest.replays import start_run
from textquest.store.replay_files import read_replay
from textquest.store.scores import best_scores

SAMPLES = ROOT / "saves/formats/v5/roguelike"


def resuming(saves, sample):
    (saves / "dungeon").mkdir()
    shutil.copy(sample, saves / "dungeon/slot1.save")
    player = InProcessPlayer(saves)
    player.choose("Continue")
    player.choose("Resume")
    player.watch(0.5)
    return player


def test_the_save_opens_whole():
    game = textquest.load_game(SAMPLES / "run.save")
    world = game.world
    assert game.digest() == "8d0e38c583edfdb4"
    assert (world.hero.belt, world.hero.gold) == (("Wildfire", "Bottled Thunder", ""), 145)
    assert {patch.kind for patch in world.here.ground.values()} == {"fire", "water", "oil"}
    assert [(c.kind.name, c.winding) for c in world.here.creatures if c.awake] == [("Bloat", 28)]
    assert world.choosing


def test_the_save_plays_on_from_its_shop_to_the_next_depth(tmp_path):
    player = resuming(tmp_path, SAMPLES / "run.save")
    player.click("Bottled Flood")
    player.press("esc", "r")
    assert player.game.world.hero.known == ("Bottled Flood", "Wildfire")
    take_stairs(player)
    player.choose("On to depth 3")
    inventory = player.game.inventory
    assert (inventory.hero, inventory.depth) == ("Stormcaller", 3)
    assert inventory.belt == ("", "Bottled Thunder", "Bottled Flood")
    player.press("o")
    player.choose("Give up this run", "Give up this run")
    # The tables have changed since the run began, so a replay of it could not be played.
    assert [file.suffix for file in (tmp_path / "dungeon/morgue").iterdir()] == [".txt"]


def test_the_replay_plays_to_the_same_end_and_can_be_played_on():
    replay = read_replay(SAMPLES / "run.replay")
    play_to_end(run := start_run(KIT, "the sample", replay), replay)
    assert run.game.digest() == "00d089ca9633dd19"
    assert ("used", "Bottled Thunder") in [(e.kind, e.what) for e in run.game.step("use_2")]


def test_a_run_that_the_first_release_suspended_goes_on_down_and_is_scored(tmp_path):
    player = resuming(tmp_path, ROOT / "saves/formats/v1/player/dungeon/slot2.save")
    take_stairs(player)
    player.choose("On to depth 2")
    assert player.game.world.level.roguelike and player.game.inventory.gear == ("Dagger", "Mace")
    die(player)
    assert [(score.depth, score.score) for score in best_scores(tmp_path)] == [(2, 4250)]
