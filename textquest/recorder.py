"""Recording a run as it is played, and taking steps of it back."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import repeat
from typing import Generic, NamedTuple, SupportsIndex

from textquest.core import limits
from textquest.core.argument_checks import as_integer, bad_argument
from textquest.core.errors import BadRequest, IllegalAction
from textquest.core.game import Event, Json, require_game
from textquest.core.replay import DIGEST_DIGITS, DIGEST_EVERY, NEXT_LEVEL, RETRY, Replay
from textquest.core.town import Town
from textquest.kit import G, Kit
from textquest.playthrough import Playthrough

PAST_LIMIT = (
    f"the run is past a replay's limit of 12 hours ({limits.REPLAY_TICKS:,} steps), "
    "so the rest is not recorded"
)
CHECKPOINT_STEPS = 300  # A copy of the run is kept this often, so that a rewind replays little.
CHECKPOINTS = 32  # A rewind past the oldest of these replays the run from its start.


class Checkpoint(NamedTuple, Generic[G]):
    steps: int
    run: Playthrough[G]
    level_start: int
    retried: tuple[str, ...]


class RunRecorder(Generic[G]):
    """A wrapper that plays a run and records its entries, up to a replay's length limit."""

    def __init__(self, kit: Kit[G], game: G) -> None:
        self.kit, self.first = kit, game.clone()
        self.run = Playthrough(kit, game)
        self.steps = 0  # This many entries have been recorded.
        self._runs: list[tuple[str, int]] = []
        self._digests: list[str] = []
        self._level_start = 0  # This many entries came before the current level.
        self._retried: list[str] = []  # The digest of the game before each retry of this level.
        self._checkpoints: deque[Checkpoint[G]] = deque(maxlen=CHECKPOINTS)
        self._digest_at_limit = ""
        self.past_limit = False  # Whether any step was played past a replay's length limit.

    def __repr__(self) -> str:
        return f"<Recorder with {self.steps} steps of {self.game!r}>"

    @property
    def game(self) -> G:
        """Return the game being played. Assign an earlier clone of that game to undo steps."""
        return self.run.game

    @game.setter
    def game(self, game: G) -> None:
        require_game(game)
        current = self.run.require_game()
        if self._level_start and game.setup != current.setup:
            raise BadRequest("that game is not of the current level; go back with recorder.rewind")
        self.run.game = game
        while self.steps > self._level_start and self._is_past(game):
            if self._take_back(1) == [(RETRY, 1)]:
                self._retried.pop()

    @property
    def town(self) -> Town | None:
        """Return a copy of the town that the party is in, or None."""
        return self.run.town and self.run.town.clone()

    def step(self, action: str) -> list[Event]:
        return self._record(self.run.step, action)

    def retry(self) -> None:
        self.play(RETRY)

    def next_level(self) -> None:
        self.play(NEXT_LEVEL)

    def outfit(self) -> None:
        """Shop as the expert bot would."""
        self.play_all(self.run.outfit_commands())

    def play(self, entry: str) -> list[Event]:
        """Play anything that a replay's `actions` holds, such as `right` or `next_level`."""
        return self._record(self.run.play, entry)

    def play_all(self, entries: Iterable[str]) -> None:
        for entry in entries:
            self.play(entry)

    def rewind(self, steps: SupportsIndex) -> G:
        """Take steps back, and return the new `game`. A retry or a `next_level` is one step."""
        if self.past_limit:
            raise BadRequest(f"{PAST_LIMIT}, and can't be taken back")
        if not 0 <= (count := as_integer("steps", steps)) <= self.steps:
            raise bad_argument("steps", steps, f"0 to {self.steps:,}, the steps recorded")
        if count:
            self._take_back(count)
            start = Checkpoint(0, Playthrough(self.kit, self.first), 0, ())
            since, run, self._level_start, retried = (self._checkpoints or [start])[-1]
            self.run, self._retried = run.clone(), list(retried)
            for entry, times in self._take_back(self.steps - since):
                self.play_all(repeat(entry, times))
        return self.game

    def replay(self, snapshot: Json | None = None, frames: bytes = b"") -> Replay:
        setup, runs, digests = self.first.setup, list(self._runs), list(self._digests)
        digest = self._digest_at_limit or self.game.digest()
        return Replay(setup, self.kit.rules_version, runs, digests, digest, snapshot, frames)

    def _record(self, play: Callable[[str], list[Event]], entry: str) -> list[Event]:
        before = self.game
        try:
            events = play(entry)
        except IllegalAction:
            raise
        except Exception:
            self._append(entry, before)  # A crash report needs the very action that crashed.
            raise
        self._append(entry, before)
        return events

    def _append(self, entry: str, before: G) -> None:
        if self._digest_at_limit:
            self.past_limit = True
            return
        if self._runs and self._runs[-1][0] == entry:
            self._runs[-1] = (entry, self._runs[-1][1] + 1)
        else:
            self._runs.append((entry, 1))
        self.steps += 1
        if entry == RETRY:
            self._retried.append(before.digest())
        elif entry == NEXT_LEVEL:
            self._level_start, self._retried = self.steps, []
        if self.steps % DIGEST_EVERY == 0:
            self._digests.append(self.game.digest()[:DIGEST_DIGITS])
        if self.steps % CHECKPOINT_STEPS == 0:
            level = self._level_start, tuple(self._retried)
            self._checkpoints.append(Checkpoint(self.steps, self.run.clone(), *level))
        if self.steps == limits.REPLAY_TICKS:
            self._digest_at_limit = self.game.digest()

    def _is_past(self, game: G) -> bool:
        """Return whether the last recorded entry came after `game`. A retry takes no tick."""
        first_tick = 0 if self._level_start else self.first.tick
        tick = first_tick + self.steps - self._level_start - len(self._retried)
        if tick == game.tick and self._runs[-1][0] == RETRY:
            return game.digest() in self._retried
        return tick > game.tick

    def _take_back(self, count: int) -> list[tuple[str, int]]:
        """Forget the last entries, without changing the game, and return them in order."""
        self.steps -= count
        taken = []
        while count:
            entry, times = self._runs.pop()
            if times > count:
                self._runs.append((entry, times - count))
            taken.append((entry, min(times, count)))
            count -= taken[-1][1]
        del self._digests[self.steps // DIGEST_EVERY :]
        while self._checkpoints and self._checkpoints[-1].steps > self.steps:
            self._checkpoints.pop()
        self._digest_at_limit, self.past_limit = "", False
        return taken[::-1]
