"""Earning medals, keeping them, and retrying a level for them."""

import shutil

import pytest

from tests.games.crystal.scenes import level_text, solution
from tests.games.real_time import play_out
from tests.support.commands import ROOT
from tests.support.in_process import InProcessPlayer, resumed
from tests.support.player import RESULTS, save_game, saved_game
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.medals import MEDALS, PAR, SHARDS, UNHURT, medals_on_offer
from textquest.games.crystal.player_records import RECORDS_FILE
from textquest.store.slots import Slot

# The way to the crystal is clear. A shard, and then a spike, lie the other way.
ROWS = ".\n" * 5 + "#  *   $   @       C #\n######################"
WIN, SHARD, SPIKE = ["right"] * 60, ["left"] * 9, ["left"] * 20


@pytest.fixture
def player(tmp_path):
    (level := tmp_path / "short.toml").write_text(level_text(ROWS).replace("act", "par = 5\nact"))
    save_game(tmp_path, level)
    player = resumed(tmp_path)
    player.shell.stack[-1].session.start_level(KIT.restart(player.game))
    return player


def play(player, actions):
    for action in actions:
        if player.game.status == "playing":
            player.shell.stack[-1].step(action)
    player.shell.writer.finish()


def win(player, actions=()):
    """Win after these actions, and return the medals that are then on file."""
    play(player, [*actions, *WIN])
    player.watch(2)
    player.sees(RESULTS)
    (records, _), game = RECORDS_FILE.read(player.shell.folder), player.game
    return records.medals_held(game.setup, game.world.level, KIT.content_id(game))


@pytest.mark.parametrize(
    ("actions", "medals"),
    [
        (SHARD, {PAR, SHARDS, UNHURT}),
        ([], {PAR, UNHURT}),
        (SPIKE, {PAR, SHARDS}),
        (["wait"] * 180, {UNHURT}),
    ],
)
def test_each_medal_is_for_its_own_feat(player, actions, medals):
    assert win(player, actions) == medals
    assert player.text.count("New medal!") == len(medals)


@pytest.mark.parametrize("trick", ["restart", "die", "leave", "kill"])
def test_nothing_wipes_a_wound(player, tmp_path, trick):
    if trick == "die":
        player.game.world.hero.hearts = 1
    play(player, SPIKE)
    if trick == "restart":
        player.press("esc")
        player.choose("Restart this map")
    elif trick == "die":
        player.watch(1)
    elif trick == "leave":
        player.quit()
        player = resumed(tmp_path)
    else:
        player = resumed(shutil.copytree(tmp_path / "crystal", tmp_path / "copy/crystal").parent)
    medals = win(player)
    assert PAR in medals and UNHURT not in medals


def test_an_unhurt_run_stays_so_when_it_is_saved_and_resumed(player, tmp_path):
    play(player, SHARD)
    player.quit()
    assert win(resumed(tmp_path)) == set(MEDALS)


def test_a_save_that_does_not_count_wounds_earns_no_medal_for_none(player, tmp_path):
    player.quit()
    save_game(tmp_path, tmp_path / "short.toml")
    assert win(resumed(tmp_path), SHARD) == {PAR, SHARDS}


def test_a_slowed_run_earns_only_the_medal_for_shards(player, tmp_path):
    player.quit()
    assert win(resumed(tmp_path, speed=50), SHARD) == {SHARDS}


def test_retries_add_up_medals_and_never_score(player):
    win(player, SPIKE)
    score = player.game.score
    player.press("r")
    assert (player.game.status, player.game.score) == ("playing", 0)
    assert win(player) == set(MEDALS) and player.sees("Won before")
    player.press("r")
    win(player, SPIKE)
    assert player.game.score == score and player.sees("Score kept")


def test_a_campaign_keeps_its_win_through_an_unfinished_retry(tmp_path):
    save_game(tmp_path, "1-1")
    player = resumed(tmp_path)
    player.shell.stack[-1].begin(solution("1-1").setup)
    play_out(player, solution("1-1").actions())
    score = player.game.score
    player.press("r", "esc", "esc")
    assert saved_game(tmp_path).status == "playing"
    assert Slot(tmp_path, "crystal", 1).read().summary.endswith("retry")
    player.choose("Continue", "Back to your win")
    player.watch(1)
    player.press("enter")
    assert (player.game.setup.level, player.game.score) == ("1-2", score)
    player.press("esc")
    assert "Back to your win" not in player.text


def test_the_first_releases_records_earn_the_medal_for_par(tmp_path):
    sample = ROOT / "saves/formats/v1/player/crystal/player.records"
    (tmp_path / "crystal").mkdir()
    shutil.copy(sample, tmp_path / "crystal")
    player = InProcessPlayer(tmp_path)
    player.choose("Crystal", "Level select")
    player.sees("✦ · ·   par 1:05   old version 0:32")


def test_every_built_in_level_offers_every_medal():
    for name in KIT.level_ids():
        assert medals_on_offer(KIT.new_game(name, 0, "normal").world.level) == list(MEDALS)


def test_restarting_a_map_loses_the_medal_for_no_wounds(player):
    player.press("esc")
    player.choose("Restart this map")
    assert win(player) == {PAR}
