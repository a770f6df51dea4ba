"""What is promised of saves holds for each game, each editor and the generator."""

import os
import threading

import pytest

from tests.faults.work_in_progress import ACTIVITIES, GAMES, WORK, start, take_up, was_kept
from tests.support.full_disk import no_space_left
from tests.support.in_process import InProcessPlayer
from tests.support.player import LAUNCHER, pasted
from textquest.app.lifecycle import report_bad_files
from textquest.games import load_kit
from textquest.store.save_file import read_save

each_game = pytest.mark.parametrize("name", GAMES)
each_activity = pytest.mark.parametrize("name", ACTIVITIES)


def left(saves, name):
    """Begin, quit, and give the file that it is kept in."""
    start(InProcessPlayer(saves), name).quit()
    [path] = saves.rglob("*.save" if name in GAMES else "*.draft")
    return path


@pytest.mark.parametrize("name", ["crystal", "dungeon", "endless"])
@pytest.mark.parametrize("way_out", ["esc", "quit"])
def test_a_game_is_kept_at_its_very_tick(saves, name, way_out):
    player = start(InProcessPlayer(saves), name)
    player.watch(0.7)
    game = player.game
    player.press(*["esc"] * 6) if way_out == "esc" else player.quit()
    assert game.tick > 20 and not player.running
    assert take_up(saves, name).game.digest() == game.digest()


@pytest.mark.parametrize("name", ["town", "field", *WORK])
def test_esc_all_the_way_out_loses_nothing(saves, name):
    player = start(InProcessPlayer(saves), name)
    if "editor" in name:
        player.press("enter")  # Esc in a field takes back what was typed there.
    while player.running and LAUNCHER not in player.text:
        player.press("esc")
    player.quit()
    assert was_kept(saves, name)


@each_activity
def test_a_full_disk_is_met_in_the_background_and_reported(saves, name, monkeypatch):
    writers = set()

    def full(descriptor):
        writers.add(threading.current_thread())
        no_space_left(descriptor)

    player = InProcessPlayer(saves)
    said = []
    monkeypatch.setattr(player.shell, "notify", said.append)
    monkeypatch.setattr(os, "fsync", full)
    start(player, name)
    player.quit()
    assert writers and threading.current_thread() not in writers
    assert "no space left" in " ".join(said + player.shell.writer.failures())
    assert [path for path in saves.rglob("*.*") if path.suffix != ".lock"] == []


@each_activity
def test_a_folder_that_cannot_be_written_does_not_stop_it(saves, name):
    saves.write_text("Permissions don't stop root, but a file in the way does.")
    player = start(InProcessPlayer(saves), name)
    said = [player.shell.toast]
    player.quit()
    assert "could not be written" in " ".join(said + player.shell.writer.failures())


@each_game
def test_a_damaged_save_is_set_aside_and_the_one_before_is_offered(saves, name):
    path = left(saves, name)
    path.replace(f"{path}.previous")
    path.write_text("{torn")
    player = InProcessPlayer(saves)
    player.choose("Continue", "Load the save before it")
    player.watch(1.5)
    player.sees(ACTIVITIES[name].resumed)
    player.quit()
    assert path.with_suffix(".save.damaged").read_text() == "{torn"
    assert load_kit(read_save(path).game).name == path.parent.name


@each_game
def test_a_second_copy_is_told_that_the_slot_is_in_use(saves, name):
    first = start(InProcessPlayer(saves), name)
    second = InProcessPlayer(saves)
    second.choose("Continue")
    assert second.sees("open in another copy")
    first.quit()


@pytest.mark.parametrize("name", ["crystal editor", "generator"])
@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [('{"format": 2', '{"format": 3', "format 3"), ('"checksum": "', '"checksum": "0', "damaged")],
)
def test_a_draft_that_cannot_be_read_is_reported_and_kept(saves, name, old, new, reason):
    path = left(saves, name)
    path.write_text(text := path.read_text().replace(old, new, 1))
    player = InProcessPlayer(saves)
    report_bad_files(player.shell)
    assert reason in player.shell.toast
    player.quit()
    assert [kept.read_text() for kept in path.parent.iterdir()] == [text]


@pytest.mark.parametrize("game", ["crystal", "dungeon", "tactics"])
def test_practice_keeps_nothing(saves, game):
    player = InProcessPlayer(saves)
    player.practise(game)
    player.press("right", "enter", "t", "esc")
    player.quit()
    assert not saves.exists()


@each_activity
def test_a_large_paste_presses_no_key(saves, name):
    player = start(InProcessPlayer(saves), name)
    scenes = list(player.shell.stack)
    player.send(pasted("jx\r\x1b\x03" * 14_000))
    assert player.sees("limit of 64 KB") and player.shell.stack == scenes
    player.quit()
