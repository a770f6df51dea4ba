"""What a kill or a deletion leaves behind."""

import fcntl
import os
import threading

import pytest

from tests.chargen.sample_characters import GENERATOR, add_to_roster, npc
from tests.editor.editor_driver import Author
from tests.store.interrupted_writes import NEW, OLD, interrupted_at
from tests.support.commands import python, run
from tests.support.in_process import InProcessPlayer
from textquest.app.stale_files import remove_stale_files
from textquest.store import atomic_files

NO_PROCESS = 4_194_305  # Above the highest id that Linux gives out.


def temporary(path, pid=NO_PROCESS):
    path.parent.mkdir(parents=True, exist_ok=True)
    (left := path.with_name(f".{path.name}.{pid}.tmp")).write_text("half")
    return left


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_next_write_removes_what_a_killed_one_left(tmp_path):
    (path := tmp_path / "hall.toml").write_bytes(OLD)
    python("-m", "tests.store.interrupted_writes", path, 5)
    assert len(list(tmp_path.glob(".*.tmp"))) == 2
    atomic_files.write_atomically(path, NEW)
    assert names_in(tmp_path) == ["hall.toml", "hall.toml.previous"]


def test_only_dead_writers_of_the_same_file_lose_their_temporaries(tmp_path):
    path = tmp_path / "hall.toml"
    running, locked = temporary(path, os.getppid()), temporary(path)
    foreign, reused_id = temporary(tmp_path / "thesis.tex"), temporary(path, 1)
    os.utime(reused_id, (0, 0))
    with locked.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        atomic_files.write_atomically(path, NEW)
    assert set(tmp_path.iterdir()) == {path, running, locked, foreign}


def test_a_suspended_write_is_not_taken_for_a_stale_file(tmp_path):
    def sweep_a_day_later():
        os.utime(next(tmp_path.glob(".*.tmp")), (0, 0))
        atomic_files.remove_stale_temporaries(tmp_path, ".*.tmp")

    with interrupted_at(3, sweep_a_day_later) as steps:
        atomic_files.write_atomically(tmp_path / "new", NEW)
    assert steps[3] == "rename" and (tmp_path / "new").read_bytes() == NEW


def test_starting_the_program_clears_its_own_folders(tmp_path):
    for file in ("settings.toml", "drafts/a.draft", "crystal/slot1.save", "tactics/quests/a.qst"):
        temporary(tmp_path / file)
    foreign = temporary(tmp_path / "Documents/thesis.tex")
    remove_stale_files(tmp_path)
    assert list(tmp_path.rglob("*.tmp")) == [foreign]


@pytest.mark.parametrize("hosted", [False, True])
def test_on_a_server_the_previous_version_of_a_deleted_file_goes(tmp_path, hosted):
    (folder := tmp_path / "tactics/quests").mkdir(parents=True)
    wanted = ["a.qst", "a.qst.previous", "b.qst.damaged", "b.qst.previous"]
    for name in (*wanted, "c.qst.previous"):
        (folder / name).touch()
    remove_stale_files(tmp_path, hosted)
    assert names_in(folder) == wanted + ["c.qst.previous"] * (not hosted)


def test_saving_characters_in_bulk_clears_their_folder(tmp_path):
    left = temporary(tmp_path / "chargen/characters/nobody.pnp")
    run("chargen", "npc", "--save", "--saves", tmp_path)
    assert not left.exists()


def test_a_level_deleted_for_good_leaves_nothing(tmp_path):
    author = Author(tmp_path, "crystal")
    author.save_as("mine")
    author.put("Shard", (9, 15))
    author.press("s", "esc")
    temporary((folder := tmp_path / "crystal/levels") / "mine.toml")
    assert "mine.toml.previous" in names_in(folder)
    author.opener.open_menu(author.shell)
    author.press("down", "delete")
    author.choose("Delete it")
    assert names_in(folder) == []


def test_a_deleted_character_is_in_no_file(tmp_path):
    path = add_to_roster(tmp_path, npc(name="Bexworth"))
    atomic_files.write_atomically(path, path.read_bytes())
    player = InProcessPlayer(tmp_path)
    player.choose(GENERATOR, "Delete a character")
    player.press("enter")
    player.choose("Delete it")
    assert [p for p in tmp_path.rglob("*.*") if b"bexworth" in p.read_bytes().lower()] == []


def test_of_two_writers_who_saw_the_same_file_only_the_first_replaces_it(tmp_path):
    (path := tmp_path / "file").write_bytes(OLD)
    refused = []

    def second_writer():
        with pytest.raises(atomic_files.FileChanged):
            atomic_files.write_if_unchanged(path, b"second", OLD)
        refused.append(True)

    def overtake():
        second.start()
        second.join(0.05)  # Without the lock, it would finish here.

    second = threading.Thread(target=second_writer)
    with interrupted_at(2, overtake):
        atomic_files.write_if_unchanged(path, NEW, OLD)
    second.join()
    assert refused and path.read_bytes() == NEW
