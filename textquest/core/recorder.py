"""Recording a game as it is played, and playing a recording back."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from textquest.core import limits
from textquest.core.argument_checks import require
from textquest.core.errors import IllegalAction, TextquestError
from textquest.core.game import Event, Game, Json
from textquest.core.replay import DIGEST_DIGITS, DIGEST_EVERY, RETRY, Replay

G = TypeVar("G", bound=Game)
PAST_LIMIT = (
    f"the run is past a replay's limit of 12 hours ({limits.REPLAY_TICKS:,} steps), "
    "so the rest is not recorded"
)
A_GAME = "a Game, such as `new_game` returns"


class ReplayMismatch(TextquestError):
    """A replay that does not play out as it was recorded."""

    def __init__(self, game: Game, problem: str) -> None:
        super().__init__(problem)
        self.game = game


class Recorder(Generic[G]):
    """A wrapper that plays a game and records its actions, up to a replay's length limit."""

    def __init__(self, game: G) -> None:
        require("game", game, Game, A_GAME)
        self._game = game
        self.first = game.clone()
        self._runs: list[tuple[str, int]] = []
        self._digests: list[str] = []
        self._steps = 0
        self._retried: list[str] = []  # The digest of the game before each retry.
        self._digest_at_limit = ""
        self.past_limit = False  # Whether any step was played past a replay's length limit.

    def __repr__(self) -> str:
        return f"<Recorder with {self._steps} steps of {self._game!r}>"

    @property
    def game(self) -> G:
        """Return the game being played. Assign an earlier clone of that game to undo steps."""
        return self._game

    @game.setter
    def game(self, game: G) -> None:
        require("game", game, Game, A_GAME)
        self._game = game
        while self._runs and self._is_past(game):
            self._forget_last()

    def step(self, action: str) -> list[Event]:
        try:
            events = self._game.step(action)
        except IllegalAction:
            raise
        except Exception:
            self._record(action)  # A crash report needs the very action that crashed.
            raise
        self._record(action)
        return events

    def retry(self) -> None:
        before, self._game = self._game, self._game.retry()
        if not self._digest_at_limit:
            self._retried.append(before.digest())
        self._record(RETRY)

    def replay(self, rules: int, snapshot: Json | None = None, frames: bytes = b"") -> Replay:
        runs, digests = list(self._runs), list(self._digests)
        digest = self._digest_at_limit or self.game.digest()
        return Replay(self.first.setup, rules, runs, digests, digest, snapshot, frames)

    def _record(self, action: str) -> None:
        if self._digest_at_limit:
            self.past_limit = True
            return
        if self._runs and self._runs[-1][0] == action:
            self._runs[-1] = (action, self._runs[-1][1] + 1)
        else:
            self._runs.append((action, 1))
        self._steps += 1
        if self._steps % DIGEST_EVERY == 0:
            self._digests.append(self.game.digest()[:DIGEST_DIGITS])
        if self._steps == limits.REPLAY_TICKS:
            self._digest_at_limit = self.game.digest()

    def _is_past(self, game: G) -> bool:
        """Return whether the last recorded entry came after `game`. A retry takes no tick."""
        tick = self.first.tick + self._steps - len(self._retried)
        if tick == game.tick and self._runs[-1][0] == RETRY:
            return game.digest() in self._retried
        return tick > game.tick

    def _forget_last(self) -> None:
        action, count = self._runs.pop()
        if count > 1:
            self._runs.append((action, count - 1))
        self._steps -= 1
        if action == RETRY:
            self._retried.pop()
        del self._digests[self._steps // DIGEST_EVERY :]
        self._digest_at_limit, self.past_limit = "", False


def play_entry(game: G, action: str) -> tuple[G, list[Event]]:
    """Play one action or retry of a replay, and return the resulting game and its events."""
    if action == RETRY:
        return game.retry(), []
    return game, game.step(action)


def play_back(game: G, replay: Replay) -> Iterator[tuple[G, list[Event]]]:
    """Yield the game after each step of a replay. Raise `ReplayMismatch` if the play differs."""
    digests = iter(replay.digests)
    agreed = game.tick
    for steps, action in enumerate(replay.actions(), 1):
        try:
            game, events = play_entry(game, action)
        except IllegalAction as error:
            raise ReplayMismatch(game, f"the run departs at tick {game.tick}: {error}") from None
        if steps % DIGEST_EVERY == 0:
            _compare(game, next(digests, ""), agreed)
            agreed = game.tick
        yield game, events
    _compare(game, replay.digest, agreed)


def _compare(game: Game, digest: str, agreed: int) -> None:
    if len(digest) < DIGEST_DIGITS or not game.digest().startswith(digest):
        problem = f"the run departs from its recording by tick {game.tick}"
        raise ReplayMismatch(game, f"{problem}; it still agreed at tick {agreed}")
