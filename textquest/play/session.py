"""One sitting of any game, and the saving and recording that go on during it."""

import time
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from textquest.core.game import Json
from textquest.kit import G, Kit
from textquest.play.autosave import Autosaver, Write
from textquest.play.recording import Recording
from textquest.store.progress_file import ProgressFile
from textquest.store.save_file import Save
from textquest.store.slots import Slot
from textquest.ui.shell import Shell

T = TypeVar("T")


class PlaySession(Generic[G]):
    """One sitting of a real-time or turn-based game, from entering it to leaving it.

    With a slot, the game is saved there in the background. Without one it is practice, which
    stores nothing but the recording, if there is one.
    """

    def __init__(
        self,
        shell: Shell,
        kit: Kit[G],
        slot: Slot | None = None,
        recording: Recording[G] | None = None,
    ) -> None:
        self.shell, self.kit, self.slot, self.recording = shell, kit, slot, recording
        self.saver = Autosaver(shell, self.prepare_write)
        self._saved_version: object = None

    def prepare_write(self, ending: bool) -> Write | None:
        """Copy whatever the session stores, and return the job that writes the copy."""
        if not self.recording:
            return None
        # Frames grow large, so they are written only when play ends.
        entries, frames = self.recording.entries.copy(), None
        if ending:
            frames = self.packed_frames(self.recording) if entries else b""
        return partial(self.recording.write, entries, frames)

    def packed_frames(self, recording: Recording[G]) -> bytes:
        """Return a packed picture of the game after each of the recording's entries."""
        return b""

    def save(self) -> None:
        """Write whatever the session stores, in the background."""
        self.saver.save()

    def close(self) -> None:
        """Save for the last time, and then release the slot."""
        self.saver.save(ending=True)
        if self.slot:
            self.shell.writer.submit(self.slot.release)

    def write_slot(self, version: object, summary: str, data: Callable[[], Json]) -> None:
        """Write a save to the slot, unless the slot already holds this version of the game."""
        # Writing the same state twice would push out the previous save for nothing.
        if self.slot and version != self._saved_version:
            self.slot.write(Save(self.kit.name, summary, time.time(), data()))
            self._saved_version = version

    def erase_slot(self) -> None:
        if self.slot:
            self.slot.erase()
        self._saved_version = None


def load_records(shell: Shell, file: ProgressFile[T]) -> T:
    """Read the player's records once pending writes are done, and show any problem with them."""
    shell.writer.finish()
    records, problem = file.read(shell.folder)
    if problem:
        shell.notify(problem)
    return records
