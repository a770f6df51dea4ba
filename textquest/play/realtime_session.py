"""The play sessions of a real-time game, which step it a tick at a time."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH, FramePacker
from textquest.core.errors import BadRequest, TextquestError
from textquest.core.game import Event, Json, Setup
from textquest.core.limits import REPLAY_TICKS
from textquest.core.replay import NEXT_LEVEL, RETRY
from textquest.core.text import sentence
from textquest.kit import G, Kit
from textquest.packs.proofs import proof_writer
from textquest.play.recording import IDLE_ENTRIES, Recording
from textquest.play.run_log import RunLog
from textquest.play.session import PlaySession, Write, write_all
from textquest.play.view import View
from textquest.recorder import PAST_LIMIT, RunRecorder
from textquest.store.slots import Slot
from textquest.ui.shell import Shell

FULL_SPEED = 100  # The speed setting is a percentage.
EARLIER_WIN = "earlier_win"  # A retry's save keeps the win before it under this key of its notes.
NOT_LOGGED = "This run began in an earlier version, so it isn't on the server's boards."


class SessionNotes(NamedTuple):
    """The facts about a session that a save holds beside the game's state."""

    single: bool = False  # The game is one level from Level select, Your levels or the shelf.
    untouched: bool = True  # The player has done nothing yet.
    assisted: bool = False  # Some of the game was played below full speed, or in words.
    trail: str = ""  # A game with ghosts packs the hero's positions here.
    visited: str = ""  # It packs here, once each, the positions that a long level's trail lacks.
    unhurt: bool = True  # The hero is known to have had no wound in this level.
    chosen_seed: bool = False  # The player could know the seed's levels before the run began.
    log: str = ""  # This is the packed `RunLog`.
    log_content: str = ""  # An endless run's log began on the tables that have this content id.

    @classmethod
    def from_data(cls, data: Json) -> "SessionNotes":
        """Read a save's notes. A save without notes counts as a campaign under way."""
        notes, stored = cls(untouched=False, unhurt=False)._asdict(), data.get("run")
        found = stored if isinstance(stored, dict) else {}
        notes |= {name: found[name] for name in notes if type(found.get(name)) is type(notes[name])}
        return cls(**notes)


class Attempt(NamedTuple, Generic[G]):
    """One play of a level, with the session's notes on it."""

    game: G
    notes: SessionNotes

    def to_data(self, kit: Kit[G]) -> Json:
        return {**kit.snapshot(self.game), "run": self.notes._asdict()}


def read_attempts(kit: Kit[G], file: object, data: Json) -> tuple[Attempt[G], Attempt[G] | None]:
    """Return the attempt that a save holds and, if that is a retry, the win before it."""

    def read(stored: Json) -> Attempt[G]:
        return Attempt(kit.restore(file, stored), SessionNotes.from_data(stored))

    earlier = run.get(EARLIER_WIN) if isinstance(run := data.get("run"), dict) else None
    return read(data), read(earlier) if isinstance(earlier, dict) else None


class RealTimeSession(PlaySession[G]):
    """A play session that holds the level being played, and records each tick of it."""

    leave_label = "Leave"

    def __init__(self, shell: Shell, kit: Kit[G], game: G, record: Path | None = None) -> None:
        super().__init__(shell, kit)
        self.recording = Recording(kit, game, record) if record else None
        self.recorder = RunRecorder(kit, game)
        self.notes = SessionNotes()
        self.earlier_win: Attempt[G] | None = None  # This is kept while a won level is retried.
        self._frames = FramePacker()

    @property
    def game(self) -> G:
        return self.recorder.game

    @property
    def best_win(self) -> Attempt[G]:
        """The win that play goes on from, once the level is won: this one, or a better one."""
        wins = filter(None, (Attempt(self.game, self.notes), self.earlier_win))
        return max(wins, key=lambda win: self.kit.rank_win(win.game))

    def next_setup(self) -> Setup | None:
        """Return how the next level begins, or None."""
        return self.kit.next_setup(self.best_win.game)

    def begin(self, setup: Setup) -> None:
        self.earlier_win = None
        self.start_level(self.kit.begin(setup))
        self._record(NEXT_LEVEL)

    def play_again(self) -> None:
        """Start a won level again with what was brought into it, and keep the best win so far."""
        game, notes = self.best_win
        self.earlier_win = Attempt(game, notes._replace(trail="", visited=""))
        self.start_level(self.kit.restart(game))

    def return_to_win(self) -> None:
        """Give up a retry, and go back to the win before it."""
        if win := self.earlier_win:
            self.start_level(win.game)
            self.notes, self.earlier_win = win.notes, None

    def start_level(self, game: G) -> None:
        self.recorder = RunRecorder(self.kit, game)
        self.notes = self.notes._replace(unhurt=True)

    def step(self, action: str) -> list[Event]:
        events = self.recorder.step(action)
        self.on_played(action)
        if self.notes.unhurt and any(event.kind == "hurt" for event in events):
            self.notes = self.notes._replace(unhurt=False)
            self.save()  # Otherwise killing the program would undo the wound.
        return events

    def retry(self) -> None:
        self.recorder.retry()
        self.on_played(RETRY)

    def on_played(self, entry: str) -> None:
        """Take note of an action or a retry that has just been played."""
        if self.notes.untouched and entry not in IDLE_ENTRIES:
            self.notes = self.notes._replace(untouched=False)
        is_slowed = self.shell.in_words or self.shell.settings.speed < FULL_SPEED
        if is_slowed and not self.notes.assisted:
            self.notes = self.notes._replace(assisted=True)
        self._record(entry)

    def _record(self, entry: str) -> None:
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


