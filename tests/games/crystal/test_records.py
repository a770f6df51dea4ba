"""The file of best times, ghosts and monsters met."""

import json

import pytest

from tests.games.crystal.scenes import scene
from textquest.app.file_checks import inspect_file
from textquest.core.errors import NewerFile
from textquest.games.crystal.player_records import RECORDS_FILE, BestRun, Records
from textquest.games.crystal.rules.level import Place

LEVEL = scene("@  C\n####").world.level
TRAIL = [Place(0, 1, 9), Place(0, 2, 9)]


def cleared(ticks, *met):
    return Records(frozenset(met), {"1-1 normal": BestRun.of(LEVEL, ticks, TRAIL)})


def test_only_a_quicker_time_replaces_the_best_and_monsters_add_up(tmp_path):
    for records in (cleared(50, "Idiot"), cleared(40), cleared(60, "Bird")):
        RECORDS_FILE.add(tmp_path, records)
    assert RECORDS_FILE.read(tmp_path) == (cleared(40, "Idiot", "Bird"), "")
    assert inspect_file(tmp_path / "crystal" / "player.records").kind == "records"


def test_a_ghost_ends_with_its_run_and_never_walks_on_other_ground():
    best = BestRun.of(LEVEL, 40, TRAIL)
    assert best.ghost(LEVEL) == {39: TRAIL[0], 40: TRAIL[1]}
    assert best.ghost(scene("@  C\n## #").world.level) == {}


def test_damaged_records_are_set_aside_and_the_ones_before_come_back(tmp_path):
    RECORDS_FILE.add(tmp_path, cleared(50))
    RECORDS_FILE.add(tmp_path, cleared(40))
    path = tmp_path / "crystal" / "player.records"
    path.write_text("{oops")
    records, message = RECORDS_FILE.read(tmp_path)
    (aside,) = tmp_path.glob("crystal/*damaged*")
    assert (records, aside.read_text()) == (cleared(50), "{oops")
    assert str(aside) in message
    assert RECORDS_FILE.read(tmp_path) == (cleared(50), "")


def test_records_from_a_later_version_are_left_alone(tmp_path):
    path = tmp_path / "crystal" / "player.records"
    path.parent.mkdir()
    path.write_text(later := json.dumps({"format": 99}))
    records, message = RECORDS_FILE.read(tmp_path)
    assert records == RECORDS_FILE.empty() and "format 99" in message
    with pytest.raises(NewerFile):
        RECORDS_FILE.add(tmp_path, cleared(50))
    assert path.read_text() == later
