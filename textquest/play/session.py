"""The play session, which saves or records any game while it is played."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from textquest.core.errors import TextquestError
from textquest.core.game import Json
from textquest.kit import G, Kit
from textquest.play.recording import Recording
from textquest.store.progress_file import ProgressFile
from textquest.store.save_file import Save
from textquest.store.slots import Slot
from textquest.ui.background_save import save_or_ask
from textquest.ui.shell import Shell

T = TypeVar("T")
Write = Callable[[], object]


class PlaySession(Generic[G]):
    """The play of a real-time or turn-based game, from entering it to leaving it.

    With a slot, the game is saved there in the background. Without one it is practice, which
    stores nothing but the recording, if there is one.
    """

    def __init__(self, shell: Shell, kit: Kit[G], slot: Slot | None = None) -> None:
        self.shell, self.kit, self.slot = shell, kit, slot
        self.recording: Recording[G] | None = None
        self._submitted = 0
        self._failing = False
        self._stored: dict[str, object] = {}  # This maps each name to its last written version.
        self._messages: list[str] = []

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

    def save(self, ending: bool = False) -> None:
        """Save in the background. During play, repeated failures are reported only once."""
        if (write := self.prepare_write(ending)) is None:
            return
        self._submitted = number = self._submitted + 1

        def job() -> None:
            if number < self._submitted and not ending:
                return  # A slow disk skips to the latest save.
            try:
                write()
            except TextquestError:
                reported, self._failing = self._failing, True
                if ending or not reported:
                    raise
            else:
                self._failing = False

        self.shell.writer.submit(job)

    def save_then(self, then: Callable[[], object], anyway: str = "Leave anyway") -> None:
        """Call `then` once everything is stored, or else ask the player what to do."""

        def finish() -> None:
            while self._messages:
                self.shell.notify(self._messages.pop())
            then()

        if self.shell.guest:  # A guest's files don't last, so a failure needs no question.
            self.save(ending=True)
            self.shell.writer.finish()
            finish()
        elif write := self.prepare_write(ending=True):
            save_or_ask(self.shell, write, finish, anyway)
        else:
            then()

    def write_once(self, name: str, version: object, write: Callable[[], str | None]) -> Write:
        """Return a write that is skipped once this version of `name` has been stored.

        Any text that `write` returns is shown to the player at the next `save_then`.
        """

        def write_unless_stored() -> None:
            if self._stored.get(name) != version:
                if message := write():
                    self._messages.append(message)
                self._stored[name] = version

        return write_unless_stored

    def close(self) -> None:
        """Save for the last time, and then release the slot."""
        self.save(ending=True)
        if self.slot:
            self.shell.writer.submit(self.slot.release)

    def write_slot(
        self, version: object, summary: str, data: Callable[[], Json], finished: bool
    ) -> None:
        """Write a save to the slot, unless the slot already holds this version of the game."""
        # Writing the same state twice would push out the previous save for nothing.
        if self.slot and version != self._stored.get("slot"):
            self.slot.write(Save(self.kit.name, summary, time.time(), data(), finished))
            self._stored["slot"] = version

    def erase_slot(self) -> None:
        if self.slot:
            self.slot.erase()
        self._stored["slot"] = None


def write_all(writes: Iterable[Write]) -> None:
    """Try every write, even after one has failed, and then raise the first failure."""
    failures = []
    for write in writes:
        try:
            write()
        except TextquestError as error:
            failures.append(error)
    if failures:
        raise failures[0]


def load_records(shell: Shell, file: ProgressFile[T]) -> T:
    """Read the player's records once pending writes are done, and show any problem with them."""
    shell.writer.finish()
    records, problem = file.read(shell.folder)
    if problem:
        shell.notify(problem)
    return records
