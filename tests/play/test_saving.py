"""Saves that are made on time, and saves that fail, in all three games."""

import contextlib
import errno
import os

import pytest

from tests.faults.work_in_progress import DUNGEON, start, take_up
from tests.games.dungeon.player import die, save_game, saved_game
from tests.games.dungeon.scenes import scene
from tests.games.tactics.screen_driver import visit_town
from tests.support import player as crystal
from tests.support.in_process import InProcessPlayer, resumed
from tests.support.player import KEYS
from textquest.store.save_file import read_save
from textquest.store.scores import FILE_NAME, best_scores
from textquest.store.slots import used_slots


@contextlib.contextmanager
def full_disk():
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        yield


@pytest.mark.parametrize("speed", [100, 50])
@pytest.mark.parametrize("game", ["crystal", "dungeon"])
def test_a_kill_loses_at_most_ten_seconds_on_one_map(tmp_path, game, speed):
    if game == "crystal":
        crystal.save_game(tmp_path, crystal.write_level(tmp_path))
    else:
        save_game(tmp_path, scene("@..."))
    player = resumed(tmp_path, speed=speed)
    player.terminal.ready = False  # Drawing would take most of the test's time.
    for _ in range(25):
        player.watch(1)
        saved = (crystal.saved_game if game == "crystal" else saved_game)(tmp_path)
        assert player.game.tick - saved.tick <= 10 * 30 * speed / 100
    assert player.game.tick > 20 * 30 * speed / 100


def test_a_kill_loses_no_order_of_a_turn(tmp_path):
    player = InProcessPlayer(tmp_path)
    visit_town(player, fight=True)
    player.press("s")
    player.watch(1)
    assert read_save(tmp_path / "tactics/slot1.save").data["field"]["done"] == [0]


def test_timed_saves_that_fail_are_reported_once_and_tried_again(tmp_path, monkeypatch):
    save_game(tmp_path, scene("@..."))
    player, said = resumed(tmp_path), []
    player.terminal.ready = False
    monkeypatch.setattr(player.shell, "notify", said.append)
    with full_disk():
        player.watch(16)
    assert len(said) == 1 and "no space left" in said[0]
    player.watch(6)
    assert saved_game(tmp_path).tick > 16 * 30


WAYS_OUT = {
    "crystal": (["esc"], "Save and leave"),
    "dungeon": (["o"], "Quit Textquest"),
    "endless": (["esc", "esc"], None),
    "town": (["g", "enter", "esc"], None),
    "field": (["s", "p"], "Save and leave"),
}


def try_to_leave(player, name):
    keys, label = WAYS_OUT[name]
    for key in keys:
        player.watch(0.4)
        player.press(key)
    if label:
        player.choose(label)
    assert player.running and player.sees("no space left")
    assert player.selected() == ["Try again"]


@pytest.mark.parametrize("name", WAYS_OUT)
def test_leaving_waits_for_a_failed_save_and_offers_to_try_again(tmp_path, name):
    player = start(InProcessPlayer(tmp_path), name)
    [path] = tmp_path.rglob("*.save")
    before = path.read_bytes()
    with full_disk():
        try_to_leave(player, name)
        player.choose("Try again")
        assert player.sees("no space left") and path.read_bytes() == before
    player.choose("Try again")
    assert not player.running or player.sees("New game")
    assert path.read_bytes() != before
    take_up(tmp_path, name)


def test_a_player_whose_disk_stays_full_can_still_quit(tmp_path):
    player = start(InProcessPlayer(tmp_path), "dungeon")
    with full_disk():
        try_to_leave(player, "dungeon")
        player.choose("Quit anyway")
    assert not player.running


@pytest.mark.parametrize("blocked", [FILE_NAME, "dungeon/morgue"])
def test_an_endless_save_stays_until_its_score_and_morgue_are_stored(tmp_path, blocked):
    player = start(InProcessPlayer(tmp_path), "endless")
    obstacle = tmp_path / blocked
    obstacle.mkdir() if blocked == FILE_NAME else obstacle.touch()
    die(player)
    player.quit()
    assert saved_game(tmp_path).status == "lost"

    obstacle.rmdir() if blocked == FILE_NAME else obstacle.unlink()
    later = InProcessPlayer(tmp_path)
    later.choose("Continue")
    assert later.sees("Here the run ends") and not used_slots(tmp_path, "dungeon")
    assert len(best_scores(tmp_path)) == len([*tmp_path.glob("dungeon/morgue/*.txt")]) == 1


def test_the_end_of_a_run_that_cannot_be_stored_offers_to_try_again(tmp_path):
    player = start(InProcessPlayer(tmp_path), "endless")
    with full_disk():
        player.press("o")
        player.choose("Give up this run", "Give up this run")
        assert used_slots(tmp_path, "dungeon") and "Read the morgue file" not in player.text
    player.choose("Try again")
    assert player.sees("Read the morgue file") and not used_slots(tmp_path, "dungeon")


def test_a_best_time_that_failed_to_be_stored_is_stored_from_the_save(tmp_path):
    crystal.save_game(tmp_path, crystal.write_level(tmp_path, length=2))
    player = resumed(tmp_path)
    (tmp_path / "crystal/player.records").mkdir()
    player.hold(KEYS["right"], 0.6)
    assert player.game.status == "won"
    player.quit()
    (tmp_path / "crystal/player.records").rmdir()
    later = InProcessPlayer(tmp_path)
    later.choose("Continue")
    later.quit()
    assert read_save(tmp_path / "crystal/player.records").summary.startswith("best times: 1")


@pytest.mark.parametrize("game", ["crystal", "dungeon"])
def test_a_slot_keeps_its_save_until_the_new_game_is_stored(tmp_path, game):
    start(InProcessPlayer(tmp_path), game).quit()
    path = tmp_path / game / "slot1.save"
    before = path.read_bytes()

    def replace():
        player = InProcessPlayer(tmp_path)
        player.choose(
            *(("Crystal", "New game", "Hard") if game == "crystal" else (DUNGEON, "New game"))
        )
        player.choose("Slot 1")
        player.press("down", "enter")
        return player

    replace().press("esc")
    assert path.read_bytes() == before
    with full_disk():
        (player := replace()).press("enter")
        player.watch(0.2)
        assert player.game.tick and path.read_bytes() == before
    player.quit()
    assert path.read_bytes() != before


def test_a_new_game_replaces_a_save_from_a_later_version_if_told_to(tmp_path):
    (path := tmp_path / "dungeon/slot1.save").parent.mkdir()
    path.write_text('{"format": 99}')
    player = InProcessPlayer(tmp_path)
    player.choose(DUNGEON, "New game", "Slot 1", "Replace it", "Go down")
    player.watch(0.2)
    assert saved_game(tmp_path).setup.level == "1"


def test_an_erased_slot_leaves_no_file(tmp_path):
    start(InProcessPlayer(tmp_path), "crystal").quit()
    player = InProcessPlayer(tmp_path)
    player.choose("Crystal", "Load a game")
    player.press("delete")
    player.choose("Erase it for good")
    assert not [*tmp_path.glob("crystal/slot*")]
