"""Suspending an endless run, the daily run, and the score that a death leaves."""

import sqlite3

from tests.games.dungeon.player import (
    die,
    in_the_endless_caverns,
)
from tests.support.in_process import InProcessPlayer
from textquest.games.dungeon.endless import daily
from textquest.store.scores import FILE_NAME, best_scores
from textquest.store.slots import used_slots


def test_the_daily_run_is_resumed_and_keeps_its_own_day(tmp_path, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: "2027-01-09")
    player = in_the_endless_caverns(tmp_path, "Daily run")
    player.press("right", "esc")
    player.choose("Save and leave", "Endless caverns", "Daily run", "Resume")
    assert len(used_slots(tmp_path, "dungeon")) == 1
    monkeypatch.setattr(daily, "today", lambda: "2027-01-10")
    die(player)
    assert best_scores(tmp_path)[0].day == "2027-01-09"


def test_an_endless_run_is_suspended_and_resumed_at_the_same_tick(tmp_path):
    player = in_the_endless_caverns(tmp_path)
    player.press("right", "down")
    digest = player.game.digest()
    player.quit()
    later = InProcessPlayer(tmp_path)
    later.choose("Continue")
    assert later.game.digest() == digest and "Password" not in later.text
    assert "Restart" not in later.text


def test_death_ends_an_endless_run_with_a_score_and_a_morgue_file(tmp_path):
    player = in_the_endless_caverns(tmp_path)
    player.game.world.score = 4321
    die(player)
    player.sees("Slain by poison")
    (score,), (file,) = best_scores(tmp_path), tmp_path.glob("dungeon/morgue/*.txt")
    assert (score.score, score.depth, score.fate) == (4321, 1, "Slain by poison")
    assert "Score      4,321" in file.read_text() and f"seed {score.seed}" in file.read_text()
    player.choose("Scores")
    player.sees("4,321")
    player.quit()
    assert not used_slots(tmp_path, "dungeon")


def test_quitting_at_the_moment_of_death_does_not_cheat_it(tmp_path):
    player = in_the_endless_caverns(tmp_path)
    player.game.world.hero.hp = 0
    player.watch(0.05)
    player.quit()
    assert len(best_scores(tmp_path)) == 1 and not used_slots(tmp_path, "dungeon")


def test_the_daily_run_is_the_same_for_everyone_and_new_each_day(tmp_path, monkeypatch):
    def source(day, machine):
        monkeypatch.setattr(daily, "today", lambda: day)
        return in_the_endless_caverns(tmp_path / machine, "Daily run").game.world.level.source

    assert source("2027-01-01", "a") == source("2027-01-01", "b") != source("2027-01-02", "c")


def test_a_damaged_score_table_is_set_aside_and_the_new_score_is_kept(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    player = in_the_endless_caverns(tmp_path)
    die(player)
    assert "damaged" in player.shell.toast and len(best_scores(tmp_path)) == 1
    assert (tmp_path / f"{FILE_NAME}.damaged").read_bytes().startswith(b"not a")


def test_a_score_table_from_a_later_version_is_left_alone(tmp_path):
    database = sqlite3.connect(tmp_path / FILE_NAME)
    database.execute("PRAGMA user_version = 9")
    database.close()
    before = (tmp_path / FILE_NAME).read_bytes()
    player = in_the_endless_caverns(tmp_path)
    die(player)
    player.choose("Go back")
    player.watch(0.5)
    player.choose("Scores")
    assert (
        "format 9" in " ".join(player.text.split())
        and (tmp_path / FILE_NAME).read_bytes() == before
    )
