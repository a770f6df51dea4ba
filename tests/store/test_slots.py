"""Save slots."""

import errno
import json
import os
from pathlib import Path
from unittest import mock

import pytest

from tests.support.commands import python
from tests.support.full_disk import no_space_left
from textquest.core.errors import BadFile, NewerFile
from textquest.games import load_scheme
from textquest.input.events import Key
from textquest.store.atomic_files import backup_path
from textquest.store.background_writer import BackgroundWriter
from textquest.store.save_file import DamagedFile, Save
from textquest.store.slots import Slot, SlotInUse, claim_free_slot, used_slots
from textquest.ui.shell import Shell
from textquest.ui.slots_screen import open_slot

FIRST = Save("crystal", "1-1 Entrée · 勇", 1.5, {"score": 100})
SECOND = FIRST._replace(summary="1-2", data={"score": 200})
READ_ONLY = OSError(errno.EROFS, "Read-only file system")
DAMAGE = {
    "the file is empty": lambda data: b"",
    "cut short": lambda data: data[:-9],
    "garbled": lambda data: bytes(len(data)),
    "checksum": lambda data: data.replace(b'"score": 200', b'"score": 900'),
    "not a Textquest save": lambda data: b"[1, 2]",
}


@pytest.fixture
def slot(tmp_path):
    slot = Slot(tmp_path, "crystal", 1)
    slot.write(FIRST)
    slot.write(SECOND)
    yield slot
    slot.release()


def kept_aside(slot):
    return [path.read_bytes() for path in slot.path.parent.glob("*.damaged")]


def test_a_slot_holds_its_save_and_the_one_before(slot):
    assert (slot.read(), slot.read_backup()) == (SECOND, FIRST)


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_save_is_reported_and_never_overwritten(slot, cause):
    slot.path.write_bytes(damaged := DAMAGE[cause](slot.path.read_bytes()))
    with pytest.raises(DamagedFile, match=cause):
        slot.read()
    slot.write(SECOND)
    assert (slot.read(), slot.read_backup(), kept_aside(slot)) == (SECOND, FIRST, [damaged])


def test_a_damaged_save_that_cannot_be_moved_is_not_overwritten_either(slot):
    slot.path.write_bytes(b"{")
    with (
        mock.patch.object(Path, "rename", side_effect=READ_ONLY),
        pytest.raises(BadFile, match="could not be moved aside"),
    ):
        slot.write(SECOND)
    assert (slot.path.read_bytes(), slot.read_backup()) == (b"{", FIRST)


def test_opening_a_damaged_save_sets_it_aside_and_offers_the_previous(slot, tmp_path):
    slot.path.write_bytes(b"{")
    shell, resume = Shell(tmp_path, load_scheme), mock.Mock()
    open_slot(shell, slot, resume)
    assert (kept_aside(slot), resume.called) == ([b"{"], False)
    shell.stack[-1].handle(Key("enter"))
    resume.assert_called_once_with(shell, FIRST, slot)


def test_a_slot_with_only_its_previous_save_is_not_empty(slot, tmp_path):
    slot.set_aside()
    assert [used.number for used in used_slots(tmp_path, "crystal")] == [1]
    with pytest.raises(DamagedFile, match="missing"):
        slot.read()


def test_a_save_from_a_later_version_is_refused_and_untouched(slot):
    slot.path.write_text(newer := json.dumps({"format": 3, "novelty": True}))
    for attempt in (slot.read, lambda: slot.write(FIRST)):
        with pytest.raises(NewerFile, match=r"format 3.*update Textquest"):
            attempt()
    assert (slot.path.read_text(), slot.read_backup(), kept_aside(slot)) == (newer, FIRST, [])


def test_a_second_program_is_told_until_the_first_lets_go(slot, tmp_path):
    erase = (
        "import pathlib, sys; from textquest.store.slots import Slot; "
        "Slot(pathlib.Path(sys.argv[1]), 'crystal', 1).erase()"
    )
    assert "slot 1 is open in another copy" in python("-c", erase, tmp_path).stderr
    with pytest.raises(SlotInUse):
        Slot(tmp_path, "crystal", 1).write(FIRST)
    assert slot.read() == SECOND
    slot.release()
    assert python("-c", erase, tmp_path).returncode == 0
    assert slot.empty
    slot.write(FIRST)  # The other program's claim ended with it.
    assert not backup_path(slot.path).exists()


def test_a_free_slot_is_neither_used_nor_claimed(slot, tmp_path):
    slot.release()
    claimed = [claim_free_slot(tmp_path, "crystal") for _ in range(2)]
    assert [each.number for each in claimed] == [2, 3]
    for each in claimed:
        each.release()


def test_on_a_read_only_disk_a_save_still_opens(slot):
    slot.release()
    with mock.patch.object(os, "open", side_effect=READ_ONLY):
        slot.claim()
    assert slot.read() == SECOND


def test_on_a_full_disk_the_writer_reports_and_carries_on(slot):
    writer = BackgroundWriter()
    with mock.patch.object(os, "fsync", no_space_left):
        writer.submit(lambda: slot.write(FIRST))
        writer.finish()
    assert writer.failures() == [f"{slot.path}: could not be written: no space left on device"]
    assert (slot.read(), slot.read_backup()) == (SECOND, FIRST)
    writer.submit(lambda: slot.write(FIRST))
    writer.finish()
    assert (writer.failures(), writer.busy, slot.read()) == ([], False, FIRST)
