"""The dungeon's records after an endless run. See saves/formats/README.md."""

import hashlib
import shutil

from tests.support.commands import ROOT
from textquest.games.dungeon import run_records
from textquest.games.dungeon.player_records import BESTIARY_FILE

SAMPLE = ROOT / "saves/formats/v5/codex"
SEAL = "a6e9c77770f0bc27ef868eb3f671f9935868c8bc16c3e691f4e30405421617da"


def test_the_sample_has_not_been_edited_or_remade():
    assert hashlib.sha256(BESTIARY_FILE.path(SAMPLE).read_bytes()).hexdigest() == SEAL


def test_the_codex_the_deepest_depth_and_the_win_are_all_there(tmp_path):
    facts, problem = BESTIARY_FILE.read(shutil.copytree(SAMPLE, tmp_path / "saves"))
    assert not problem
    assert {("Wildfire", run_records.FOUND), ("oil", run_records.ELEMENT)} <= facts
    assert (run_records.deepest(facts), run_records.best_tier_won(facts, "Knight")) == (12, 0)
