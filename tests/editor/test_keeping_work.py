"""Work in the editors and the generator outlives a failed save."""

import os
import threading

import pytest

from tests.chargen.sample_characters import open_step
from tests.editor.editor_driver import draft_texts
from tests.faults.work_in_progress import start
from tests.support.full_disk import no_space_left
from tests.support.in_process import InProcessPlayer
from textquest.input.events import Key


@pytest.fixture
def disk(monkeypatch):
    """Setting `full` makes every write fail."""

    class Disk:
        full = False

    def fsync(descriptor):
        if Disk.full:
            no_space_left(descriptor)

    monkeypatch.setattr(os, "fsync", fsync)
    return Disk


def test_save_and_leave_stays_when_the_save_fails_and_keeps_the_draft(crystal, saves, disk):
    crystal.put("Shard", (9, 15))
    crystal.editor.interrupt()
    crystal.press("esc")
    disk.full = True
    crystal.choose("Save and leave")
    crystal.press("enter")
    assert crystal.sees("Try again") and crystal.editor in crystal.shell.stack
    assert len(draft_texts(saves)) == 1 and "Saved" not in crystal.text
    disk.full = False
    crystal.choose("Try again")
    assert crystal.editor not in crystal.shell.stack and draft_texts(saves) == []
    assert "$" in (saves / "crystal/levels/my-level.toml").read_text()


@pytest.mark.parametrize("name", ["party editor", "generator"])
@pytest.mark.parametrize("answer", ["Try again", "Leave anyway"])
def test_leaving_waits_for_the_draft(saves, disk, name, answer):
    disk.full = True
    player = start(InProcessPlayer(saves), name)
    player.press(*["enter", "esc"] * ("editor" in name), "esc")
    assert player.sees("Try again") and "kept as a draft" not in player.text
    disk.full = answer == "Leave anyway"
    player.choose(answer)
    assert ("kept as a draft" in player.text) == bool(draft_texts(saves)) == (not disk.full)
    assert player.sees("New party" if "editor" in name else "Make a character")


def test_the_generator_offers_to_save_again(saves, disk):
    player = InProcessPlayer(saves)
    open_step(player, "Save")
    disk.full = True
    player.press("Bex", "enter", "enter")
    disk.full = False
    player.choose("Try again")
    assert (saves / "chargen/characters/bex.pnp").exists() and draft_texts(saves) == []


def test_frames_are_drawn_during_a_slow_save_and_keys_typed_ahead_count(crystal, saves):
    crystal.save_as("slow")
    crystal.put("Shard", (9, 15))
    crystal.shell.writer.submit((disk_ready := threading.Event()).wait)
    terminal = crystal.terminal
    terminal.events += terminal.decoder.feed(b"su", terminal.now)
    terminal.until += 1
    for _ in range(30):
        crystal.loop.run_once()
    shown = crystal.text
    disk_ready.set()
    crystal.watch(0.2)
    assert "Saving" in shown and "$" in (saves / "crystal/levels/slow.toml").read_text()
    assert not crystal.document.find("$")


def test_one_esc_typed_during_a_save_does_not_quit(crystal):
    crystal.save_as("mine")
    del crystal.shell.stack[0]  # As under `edit FILE`, the editor is the only scene.
    crystal.editor.save()
    crystal.shell.writer.finish()
    crystal.shell.stack[-1].handle(Key("esc"))
    assert crystal.shell.stack == [crystal.editor]


@pytest.mark.parametrize("full", [False, True])
def test_a_hang_up_during_a_save_reports_a_failure_and_leaves_no_needless_draft(
    crystal, saves, disk, full
):
    crystal.save_as("mine")
    crystal.put("Shard", (9, 15))
    disk.full = full
    crystal.editor.save()
    crystal.shell.quit()
    crystal.shell.writer.finish()
    assert any("mine.toml" in failure for failure in crystal.shell.writer.failures()) == full
    assert ("$" in (saves / "crystal/levels/mine.toml").read_text()) != full
    assert draft_texts(saves) == []
