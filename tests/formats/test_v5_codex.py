"""The dungeon's records after an endless run. See saves/formats/README.md."""

import shutil

from tests.support.commands import ROOT
from textquest.games.dungeon import run_records
from textquest.games.dungeon.player_records import BESTIARY_FILE

SAMPLE = ROOT / "saves/formats/v5/codex"


def test_the_codex_the_deepest_depth_and_the_win_are_all_there(tmp_path):
    facts, problem = BESTIARY_FILE.read(shutil.copytree(SAMPLE, tmp_path / "saves"))
    assert not problem
    assert {("Wildfire", run_records.FOUND), ("oil", run_records.ELEMENT)} <= facts
    assert (run_records.deepest(facts), run_records.best_tier_won(facts, "Knight")) == (12, 0)
