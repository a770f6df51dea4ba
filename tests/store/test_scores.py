"""The score table: its boards, and what is left of it after a crash or damage."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.commands import run
from textquest.store.scores import FILE_NAME, Score, add_score, read_scores

RUN = Score("dungeon", "Endless", "7", 100, 3, 9000, "Gave up", "2026-01-31", "a")
DAILY = RUN._replace(mode="Daily")


def crashed_mid_write(folder):
    """Return a copy of a table of one run, as a writer that died in a transaction leaves it."""
    add_score(folder / "live", RUN)
    with closing(sqlite3.connect(folder / "live" / FILE_NAME)) as database:
        database.execute("PRAGMA cache_size = 1")
        database.execute("UPDATE scores SET fate = ?", ("unfinished" * 50_000,))
        shutil.copytree(folder / "live", folder / "crashed")
    assert (folder / "crashed" / f"{FILE_NAME}-journal").stat().st_size
    return folder / "crashed" / FILE_NAME


def test_a_table_opens_after_its_writer_died_in_a_transaction(tmp_path):
    assert read_scores(crashed_mid_write(tmp_path)) == [RUN]


def test_the_journal_of_a_deleted_table_does_not_spoil_the_next(tmp_path):
    path = crashed_mid_write(tmp_path)
    path.unlink()
    add_score(path.parent, DAILY)
    assert read_scores(path) == [DAILY]


@pytest.mark.parametrize("length", [0, 1, 50, 4096, 5000, -1, -100])
def test_a_table_that_is_cut_short_is_reported_and_then_set_aside(tmp_path, length):
    add_score(tmp_path, RUN)
    path = tmp_path / FILE_NAME
    path.write_bytes(cut := path.read_bytes()[:length])
    checked = run("check", path)
    assert checked.exit_code and "damaged" in checked.output
    assert "is kept as" in add_score(tmp_path, DAILY)
    assert read_scores(path) == [DAILY]
    assert (tmp_path / f"{FILE_NAME}.damaged").read_bytes() == cut


@pytest.mark.parametrize(
    "statement", ["UPDATE scores SET score = 'x'", "ALTER TABLE scores RENAME day TO night"]
)
def test_a_table_with_the_wrong_contents_is_set_aside(tmp_path, statement):
    add_score(tmp_path, RUN)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        database.execute(statement)
    assert "damaged" in add_score(tmp_path, DAILY)
    assert read_scores(tmp_path / FILE_NAME) == [DAILY]
