"""Replays still verify after the levels and tables that they were made on have been edited."""

import json
import shutil

import pytest

from tests.support.commands import ROOT, python

FROZEN = ROOT / "saves/formats/v1"
# Each is a file, a piece of it, and what two edits make of that piece in turn.
EDITS = (
    ("crystal/maps/1-1.toml", "$ ", " $", "+ "),
    ("crystal/tables/monsters.csv", "i,green,1,", "i,green,2,", "i,green,3,"),
    ("dungeon/maps/1.toml", "@:", ":@", "h@"),
    ("dungeon/tables/creatures.csv", "#d7af87,6,", "#d7af87,7,", "#d7af87,8,"),
    ("tactics/quests/farina01.qst", '"Slime"', '"Serpent"', '"Ice Slime"'),
    ("tactics/tables/heroes.csv", "Warrior,100,", "Warrior,99,", "Warrior,98,"),
)
OLD = (
    "replays/crystal/1-1.replay",
    "replays/dungeon/1.replay",
    "replays/endless/seed1.depth1.replay",
    "replays/tactics/farina01.replay",
    *(f"player/replays/{game}.replay" for game in ("crystal", "dungeon", "tactics")),
)
STARTS = (
    ("crystal", "1-1"),
    ("dungeon", "1"),
    ("dungeon", "endless"),
    ("tactics", "farina01"),
    ("crystal", str(FROZEN / "player/crystal/levels/own.toml")),
    ("dungeon", str(FROZEN / "player/dungeon/levels/own.toml")),
    ("tactics", str(FROZEN / "player/tactics/quests/own.qst")),
)
# It verifies the replays that it is given, records a run of each start, and prints the digests.
PROGRAM = """
import json, sys
from pathlib import Path
import textquest
from textquest.app.replay.frames import load_frames
from textquest.app.replay.verification import verify
from textquest.bots import RandomBot, play
from textquest.canvas.canvas import Canvas
from textquest.canvas.appearance import Appearance
from textquest.store.replay_files import read_replay

folder, starts, replays = json.loads(sys.argv[1])
faults, digests = [], []
for path in map(Path, replays):
    if fault := verify(path, read_replay(path)).error:
        faults.append(str(fault))
    else:
        load_frames(path, read_replay(path)).draw(Canvas(80, 24), Appearance())
for number, start in enumerate(starts):
    recorder = play(textquest.new_game(*start, seed=1), RandomBot(1), 40)
    textquest.save_replay(recorder, f"{folder}/{number}.replay")
    digests.append(recorder.game.digest())
print(json.dumps([faults, digests]))
"""


@pytest.fixture
def checkout(tmp_path):
    """The program, beside a copy of its content."""
    for name in ("textquest", "saves", "setup.cfg"):
        (tmp_path / name).symlink_to(ROOT / name)
    shutil.copytree(ROOT / "levels", tmp_path / "levels")
    return tmp_path


def edit(checkout, turn):
    for name, *pieces in EDITS:
        text = (ROOT / "levels" / name).read_text(encoding="utf-8")
        assert pieces[0] in text, f"choose another piece of {name} to edit"
        (checkout / "levels" / name).write_text(text.replace(pieces[0], pieces[turn]), "utf-8")


def verify_and_record(checkout, name, replays):
    (folder := checkout / name).mkdir()
    arguments = json.dumps([str(folder), STARTS, [*map(str, replays)]])
    ran = python("-P", "-c", PROGRAM, arguments, env={"PYTHONPATH": str(checkout)})
    assert ran.returncode == 0, ran.stderr
    faults, digests = json.loads(ran.stdout)
    assert faults == []
    return sorted(folder.iterdir()), digests


def test_old_replays_and_those_recorded_just_before_an_edit_still_verify(checkout):
    unedited, first = verify_and_record(checkout, "unedited", [])
    edit(checkout, 1)
    edited, second = verify_and_record(checkout, "edited", unedited)
    edit(checkout, 2)
    (checkout / "levels/crystal/maps/5-4.toml").unlink()
    old = [FROZEN / name for name in (*OLD, "replays/crystal/5-4.replay")]
    _, third = verify_and_record(checkout, "edited again", [*old, *edited])
    built_in = list(zip(first, second, third, strict=True))[:4]
    assert all(len({*digests}) == 3 for digests in built_in), "an edit changed nothing"
