"""An endless run's win and its end, and the files, heroes, tiers and codex that they leave."""

import os

import pytest

from tests.games.dungeon.player import TITLE, continuing, die, in_the_endless_caverns, take_stairs
from tests.support.in_process import InProcessPlayer, wait_for_job
from textquest.core.game import Setup
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.player_records import BESTIARY_FILE
from textquest.games.dungeon.run_records import REACHED, WON
from textquest.games.dungeon.screens.morgue import morgue_text
from textquest.games.dungeon.screens.run_summary import score_of
from textquest.games.dungeon.table_loader import load_tables
from textquest.playback import play_to_end
from textquest.replays import start_run
from textquest.store.replay_files import read_replay
from textquest.store.run_files import HOSTED_REPLAYS, replay_path
from textquest.store.scores import best_scores
from textquest.store.slots import used_slots


def winning(saves):
    player = continuing(saves, KIT.begin(Setup(KIT.name, "endless", 1, carry={"depth": 12})))
    take_stairs(player)
    return player


def test_a_win_is_stored_at_once_and_the_winner_may_go_on_down(tmp_path):
    player = winning(tmp_path)
    assert player.sees("You have won") and player.sees("Stormcaller and tier 1")
    assert [score.fate for score in best_scores(tmp_path)] == ["Won as the Knight"]
    assert ("Knight", f"{WON}0") in BESTIARY_FILE.read(tmp_path)[0]
    player.press("esc")
    player.choose("Continue")
    player.watch(0.5)
    player.choose("Go on down")
    assert player.game.inventory.depth == 13
    die(player)
    assert sorted(score.depth for score in best_scores(tmp_path)) == [12, 13]


def test_a_winner_who_climbs_out_has_one_score_and_no_save(tmp_path):
    player = winning(tmp_path)
    player.choose("Climb to the daylight")
    assert player.sees("New run")
    assert len(best_scores(tmp_path)) == 1 and not used_slots(tmp_path, "dungeon")


def test_only_earned_heroes_and_tiers_are_offered_and_the_daily_run_ignores_them(player):
    player.choose(TITLE, "Endless caverns")
    player.press("down", "right")
    assert player.sees("◂ Knight ▸") and player.sees("depth 4 to earn the Poacher")
    player.press("down", "right")
    assert player.sees("◂ 0, the usual ▸")
    player.press("esc")
    BESTIARY_FILE.add(player.shell.folder, frozenset({("6", REACHED), ("Knight", f"{WON}0")}))
    player.choose("Endless caverns")
    player.press("down", "left", "down", "left")
    assert player.sees("Poacher:") and player.sees("◂ 1 ▸")
    player.choose("Daily run")
    assert player.game.setup.carry == {"daily": 1}


def test_one_key_after_death_starts_new_caverns_with_the_same_hero_and_tier(player):
    BESTIARY_FILE.add(player.shell.folder, frozenset({("4", REACHED), ("Knight", f"{WON}0")}))
    player.choose(TITLE, "Endless caverns")
    player.press("down", "right", "down", "right")
    player.choose("New run")
    first = player.game.setup
    die(player)
    assert player.sees("Slain by poison") and player.sees("Bow · Poacher's Quiver")
    player.press("n")
    assert player.game.setup.carry == first.carry == {"hero": "Poacher", "tier": 1}
    assert player.game.setup.seed != first.seed and player.game.status == "playing"
    assert [score.mode for score in best_scores(player.shell.folder)] == ["Endless tier 1"]


def test_a_suspended_runs_whole_replay_and_its_morgue_open_from_the_score(tmp_path):
    player = in_the_endless_caverns(tmp_path, "Daily run")
    player.press("right", "space")
    player.skip(1.2)
    player.quit()
    player = InProcessPlayer(tmp_path)
    player.choose("Continue", "Resume")
    player.press("left", "o")
    player.choose("Give up this run", "Give up this run")
    ticks = player.game.tick
    player.quit()
    (score,) = best_scores(tmp_path)
    replay = read_replay(replay_path(tmp_path, score))
    play_to_end(start_run(KIT, "the run", replay), replay)
    assert (replay.steps, replay.digest) == (ticks, score.digest)

    player = InProcessPlayer(tmp_path)
    player.choose("Scores")
    player.press("enter")
    player.choose("Read the morgue file")
    assert player.sees("Knight's Oath") and player.sees("Gave up in")
    player.press("esc", "enter")
    player.choose("Watch the replay")
    wait_for_job(player)
    assert player.sees("take over")


