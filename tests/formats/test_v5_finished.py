"""A save that is marked as finished. See saves/formats/README.md."""

import shutil

from tests.support.commands import ROOT
from tests.support.in_process import InProcessPlayer

SAMPLE = ROOT / "saves/formats/v5/finished"


def test_a_finished_save_is_not_offered_to_continue_but_loads(tmp_path):
    player = InProcessPlayer(shutil.copytree(SAMPLE, tmp_path / "saves"))
    assert "Continue" not in player.text
    player.choose("Quest Creator", "Load a game")
    player.press("enter")
    player.sees("The Pair is in town")
    player.quit()
