"""A hosted player's screens, in process."""

import pytest

from tests.support.in_process import InProcessPlayer


@pytest.fixture
def hosted(tmp_path):
    player = InProcessPlayer(tmp_path)
    player.shell.hosted = True
    return player


def test_screenshots_and_suspending_are_not_offered(hosted, tmp_path):
    hosted.press("f12")
    hosted.sees("would stay on the server")
    assert not list(tmp_path.iterdir())
    hosted.press("f1")
    assert "Ctrl-L" in hosted.text and "Ctrl-Z" not in hosted.text


def test_music_is_not_offered(hosted):
    hosted.choose("Settings")
    assert "Sound effects" in hosted.text and "Music" not in hosted.text


def test_the_generator_does_not_print(hosted):
    hosted.choose("Powers & Perils")
    assert "View a character" in hosted.text and "Print" not in hosted.text
