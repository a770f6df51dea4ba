"""The score table: its boards, and what is left of it after a crash or damage."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.commands import run
from textquest.core.errors import TextquestError
from textquest.store.scores import FILE_NAME, Leaderboard, Score, add_score, read_scores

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


def test_a_damaged_leaderboard_is_begun_again_and_only_the_host_sees_its_path(tmp_path):
    log = []
    board = Leaderboard(tmp_path, "ann", "1", tell_host=log.append)
    (tmp_path / FILE_NAME).write_bytes(b"")
    with pytest.raises(TextquestError, match=r"^[^/]*begun again\.$"):
        board.scores()
    assert board.scores() == []
    (tmp_path / FILE_NAME).write_bytes(b"torn")
    assert board.add(RUN) == "The leaderboard was damaged, and has been begun again."
    assert len(board.scores()) == 1
    assert [f"is kept as {tmp_path}" in line for line in log] == [True, True]


def test_a_leaderboard_that_cannot_be_written_names_its_path_only_to_the_host(tmp_path):
    log = []
    (tmp_path / "home").write_text("A file in the way.")
    with pytest.raises(TextquestError, match=r"^[^/]*host has been told$"):
        Leaderboard(tmp_path / "home", "ann", "1", tell_host=log.append).add(RUN)
    assert str(tmp_path) in log[0]


def entered(folder, *scores):
    for number, score in enumerate(scores):
        Leaderboard(folder, "ann", "1").add(score._replace(digest=str(number)))
    return [score.score for score in read_scores(folder / FILE_NAME)]


def test_each_day_has_a_board_that_keeps_each_players_best(tmp_path):
    today = DAILY._replace(day="2026-02-01")
    runs = DAILY._replace(score=900), today._replace(score=20), today._replace(score=30)
    assert entered(tmp_path, *runs) == [900, 30]


def test_endless_runs_of_all_days_share_a_board(tmp_path):
    assert entered(tmp_path, RUN, RUN._replace(score=20, day="2026-02-01")) == [100]


def test_an_assisted_run_does_not_displace_one_at_full_speed(tmp_path):
    assert entered(tmp_path, RUN, RUN._replace(score=900, assisted=True)) == [900, 100]


def test_two_guests_of_one_name_have_a_row_each_even_for_the_same_run(tmp_path):
    first, second = Leaderboard(tmp_path, "guest", ""), Leaderboard(tmp_path, "guest", "")
    first.add(RUN._replace(score=50, digest="worse"))
    first.add(RUN)
    second.add(RUN)
    assert [score.score for score in read_scores(tmp_path / FILE_NAME)] == [100, 100]


def test_a_leaderboard_is_bounded_and_loses_its_oldest_days_first(tmp_path):
    add_score(tmp_path, RUN)
    rows = [
        DAILY._replace(day=f"2026-01-{1 + n % 20:02}", key=str(n), score=500) for n in range(20_000)
    ]
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        database.executemany(f"INSERT INTO scores VALUES ({','.join('?' * len(RUN))})", rows)
    Leaderboard(tmp_path, "ann", "a").add(DAILY._replace(score=1))
    days = [score.day for score in read_scores(tmp_path / FILE_NAME) if score.mode == "Daily"]
    assert (len(days), days.count("2026-01-01"), days.count(DAILY.day)) == (20_000, 999, 1)
