"""The samples of keys and tables that no earlier sample has. See saves/formats/README.md."""

import json
import shutil

import pytest

import textquest
from tests.packs.small_packs import install, win
from tests.remote.runs import all_checked, quick_server
from tests.support.commands import ROOT, run
from tests.support.in_process import InProcessPlayer
from textquest.games import load_scheme
from textquest.games.crystal.player_records import RECORDS_FILE, unpack_trail
from textquest.games.tactics.files import parties, saved_games
from textquest.play.run_log import RunLog
from textquest.remote.server.database import Database
from textquest.store.leaderboard import Submission
from textquest.store.run_files import replay_path
from textquest.store.scores import read_scores
from textquest.store.settings import Settings, read_settings
from textquest.ui.run_files_menu import open_run_files

SAMPLES = ROOT / "saves/formats/v6"


def test_the_settings():
    wanted = Settings(colours="16", repeat_delay=400, repeat_interval=40, try_out="off", words=True)
    assert read_settings(SAMPLES / "player/settings.toml", load_scheme) == wanted


def test_the_medals_and_the_ghost(tmp_path):
    records, complaint = RECORDS_FILE.read(shutil.copytree(SAMPLES / "player", tmp_path / "own"))
    assert not complaint and records.medals == {("1-1 normal", "unhurt"), ("1-1 normal", "par")}
    [best] = records.bests.values()
    assert best.ticks == len(unpack_trail(best.trail)) == 1005


def test_a_score_leads_to_its_morgue_file_and_its_replay(tmp_path):
    saves = shutil.copytree(SAMPLES / "player", tmp_path / "own")
    [score] = read_scores(saves / "scores.sqlite")
    assert (score.mode, score.seed, score.fate) == ("Endless tier 1", "7", "Gave up")
    verified = run("replay", replay_path(saves, score), "--verify", "--json")
    assert json.loads(verified.stdout)["digest"] == score.digest
    player = InProcessPlayer(saves)
    open_run_files(player.shell, score)
    player.press("enter")
    assert player.sees("Sapper")
    player.quit()


def test_a_save_from_the_middle_of_a_bosss_pattern():
    game = textquest.load_game(SAMPLES / "boss.save")
    assert game.digest() == "79b7e1cfe9bb29d6" and len(game.world.fight.hazards) == 1
    game.step("wait")
    assert game.world.fight.clock == 158


def test_a_battle_with_an_event_an_ally_and_a_condition():
    battle = saved_games.read_game(SAMPLES / "events.gam").battle
    assert battle.digest() == "3622f44ee4cf1dfa" and battle.field.happened == (0,)
    assert [hero.name for hero in battle.field.heroes if hero.is_ally] == ["Semola"]
    assert [each.name for foe in battle.field.enemies for each in foe.conditions] == ["slow"]


@pytest.mark.parametrize("name", ["wild-honey", "winter-post"])
def test_a_pack_with_a_tune_and_proofs(tmp_path, name):
    assert ", proved" in install(tmp_path, SAMPLES / f"{name}.tqpack").stdout


def test_a_packs_own_relic_and_flask_and_the_password_that_holds_the_relic():
    pack, password = SAMPLES / "charms.tqpack", (SAMPLES / "passwords.txt").read_text().split()[0]
    world = win(textquest.new_game(pack=pack)).game.world
    assert world.traits.has("immune fire") and world.traits.rules["hit"][0].every == 3
    assert [part.name for part in world.level.tables.consumables["Hot Soup"].parts] == [
        "oil",
        "fire",
    ]
    assert "Cold Spoon" in textquest.new_game(password=password, pack=pack).world.hero.gear


def test_a_party_and_a_password_that_have_wins_in_two_adventures():
    party = parties.read_party(SAMPLES / "veterans.pty")
    town = textquest.new_town(
        "tactics", password=(SAMPLES / "passwords.txt").read_text().split()[1]
    )
    assert (party.gold, len(party.taken)) == (4321, 3)
    assert (town.level, town.party.gold) == ("garth02", 4321)
    assert sum(taken.endswith("reward") for taken in town.party.taken) == 3


def test_a_joined_key_a_daily_try_and_a_run_that_waits_to_be_checked(tmp_path):
    (home := tmp_path / "server").mkdir()
    shutil.copy(SAMPLES / "server.sqlite", home)
    database = Database(home)
    [(waiting,)] = database.call(lambda it: it.execute("SELECT run FROM submissions").fetchall())
    database.close()
    assert len(RunLog.unpack(Submission(*json.loads(waiting)).log, "crystal", None).entries) == 1005
    with quick_server(tmp_path) as server:
        all_checked(server)
        assert server.link("desk").config.player.name == "ann"
        tries = server.hub.database.execute("SELECT day, run FROM daily_tries")
        assert server.run(tries) == [("2027-01-01", "try")]
