"""A save of Crystal that holds the places beyond its trail. See saves/formats/README.md."""

import shutil

from tests.support.commands import ROOT
from tests.support.in_words import WordPlayer

SAMPLE = ROOT / "saves/formats/v7/visited"


def test_it_remembers_where_the_hero_went_after_ten_minutes(tmp_path):
    player = WordPlayer(shutil.copytree(SAMPLE, tmp_path / "saves"))
    assert "Sign, 48 left and 2 down" in player.type("continue", "resume", "map")
    assert len({place.x for place in player.shell.stack[-1].session.places_visited}) > 60
    player.quit()
