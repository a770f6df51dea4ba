"""A save of Crystal that holds the places beyond its trail. See saves/formats/README.md."""

import hashlib
import shutil

from tests.support.commands import ROOT
from tests.support.in_words import WordPlayer

SAMPLE = ROOT / "saves/formats/v7/visited"
SEAL = "c816f72cf62f1bca5a634ed66ed1a04b0574ffddc1b5f72221c5bf9237b4ef08"


def test_the_sample_has_not_been_edited_or_remade():
    assert hashlib.sha256((SAMPLE / "crystal/slot1.save").read_bytes()).hexdigest() == SEAL


def test_it_remembers_where_the_hero_went_after_ten_minutes(tmp_path):
    player = WordPlayer(shutil.copytree(SAMPLE, tmp_path / "saves"))
    assert "Sign, 48 left and 2 down" in player.type("continue", "resume", "map")
    assert len({place.x for place in player.shell.stack[-1].session.places_visited}) > 60
    player.quit()
