"""A sitting of a game: the level being played, and what is kept of it."""

import contextlib
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH, FramePacker
from textquest.core.errors import TextquestError
from textquest.core.game import Event, Json, Setup
from textquest.core.limits import REPLAY_TICKS
from textquest.core.recorder import PAST_LIMIT, Recorder
from textquest.core.replay import RETRY
from textquest.core.text import sentence
from textquest.kit import G, Kit
from textquest.play.autosave import Autosaver, Write, write_all
from textquest.play.recording import IDLE_ENTRIES, Recording
from textquest.play.view import View
from textquest.store.progress_file import ProgressFile
from textquest.store.save_file import Save
from textquest.store.slots import Slot
from textquest.ui.shell import Shell

FULL_SPEED = 100
T = TypeVar("T")


class RealTimeSession(Generic[G]):
    leave_label = "Leave"

    def __init__(self, shell: Shell, kit: Kit[G], game: G) -> None:
        self.shell = shell
        self.kit = kit
        self.recorder = Recorder(game)
        self.saver = Autosaver(shell, self.prepare_write)

    @property
    def game(self) -> G:
        return self.recorder.game

    def next_setup(self) -> Setup | None:
        return self.kit.next_setup(self.game)

    def begin(self, setup: Setup) -> None:
        self.recorder = Recorder(self.kit.begin(setup))

    def step(self, action: str) -> list[Event]:
        events = self.recorder.step(action)
        self.on_played(action)
        return events

    def retry(self) -> None:
        self.recorder.retry()
        self.on_played(RETRY)

    def on_played(self, entry: str) -> None:
        """Take note of an action or a retry that has just been played."""

    def on_stepped(self, view: View[G]) -> None:
        """The game has moved on by one entry of its replay."""

    def prepare_write(self, ending: bool) -> Write | None:
        """Copy whatever this kind of run stores, and return the job that stores the copy."""
        return None

    def save(self) -> None:
        """Store whatever this kind of run stores, in the background."""
        self.saver.save()

    def close(self) -> None:
        self.saver.save(ending=True)


class Practice(RealTimeSession[G]):
    """Nothing is saved, bar a recording if one was asked for."""

    def __init__(self, shell: Shell, kit: Kit[G], game: G, record: Path | None) -> None:
        super().__init__(shell, kit, game)
        self._recording = Recording(kit, game, record) if record else None
        self._entries: list[str] = []
        self._camcorder = FramePacker()

    def next_setup(self) -> Setup | None:
        # A recording is of one level.
        return None if self._recording else super().next_setup()

    def on_played(self, entry: str) -> None:
        if self._recording and len(self._entries) < REPLAY_TICKS:
            self._entries.append(entry)
            if len(self._entries) == REPLAY_TICKS:
                self.shell.notify(sentence(PAST_LIMIT))

    def on_stepped(self, view: View[G]) -> None:
        if self._recording:
            canvas = Canvas(WIDTH, HEIGHT)
            view.draw(canvas, self.game, self.shell.appearance)
            self._camcorder.add(canvas)

    def prepare_write(self, ending: bool) -> Write | None:
        if not self._recording:
            return None
        write = partial(self._recording.write, self._entries.copy())
        return (
            partial(write, self._camcorder.packed() if self._entries else b"") if ending else write
        )


class SessionNotes(NamedTuple):
    """What a save holds about a run, beside the state of its game."""

    single: bool = False  # It is one level, from Level select or Your levels, and no campaign.
    untouched: bool = True  # The player has done nothing in it yet.
    assisted: bool = False  # Some of it was played below full speed.
    trail: str = ""  # Where the hero has been, packed, in a game that has ghosts.

    @classmethod
    def of(cls, save: Save) -> "SessionNotes":
        """Read a save's notes. One from the first release has none, and is a campaign under way."""
        usual, stored = cls(untouched=False)._asdict(), save.data.get("run")
        found = stored if isinstance(stored, dict) else {}
        return cls(
            **{k: found[k] if type(found.get(k)) is type(v) else v for k, v in usual.items()}
        )


class SavedSession(RealTimeSession[G], ABC):
    """A run that is kept in a slot, and adds to the player's records."""

    def __init__(self, shell: Shell, kit: Kit[G], game: G, slot: Slot, notes: SessionNotes) -> None:
        super().__init__(shell, kit, game)
        self.notes = notes
        self._slot = slot
        self._in_slot: object = None

    @abstractmethod
    def summary(self, game: G) -> str:
        """Return the line that names a save of `game` in menus."""

    @abstractmethod
    def record_writes(self) -> list[Write]:
        """Return the writes that store what the run has earned so far."""

    @property
    def is_over(self) -> bool:
        """Whether nothing is left to resume, so that the save goes once the records are stored."""
        return self.notes.single and self.game.status == "won"

    def prepare_notes(self) -> Callable[[], SessionNotes]:
        """Return a function that gives the notes as they are now, and may take its time."""
        notes = self.notes
        return lambda: notes

    def on_played(self, entry: str) -> None:
        if self.notes.untouched and entry not in IDLE_ENTRIES:
            self.notes = self.notes._replace(untouched=False)
        if self.shell.settings.speed < FULL_SPEED and not self.notes.assisted:
            self.notes = self.notes._replace(assisted=True)

    def prepare_write(self, ending: bool) -> Write:
        save = partial(self._save, self.game.clone(), self.prepare_notes())
        if self.is_over:
            return partial(self._finish, self.record_writes(), save)
        return partial(write_all, [save, *self.record_writes()])

    def close(self) -> None:
        super().close()
        self.shell.writer.submit(self._slot.release)

    def _save(self, game: G, notes: Callable[[], SessionNotes]) -> None:
        # Writing the same state twice would push out the previous save for nothing.
        if (state := (game.setup.level, game.digest())) != self._in_slot:
            data: Json = {**self.kit.snapshot(game), "run": notes()._asdict()}
            self._slot.write(Save(self.kit.name, self.summary(game), time.time(), data))
            self._in_slot = state

    def _finish(self, records: list[Write], save: Write) -> None:
        try:
            write_all(records)
        except TextquestError:
            with contextlib.suppress(TextquestError):
                save()  # Opening it later stores the records.
            raise
        self._slot.erase()
        self._in_slot = None


def load_records(shell: Shell, ledger: ProgressFile[T]) -> T:
    shell.writer.finish()
    records, trouble = ledger.read(shell.folder)
    if trouble:
        shell.notify(trouble)
    return records
