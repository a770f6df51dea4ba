"""Scores, records and replays in format 2, and their migration. See saves/formats/README.md."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.faults.work_in_progress import start
from tests.support.commands import ROOT
from tests.support.in_process import InProcessPlayer
from textquest.app.replay.verification import verify
from textquest.games import load_kit
from textquest.games.crystal.player_records import (
    RECORDS_FILE,
    BestRun,
    Records,
    record_key,
    unpack_trail,
)
from textquest.play.realtime_session import SessionNotes
from textquest.store.replay_files import read_replay
from textquest.store.save_file import read_save
from textquest.store.scores import FILE_NAME, FORMAT, add_score, read_scores

V1, V2 = (ROOT / "saves/formats" / name for name in ("v1", "v2"))
REPLAYS = {
    "crystal": "tables/monsters.csv",
    "dungeon": "tables/endless.toml",
    "tactics": "quests/farina01.qst",
}  # What each carries.
CRYSTAL_CONTENT, DUNGEON_CONTENT = "b44fe13434b6d77f", "4145589e8598be3a"


@pytest.fixture
def v2(tmp_path):
    return shutil.copytree(V2, tmp_path / "v2")


@pytest.mark.parametrize("game", REPLAYS)
def test_a_replay_verifies_on_the_file_that_it_carries_and_not_without_it(game):
    replay = read_replay(path := V2 / f"player/replays/{game}.replay")
    release, ((name, _),), _ = content = replay.setup.content
    assert (release, name, verify(path, replay).error) == (1, REPLAYS[game], None)
    without = replay.setup._replace(content=content._replace(files=()))
    assert "departs" in verify(path, replay._replace(setup=without)).error.problem


@pytest.mark.parametrize(
    ("folder", "keys"), [("player", ["", "", ""]), ("server", ["0ad139", "aaaaaa", "guest-"])]
)
def test_scores(v2, folder, keys):
    scores = read_scores(v2 / folder / FILE_NAME)
    assert [(s.mode, s.ticks, s.assisted, s.content) for s in scores[1:]] == [
        ("Daily", 18, True, DUNGEON_CONTENT),
        ("Daily", 37, False, DUNGEON_CONTENT),
    ]
    assert [score.key[:6] for score in scores] == keys


@pytest.mark.parametrize("folder", ["player", "server"])
def test_a_format_1_table_is_read_unchanged_and_migrated_whole_by_the_next_score(tmp_path, folder):
    path = shutil.copyfile(V1 / folder / FILE_NAME, tmp_path / FILE_NAME)
    [old] = read_scores(path)
    assert (old.assisted, old.content) == (False, "")
    assert path.read_bytes() == (V1 / folder / FILE_NAME).read_bytes()
    new = old._replace(score=1, digest="new", assisted=True, content="c")
    assert not add_score(tmp_path, new)
    assert read_scores(path) == [old, new]
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (FORMAT,)


def test_a_new_score_records_its_content(tmp_path):
    player = start(InProcessPlayer(tmp_path), "endless")
    player.press("o")
    player.choose("Give up this run", "Give up this run")
    [score] = read_scores(tmp_path / FILE_NAME)
    assert score.content == load_kit("dungeon").content_id(player.game) != ""


def test_crystal_records(v2):
    records, trouble = RECORDS_FILE.read(v2 / "player")
    names = {"1-1 normal", *(f"1-1 normal {a}{CRYSTAL_CONTENT}" for a in ("", "assisted "))}
    assert {name: best.ticks for name, best in records.bests.items()} == dict.fromkeys(names, 984)
    assert not trouble


def test_a_time_with_no_content_id_counts_on_the_same_terrain_and_is_never_dropped(tmp_path):
    saves = shutil.copytree(V1 / "player/crystal", tmp_path / "crystal").parent
    kit, (records, _) = load_kit("crystal"), RECORDS_FILE.read(saves)
    game = kit.restore("", read_save(saves / "crystal/slot2.save").data)
    setup, level, old = game.setup, game.world.level, records.bests["1-1 normal"]
    slower = BestRun.of(level, 2000, [])
    RECORDS_FILE.add(saves, Records(frozenset(), {record_key(setup, "now"): slower}))
    records, _ = RECORDS_FILE.read(saves)
    assert records.best(setup, level, "now", assisted=False) == old
    assert records.best(setup, level, "now", assisted=True) is None
    redrawn = kit.new_game("1-2", 0, "normal").world.level
    assert records.best(setup, redrawn, "later", assisted=False) is None
    assert records.best_on_any_version(setup) == 984


def test_a_save_of_an_assisted_run_keeps_its_mark_and_its_trail(v2):
    notes = SessionNotes.from_data(read_save(v2 / "player/crystal/slot1.save").data)
    assert notes.assisted and len(unpack_trail(notes.trail)) == 400
    player = InProcessPlayer(v2 / "player")
    player.choose("Continue")
    assert player.sees("Paused") and player.game.tick == 400
