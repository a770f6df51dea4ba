"""A hosted player's screens, in process."""

import tempfile
from pathlib import Path

import pytest

from tests.remote.loopback_server import eventually
from tests.support.in_process import InProcessPlayer
from textquest.canvas.canvas import Canvas
from textquest.remote.watching.spectators import (
    MAX_SPECTATORS,
    Broadcast,
    ListedPlayer,
    PublicFrame,
    Spectator,
    SpectatorFeed,
)
from textquest.remote.watching.watch_screens import WatchScene
from textquest.ui import styles

KIM = Spectator("kim", "")


@pytest.fixture
def hosted(tmp_path):
    player = InProcessPlayer(tmp_path)
    player.shell.hosted = True
    return player


@pytest.fixture
def broadcasting():
    with tempfile.TemporaryDirectory() as broadcasts:  # A socket's path must be short.
        broadcast = Broadcast(Path(broadcasts), "ann", "")
        broadcast.start()
        (listed,) = Path(broadcasts).glob("*.card")
        yield broadcast, ListedPlayer("ann", "", listed.with_suffix(""))
        broadcast.stop()


def test_screenshots_and_suspending_are_not_offered(hosted, tmp_path):
    hosted.press("f12")
    hosted.sees("would stay on the server")
    assert not list(tmp_path.iterdir())
    hosted.press("f1")
    assert "Ctrl-L" in hosted.text and "Ctrl-Z" not in hosted.text


def test_the_generator_does_not_print(hosted):
    hosted.choose("Powers & Perils")
    assert "View a character" in hosted.text and "Print" not in hosted.text


def test_a_larger_picture_is_watched_by_its_middle_with_no_half_characters(hosted, broadcasting):
    broadcast, listed = broadcasting
    picture = Canvas(102, 30)
    picture.text(0, 10, "漢" * 51, styles.TEXT)
    broadcast.show(PublicFrame(picture), [KIM])
    hosted.open(WatchScene(hosted.shell, listed, KIM))
    eventually(lambda: hosted.watch(0.04) or "102x30 would show it all" in hosted.text, "shown")
    assert hosted.terminal.canvas.lines()[7] == f" {'漢' * 39} "
    hosted.quit()


def test_a_watcher_too_many_is_turned_away_and_a_slow_one_gets_the_latest(broadcasting):
    broadcast, listed = broadcasting
    broadcast.show(PublicFrame(Canvas(80, 24)), [KIM])
    *admitted, extra = feeds = [SpectatorFeed(listed, KIM) for _ in range(MAX_SPECTATORS + 1)]
    eventually(lambda: extra.poll() or extra.ended, "turned away")
    for number in range(500):
        picture = Canvas(80, 24)
        picture.text(0, 0, f"frame {number}", styles.VALUE)
        broadcast.show(PublicFrame(picture), [KIM])
    eventually(lambda: admitted[0].poll() or admitted[0].canvas.rows == picture.rows, "caught up")
    for feed in feeds:
        feed.close()
