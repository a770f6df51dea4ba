"""The play sessions of a real-time game, which step it a tick at a time."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH, FramePacker
from textquest.core.errors import TextquestError
from textquest.core.game import Event, Json, Setup
from textquest.core.limits import REPLAY_TICKS
from textquest.core.recorder import PAST_LIMIT, Recorder
from textquest.core.replay import RETRY
from textquest.core.text import sentence
from textquest.kit import G, Kit
from textquest.play.recording import IDLE_ENTRIES, Recording
from textquest.play.session import PlaySession, Write, write_all
from textquest.play.view import View
from textquest.store.save_file import Save
from textquest.store.slots import Slot
from textquest.ui.shell import Shell

FULL_SPEED = 100  # The speed setting is a percentage.


class RealTimeSession(PlaySession[G]):
    """A play session that holds the level being played, and records each tick of it."""

    leave_label = "Leave"

    def __init__(self, shell: Shell, kit: Kit[G], game: G, record: Path | None = None) -> None:
        super().__init__(shell, kit, recording=Recording(kit, game, record) if record else None)
        self.recorder = Recorder(game)
        self._frames = FramePacker()

    @property
    def game(self) -> G:
        return self.recorder.game

    def next_setup(self) -> Setup | None:
        """Return how the next level begins, or None. A recording ends with its one level."""
        return None if self.recording else self.kit.next_setup(self.game)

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
        if self.recording and len(entries := self.recording.entries) < REPLAY_TICKS:
            entries.append(entry)
            if len(entries) == REPLAY_TICKS:
                self.shell.notify(sentence(PAST_LIMIT))

    def on_stepped(self, view: View[G]) -> None:
        """Take note of the game's state, once `view` has caught up with an action or a retry."""
        if self.recording:
            view.draw(canvas := Canvas(WIDTH, HEIGHT), self.game, self.shell.appearance)
            self._frames.add(canvas)

    def packed_frames(self, recording: Recording[G]) -> bytes:
        return self._frames.packed()


class SessionNotes(NamedTuple):
    """The facts about a session that a save holds beside the game's state."""

    single: bool = False  # The game is one level from Level select or Your levels.
    untouched: bool = True  # The player has done nothing yet.
    assisted: bool = False  # Some of the game was played below full speed.
    trail: str = ""  # A game with ghosts packs the hero's positions here.

    @classmethod
    def from_save(cls, save: Save) -> "SessionNotes":
        """Read a save's notes. A save without notes counts as a campaign under way."""
        notes, stored = cls(untouched=False)._asdict(), save.data.get("run")
        found = stored if isinstance(stored, dict) else {}
        notes |= {name: found[name] for name in notes if type(found.get(name)) is type(notes[name])}
        return cls(**notes)


class SavedSession(RealTimeSession[G], ABC):
    """A real-time session that is saved in a slot, and adds to the player's records."""

    leave_label = "Save and leave"

    def __init__(self, shell: Shell, kit: Kit[G], game: G, slot: Slot, notes: SessionNotes) -> None:
        super().__init__(shell, kit, game)
        self.slot, self.notes = slot, notes

    @abstractmethod
    def summary(self, game: G) -> str:
        """Return the line that names a save of `game` in menus."""

    @abstractmethod
    def record_writes(self) -> list[Write]:
        """Return the writes that store the scores and other records earned so far."""

    @property
    def is_over(self) -> bool:
        """Whether the game can't be resumed. Its save is erased once its records are stored."""
        return self.notes.single and self.game.status == "won"

    def prepare_notes(self) -> Callable[[], SessionNotes]:
        """Return a function that builds the current notes, to be called in the background."""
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

    def _save(self, game: G, notes: Callable[[], SessionNotes]) -> None:
        def data() -> Json:
            return {**self.kit.snapshot(game), "run": notes()._asdict()}

        self.write_slot((game.setup.level, game.digest()), self.summary(game), data)

    def _finish(self, records: list[Write], save: Write) -> None:
        try:
            write_all(records)
        except TextquestError:
            with contextlib.suppress(TextquestError):
                save()  # The records are then stored when this save is next opened.
            raise
        self.erase_slot()
