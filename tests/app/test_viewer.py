"""Watching a replay."""

import pytest

from tests.support.in_process import InProcessPlayer
from tests.support.player import LAUNCHER, clicked
from textquest.app.replay.viewer import ReplayViewer

LENGTH = 900


class NumberedFrames:
    length, position, pace = LENGTH, 0, 1

    def seek(self, position):
        assert 0 <= position <= self.length
        self.position = position

    def caption(self):
        return f"frame {self.position}"

    def draw(self, canvas, appearance):
        pass


@pytest.fixture
def source():
    return NumberedFrames()


@pytest.fixture
def player(saves, source):
    player = InProcessPlayer(saves)
    player.open(ReplayViewer(player.shell, source, leave_at_end=False))
    return player


@pytest.mark.parametrize(
    ("keys", "frames"),
    [([], 60), (["up"], 120), (["up"] * 9, 480), (["down"] * 9, 15), (["space"], 0)],
)
def test_it_plays_at_the_chosen_speed(player, source, keys, frames):
    player.press(*keys)
    player.watch(0.001)  # To count from between two ticks.
    before = source.position
    player.watch(2)
    assert source.position - before == frames


def test_it_seeks_by_key_and_by_click(player, source):
    player.press("space")
    steps = [("home", 0), ("left", 0), ("right", 150), (".", 151), (",", 150), ("end", LENGTH)]
    for key, position in steps:
        player.press(key)
        assert source.position == position
    bar = player.text.split("\n")[-1]
    player.send(clicked(bar.index("━"), 23))
    assert source.position == 0
    player.send(clicked(bar.rindex("━"), 23))
    assert source.position == LENGTH


def test_it_rests_at_the_end_and_can_start_again(player, source):
    player.watch(31)
    assert player.sees("End") and player.terminal.timeout is None
    player.press("space")
    assert 0 < source.position < 10
    player.press("?")
    player.sees("Watching a replay")
    player.press("esc", "esc")
    assert player.sees(LAUNCHER)


@pytest.mark.parametrize(("turns", "label"), [(0, "Level 1-1"), (1, "Level 1"), (2, "Farina01")])
def test_the_launcher_shows_each_games_winning_runs(saves, turns, label):
    player = InProcessPlayer(saves)
    player.choose("Replays")
    player.press("down", *["right"] * turns)
    player.choose(label)
    player.watch(2)
    player.sees("0:02/")


def test_a_bad_recording_is_listed_with_the_others_and_says_what_is_wrong(saves):
    (saves / "replays").mkdir(parents=True)
    (saves / "replays" / "torn.REPLAY").write_text("format = 1")
    player = InProcessPlayer(saves)
    player.choose("Replays")
    player.press("left")
    player.choose("torn")
    player.sees("is missing")


def test_your_own_replays_say_when_there_are_none_and_include_endless_runs(saves):
    player = InProcessPlayer(saves)
    player.choose("Replays")
    player.press("left")
    player.sees("You have none yet")
    (saves / "dungeon/morgue").mkdir(parents=True)
    (saves / "dungeon/morgue/2027-01-01-depth3-0a1b2c.replay").touch()
    player.press("right", "left")
    assert player.sees("2027-01-01, depth 3") and "none yet" not in player.text
