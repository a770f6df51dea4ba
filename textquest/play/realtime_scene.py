"""The scene in which a real-time game is played."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Generic, Protocol

from textquest.canvas.canvas import Canvas
from textquest.core.game import Event, Setup
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.replay import Replay
from textquest.input.bindings import Keymap
from textquest.input.events import Key
from textquest.kit import G
from textquest.play.session import FULL_SPEED, Run
from textquest.play.view import G_contra, View
from textquest.replays import replay_of
from textquest.ui.shell import Scene, Shell

SAVE_EVERY = 5 * TICKS_PER_SECOND  # At full speed. A slower game saves after fewer ticks.


class PlayView(View[G_contra], Protocol):
    keymap: Keymap  # For the hints.


class Play(Scene, Generic[G]):
    real_time = True
    linger_won, linger_lost = 30, 12  # Ticks for which the last moment stays on screen.

    def __init__(
        self, shell: Shell, run: Run[G], after_leaving: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__(shell)
        self.run = run
        self._after_leaving = after_leaving
        self.soundtrack = run.kit.name
        self._lingered = 0
        self._unsaved_ticks = 0
        self._show()

    @abstractmethod
    def new_view(self) -> PlayView[G]: ...

    @abstractmethod
    def take_controls(self, keymap: Keymap) -> None:
        """Start afresh, with no key held."""

    @abstractmethod
    def next_action(self) -> str: ...

    @abstractmethod
    def stop(self) -> None:
        """Put up whatever the game's state calls for: a pause, or the results."""

    @property
    def needs_ticks(self) -> bool:
        return True

    def on_uncovered(self) -> None:
        self.view.keymap = self.shell.keymap(self.run.kit.name)
        self.take_controls(self.view.keymap)

    def resume_saved(self) -> None:
        if self.run.game.status == "lost":
            self.lose()
        if self.shell.stack[-1] is self:
            self.interrupt()

    def tick(self) -> None:
        game = self.run.game
        if game.status == "playing":
            self.step(self.next_action())
            self._unsaved_ticks += 1
            if self._unsaved_ticks >= SAVE_EVERY * self.shell.settings.speed // FULL_SPEED:
                self._unsaved_ticks = 0
                self.run.keep()
            return
        self._lingered += 1
        self.view.update(game, [])
        if game.status == "lost" and self._lingered >= self.linger_lost:
            self.lose()
        elif game.status == "won" and self._lingered >= self.linger_won:
            self._lingered = 0
            self.interrupt()

    def step(self, action: str) -> None:
        self._react(self.run.step(action))

    def acts_once(self, key: Key) -> bool:
        return self.view.keymap.acts_once(key.name)

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas, self.run.game, self.shell.appearance)

    def interrupt(self) -> None:
        self.run.keep()
        self.stop()

    def close(self) -> None:
        self.run.close()

    def replay(self) -> Replay:
        return replay_of(self.run.kit, self.run.recorder)

    def lose(self) -> None:
        self.retry()

    def retry(self) -> None:
        self._lingered = 0
        self.run.retry()
        self.on_uncovered()
        self._react([])

    def begin(self, setup: Setup) -> None:
        self.run.begin(setup)
        self._show()

    def leave(self) -> None:
        """Leave the game once it is saved. If that fails, the player is asked."""
        self.run.saver.save_then(self._leave_now)

    def _leave_now(self) -> None:
        self.shell.leave(self)
        self._after_leaving()

    def _show(self) -> None:
        self.view = self.new_view()
        self._lingered = 0
        self.on_uncovered()

    def _react(self, events: list[Event]) -> None:
        self.view.update(self.run.game, events)
        self.run.stepped(self.view)
        self.shell.play_sounds(events)
        # At tick 1 and no sooner, or the first frame would wait for the save.
        if self.run.game.tick == 1 or any(event.kind in ("entered", "won") for event in events):
            self.run.keep()