class SavedSession(RealTimeSession[G], ABC):
    """A real-time session that is saved in a slot, and adds to the player's records."""

    leave_label = "Save and leave"
    logs_each_level = False  # Each level has a log of its own, instead of one for the whole run.

    def __init__(self, shell: Shell, kit: Kit[G], game: G, slot: Slot, notes: SessionNotes) -> None:
        super().__init__(shell, kit, game)
        self.slot, self.notes = slot, notes
        self.discarded = False  # The save is erased as the session ends, as after a race.
        # A game that was saved under way by the first release has no log.
        self.log = self._unpack_log(notes)
        if not self.log and game.tick == 0:
            self._start_log()

    @abstractmethod
    def summary(self, game: G) -> str:
        """Return the line that names a save of `game` in menus."""

    @abstractmethod
    def record_writes(self) -> list[Write]:
        """Return the writes that store the scores and other records earned so far."""

    @property
    def is_over(self) -> bool:
        """Whether the game can't be resumed. Its save is erased once its records are stored."""
        return self.discarded or (self.notes.single and self.game.status == "won")

    @property
    def best_log(self) -> RunLog | None:
        """The log of the run, by way of `best_win` if the level has been won."""
        game, notes = self.best_win
        return self.log if game is self.game else self._unpack_log(notes)

    def begin(self, setup: Setup) -> None:
        goes_on, log = not self.logs_each_level and setup == self.next_setup(), self.best_log
        super().begin(setup)
        self.log = log
        if not goes_on:
            self._start_log()
        elif log:
            log.add(NEXT_LEVEL, self.game)

    def play_again(self) -> None:
        log = self.best_log
        self.notes = self.notes._replace(log=log.pack() if log else "")  # The earlier win keeps it.
        super().play_again()
        if self.logs_each_level:
            self._start_log()
        else:
            self.log = log and log.before_last_level()

    def return_to_win(self) -> None:
        if self.earlier_win:
            self.log = self._unpack_log(self.earlier_win.notes)
        super().return_to_win()

    def on_played(self, entry: str) -> None:
        super().on_played(entry)
        if self.log:
            self.log.add(entry, self.game)

    def board_writes(self) -> list[Write]:
        """Return the write that sends the run, as it stands, to a server's boards."""
        kit, leaderboard, setup = self.kit, self.shell.leaderboard, self.game.setup
        if not (leaderboard and (kit.campaign_of(setup) or setup.level in kit.generated_ids)):
            return []
        game, notes, log = self.game.clone(), self.notes, self.log and self.log.copy()

        def submit() -> str:
            if log:
                leaderboard.submit(log.submission(game, notes.assisted, notes.chosen_seed))
            return "" if log else NOT_LOGGED

        return [self.write_once("boards", game.digest(), submit)]

    def prepare_notes(self) -> Callable[[], SessionNotes]:
        """Return a function that builds the current notes, to be called in the background."""
        notes = self.notes
        return lambda: notes

    def prepare_write(self, ending: bool) -> Write:
        build_notes, log = self.prepare_notes(), self.log and self.log.copy()

        def notes() -> SessionNotes:
            return build_notes()._replace(log=log.pack() if log else "")

        save = partial(self._save, self.game.clone(), notes, self.earlier_win)
        records = self.record_writes()
        entries = log.last_level() if log and self.game.status == "won" else ()
        if proof := proof_writer(self.recorder, entries):
            records.append(self.write_once("proof", self.game.digest(), proof))
        if self.is_over:
            return partial(self._finish, records, save)
        return partial(write_all, [save, *records])

    def _start_log(self) -> None:
        self.log = RunLog(self.game.setup)
        if self.game.setup.level in self.kit.generated_ids:
            self.notes = self.notes._replace(log_content=self.kit.content_id(self.game))
        if self.shell.leaderboard:
            self.shell.leaderboard.begin(self.game.setup, self.log.id)

    def _unpack_log(self, notes: SessionNotes) -> RunLog | None:
        with contextlib.suppress(BadRequest):
            return RunLog.unpack(notes.log, self.kit.name, self.game.setup.content)
        return None

    def _save(self, game: G, notes: Callable[[], SessionNotes], earlier: Attempt[G] | None) -> None:
        def data() -> Json:
            stored = Attempt(game, notes()).to_data(self.kit)
            if earlier:
                stored["run"][EARLIER_WIN] = earlier.to_data(self.kit)
            return stored

        summary = self.summary(game) + " · retry" * bool(earlier and game.status != "won")
        version = game.setup.level, game.digest()
        self.write_slot(version, summary, data, finished=self.kit.ends_campaign(game))

    def _finish(self, records: list[Write], save: Write) -> None:
        try:
            write_all(records)
        except TextquestError:
            with contextlib.suppress(TextquestError):
                save()  # The records are then stored when this save is next opened.
            raise
        self.erase_slot()
