"""A save that is marked as finished. See saves/formats/README.md."""

import hashlib
import shutil

from tests.support.commands import ROOT
from tests.support.in_process import InProcessPlayer

SAMPLE = ROOT / "saves/formats/v5/finished"
SEAL = "0698a55a5095f6ad38339b00f56bc8877795ca920f66bb080c43a02ac8847fbb"


def test_the_sample_has_not_been_edited_or_remade():
    assert hashlib.sha256((SAMPLE / "tactics/slot1.save").read_bytes()).hexdigest() == SEAL


def test_it_is_not_offered_to_continue_but_loads(tmp_path):
    player = InProcessPlayer(shutil.copytree(SAMPLE, tmp_path / "saves"))
    assert "Continue" not in player.text
    player.choose("Quest Creator", "Load a game")
    player.press("enter")
    player.sees("The Pair is in town")
    player.quit()
