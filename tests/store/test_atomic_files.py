"""Atomic writes, and what a failure at each of their steps leaves on disk."""

import errno
import os
import signal
from unittest import mock

import pytest

from tests.store.interrupted_writes import NEW, OLD, OLDER, interrupted_at
from tests.support.commands import python
from textquest.core.errors import BadFile
from textquest.store.atomic_files import backup_path, set_aside, write_atomically

STEPS = [
    *("open", "write", "fsync"),  # The new data,
    *("open", "open", "write", "fsync", "rename", "fsync"),  # a copy of the old,
    *("rename", "fsync"),  # and the change-over.
]
OLD_IS_COPIED, NEW_IS_IN = 8, 10
FOLDER_SYNCS = (OLD_IS_COPIED, NEW_IS_IN)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game.save"
    write_atomically(path, OLDER)
    write_atomically(path, OLD)
    return path


def versions(path):
    return path.read_bytes(), backup_path(path).read_bytes()


def left_by_stopping_at(step):
    return NEW if step >= NEW_IS_IN else OLD, OLD if step >= OLD_IS_COPIED else OLDER


def test_a_write_syncs_before_it_renames_and_keeps_the_previous(path):
    with interrupted_at(99, None) as steps:
        write_atomically(path, NEW)
    assert steps == STEPS
    assert versions(path) == (NEW, OLD)


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
@pytest.mark.parametrize("step", [step for step in range(len(STEPS)) if step not in FOLDER_SYNCS])
def test_a_failure_at_any_step_is_reported_and_loses_nothing(path, step, number):
    failure = mock.Mock(side_effect=OSError(number, os.strerror(number)))
    with interrupted_at(step, failure), pytest.raises(BadFile) as caught:
        write_atomically(path, NEW)
    assert str(caught.value) == f"{path}: could not be written: {os.strerror(number).lower()}"
    assert versions(path) == left_by_stopping_at(step)
    assert set(path.parent.iterdir()) == {path, backup_path(path)}


@pytest.mark.parametrize("step", FOLDER_SYNCS)
def test_a_disk_that_cannot_sync_a_folder_still_saves(path, step):
    with interrupted_at(step, mock.Mock(side_effect=OSError(errno.EINVAL, "Invalid argument"))):
        write_atomically(path, NEW)
    assert versions(path) == (NEW, OLD)


@pytest.mark.parametrize("step", range(len(STEPS)))
def test_being_killed_at_any_step_leaves_whole_files(path, step):
    assert python("-m", "tests.store.interrupted_writes", path, step).returncode == -signal.SIGKILL
    assert versions(path) == left_by_stopping_at(step)


def test_ctrl_c_leaves_no_temporary_file(path):
    with (
        interrupted_at(1, mock.Mock(side_effect=KeyboardInterrupt)),
        pytest.raises(KeyboardInterrupt),
    ):
        write_atomically(path, NEW)
    assert set(path.parent.iterdir()) == {path, backup_path(path)}


def test_a_private_file_stays_private(path):
    path.chmod(0o600)
    write_atomically(path, NEW)
    assert [file.stat().st_mode & 0o777 for file in (path, backup_path(path))] == [0o600, 0o600]


def test_a_link_is_written_through(path):
    link = path.with_name("link")
    link.symlink_to(path)
    write_atomically(link, NEW)
    assert (link.is_symlink(), path.read_bytes()) == (True, NEW)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"data")
        assert (reader.read(), pipe.is_fifo()) == (b"data", True)


def test_folders_are_made_unless_a_file_is_in_the_way(path):
    write_atomically(deep := path.parent / "a" / "b" / "c", NEW)
    assert deep.read_bytes() == NEW
    with pytest.raises(BadFile, match="could not be written"):
        write_atomically(path / "a" / "b", NEW)


def test_one_file_set_aside_never_replaces_another(path):
    first = set_aside(path)
    path.write_bytes(NEW)
    second = set_aside(path)
    assert (first.read_bytes(), second.read_bytes(), path.exists()) == (OLD, NEW, False)