def test_the_codex_keeps_what_a_run_found_and_hides_the_rest(tmp_path):
    player = in_the_endless_caverns(tmp_path)
    player.game.world.hero.belt = ("Wildfire", "Miasma", "")
    player.press("r")
    player.quit()
    player = InProcessPlayer(tmp_path)
    player.choose(TITLE, "Endless caverns", "Codex", "Flasks")
    assert player.sees("burning oil") and "Miasma" not in player.text
    player.press("esc")
    player.choose("Elements")
    assert player.sees("Fire and oil") and "Frost" not in player.text


@pytest.mark.parametrize(("hosted", "kept"), [(False, 26), (True, HOSTED_REPLAYS)])
def test_only_a_server_drops_a_players_oldest_replays(tmp_path, hosted, kept):
    (morgue := tmp_path / "dungeon" / "morgue").mkdir(parents=True)
    for age in range(25):
        (morgue / f"{age}.replay").touch()
        os.utime(morgue / f"{age}.replay", (0, 100 - age))
    player = continuing(tmp_path, KIT.begin(Setup(KIT.name, "endless", 1)))
    player.shell.hosted, player.game.world.hero.hp = hosted, 0
    player.watch(0.1)
    player.quit()
    names = {path.name for path in morgue.glob("*.replay")}
    assert len(names) == kept
    assert {"0.replay", replay_path(tmp_path, *best_scores(tmp_path)).name} <= names


def test_a_hero_is_announced_at_the_depth_that_earns_him(tmp_path):
    player = continuing(tmp_path, KIT.begin(Setup(KIT.name, "endless", 1, carry={"depth": 4})))
    player.watch(0.1)
    assert player.sees("You have earned the Poacher.")


def test_the_menu_remembers_the_last_hero_and_tier(tmp_path):
    BESTIARY_FILE.add(tmp_path, frozenset({("4", REACHED), ("Knight", f"{WON}0")}))
    for hero, tier in (("Knight", "0, the usual"), ("Poacher", "1"), ("Knight", "0, the usual")):
        player = InProcessPlayer(tmp_path)
        player.choose(TITLE, "Endless caverns")
        assert player.sees(f"Hero   {hero}") and player.sees(f"Tier   {tier}")
        player.press("down", "right", "down", "right")
        player.choose("New run")
        player.quit()


def test_a_winners_morgue_file_keeps_an_unlearnt_flasks_name_from_him():
    game = KIT.begin(Setup(KIT.name, "endless", 1, carry={"depth": 12, "belt": ["Miasma"]}))
    for game.status, is_named in (("won", False), ("lost", True)):
        assert ("Miasma" in morgue_text(game, score_of(game, "2027-01-01"))) == is_named


def test_the_codex_has_every_creature_and_only_the_relics_that_a_run_can_give(player):
    tables = load_tables()
    player.choose(TITLE, "Endless caverns", "Codex", "Relics")
    campaign_only = {"Tell's Ring", "Lantern Ring", "Seeker's Ring", "Lion Ring", "Mending Ring"}
    assert player.sees(f"Relics: 0 of {len(tables.relics.keys() - campaign_only)}")
    player.press("esc")
    player.choose("Creatures")
    assert player.sees(f"Bestiary: 0 of {len(tables.creatures)}")


def test_a_run_whose_tables_changed_while_it_was_suspended_leaves_no_replay(tmp_path, monkeypatch):
    player = in_the_endless_caverns(tmp_path)
    player.press("right")
    player.quit()
    monkeypatch.setattr(type(KIT), "content_id", lambda *_, **__: "later")
    player = InProcessPlayer(tmp_path)
    player.choose("Continue", "Resume")
    die(player)
    assert player.sees("Read the morgue file") and "Watch the replay" not in player.text
