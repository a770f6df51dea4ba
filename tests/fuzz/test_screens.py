"""A little random input is clean, a planted fault is caught, and no trial leaves its folder."""

import sqlite3
import subprocess
import sys

import pytest

from scripts.soak import fuzz_server
from scripts.soak.file_guard import guarded_folder
from scripts.soak.fuzz_screens import FUZZER
from tests.fuzz.trial_runner import caught, clean
from textquest.app.launcher import Launcher
from textquest.play.password_box import PasswordBox
from textquest.ui.background_jobs import ProgressPopup

INPUTS = 30


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    monkeypatch.setattr("scripts.soak.fuzz_screens.INPUTS", INPUTS)


@pytest.mark.parametrize("name", ["dungeon campaign", "chargen sheet"])
def test_random_input_breaks_nothing(name):
    assert clean(FUZZER, name).done >= INPUTS


def test_random_requests_and_keys_break_no_server():
    assert clean(fuzz_server.FUZZER, next(iter(fuzz_server.FUZZER.cases()))).done


def test_the_same_seed_visits_the_same_scenes():
    assert clean(FUZZER, "launcher") == clean(FUZZER, "launcher")


def test_the_summary_names_the_scenes_that_were_missed():
    visited, missed = FUZZER.summary(clean(FUZZER, "password"))
    assert "PasswordBox" in visited and "PasswordBox" not in missed
    assert "WatchScene" in missed and "WatchScene" not in visited


def test_a_crash_is_caught(monkeypatch):
    monkeypatch.setattr(PasswordBox, "handle", lambda box, event: event.name)
    assert "AttributeError" in caught(FUZZER, "password")


def test_a_control_character_is_caught(monkeypatch):
    draw = PasswordBox.draw

    def draw_a_bell(box, canvas):
        draw(box, canvas)
        canvas.paste(0, 0, [ord("\a")])

    monkeypatch.setattr(PasswordBox, "draw", draw_a_bell)
    assert "control character" in caught(FUZZER, "password")


def test_a_job_behind_a_progress_box_is_run(monkeypatch):
    handle, results = PasswordBox.handle, []

    def run_a_job(box, event):
        results.append(ProgressPopup(box.shell, "A job", lambda report: 7, print).job.result())
        handle(box, event)

    monkeypatch.setattr(PasswordBox, "handle", run_a_job)
    clean(FUZZER, "password")
    assert set(results) == {7}


def test_a_screen_with_no_way_out_is_caught(monkeypatch):
    monkeypatch.setattr(Launcher, "handle", lambda launcher, event: None)
    assert "lead out" in caught(FUZZER, "launcher", rounds=4)


def test_a_trial_can_touch_only_its_own_folder(tmp_path):
    (kept := tmp_path / "kept").write_text("mine")
    with guarded_folder() as folder:
        (inside := folder / "inside").write_text("yours")
        for attempt in (
            kept.read_text,
            kept.unlink,
            lambda: kept.write_text("gone"),
            lambda: inside.replace(kept),
            lambda: sqlite3.connect(tmp_path / "new.sqlite"),
            (tmp_path / "new").mkdir,
            lambda: subprocess.run([sys.executable, "-c", ""]),
        ):
            with pytest.raises(PermissionError):
                attempt()
    assert [*tmp_path.iterdir()] == [kept] and kept.read_text() == "mine"
    assert not folder.exists()
