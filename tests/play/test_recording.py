"""The file of `play --record`: it is kept up to date, and an empty run replaces nothing."""

import os

import pytest

from tests.support.commands import run
from tests.support.in_process import InProcessPlayer
from textquest.games import load_frontend, load_kit
from textquest.store.atomic_files import backup_path
from textquest.store.replay_files import read_replay
from textquest.term.terminal_events import TerminalEvent

each_game = pytest.mark.parametrize("game", ["crystal", "dungeon", "tactics"])


@pytest.fixture
def best(tmp_path):
    (path := tmp_path / "best.replay").write_text("the earlier run")
    return path


def recording(path, game):
    player, kit = InProcessPlayer(path.parent / "saves"), load_kit(game)
    load_frontend(kit.name).open_practice(player.shell, kit.new_game(None, 0, "normal"), path)
    player.tell(TerminalEvent.RESIZED)
    player.terminal.ready = False  # Drawing would take most of the test's time.
    return player


@each_game
def test_a_killed_recording_verifies_and_the_earlier_file_stays_the_previous(best, game):
    player = recording(best, game)
    player.press("s" if game == "tactics" else "left")
    player.watch(10.5)
    assert read_replay(best).steps >= (1 if game == "tactics" else 150)
    assert run("replay", best, "--verify").exit_code == 0
    player.press("s")
    player.quit()
    assert read_replay(best).frames and run("replay", best, "--verify").exit_code == 0
    assert backup_path(best).read_text() == "the earlier run"


@each_game
@pytest.mark.parametrize("seconds", [0, 5.5])
def test_a_run_with_no_key_pressed_replaces_nothing(best, game, seconds):
    player = recording(best, game)
    player.watch(seconds)
    player.quit()
    assert best.read_text() == "the earlier run" and not backup_path(best).exists()


def test_a_run_whose_orders_were_all_taken_back_replaces_nothing(best):
    player = recording(best, "tactics")
    player.press("s")
    player.watch(1)
    player.press("u")
    player.quit()
    assert best.read_text() == "the earlier run"


def test_a_run_that_is_left_and_resumed_keeps_the_earlier_file(best):
    player = recording(best, "dungeon")
    player.press("left", "esc", "enter", "right")
    player.quit()
    assert backup_path(best).read_text() == "the earlier run"
    assert {"left", "right"} <= {*read_replay(best).actions()}


def test_a_pipe_gets_one_replay(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        player = recording(path, "dungeon")
        player.press("left", "esc", "esc")
        assert pipe.read().count(b"\nactions = ") == 1
