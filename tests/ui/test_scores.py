"""The screen of scores."""

from tests.support.in_process import InProcessPlayer
from textquest.store.scores import Score, add_score

RUN = Score("dungeon", "Daily", "7", 900, 3, 9000, "Gave up", "2026-01-31", "a")


def test_each_day_has_its_own_board_and_the_latest_is_shown_first(tmp_path):
    add_score(tmp_path, RUN)
    add_score(tmp_path, RUN._replace(score=120, day="2026-02-01", digest="b"))
    player = InProcessPlayer(tmp_path)
    player.choose("Scores")
    assert player.selected()[0].split()[:2] == ["1", "120"] and "900" not in player.text
    player.sees("Daily runs of 2026-02-01")
    player.click(") ▸")
    assert player.sees("Daily runs of 2026-01-31") and player.selected()[0].split()[1] == "900"
