"""The scene in which a real-time game is played."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Generic, Protocol

from textquest.canvas.canvas import Canvas
from textquest.core.errors import BadFile
from textquest.core.game import Event, Setup
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.replay import Replay
from textquest.input.bindings import Keymap
from textquest.input.events import Key
from textquest.input.repeat_timing import RepeatTiming
from textquest.kit import G
from textquest.packs.tunes import tune_of
from textquest.play.ghosts import Ghost, RaceHooks
from textquest.play.realtime_session import FULL_SPEED, RealTimeSession
from textquest.play.view import G_contra, View
from textquest.replays import make_replay
from textquest.ui.dialog import show_error
from textquest.ui.menu import Item, retry_item
from textquest.ui.outline import Outline
from textquest.ui.shell import Narrator, Scene, Shell

AUTOSAVE_TICKS = 5 * TICKS_PER_SECOND  # A slowed game saves after fewer ticks than this.


class RealTimeView(View[G_contra], Protocol):
    keymap: Keymap  # The view's hints name these keys.
    ghosts: Sequence[Ghost]  # These are the rivals who are in the same level.


class RealTimeScene(Scene, Generic[G]):
    real_time = has_password = True
    ticks_after_win, ticks_after_loss = 30, 12  # The last frame stays for this many ticks.

    def __init__(self, shell: Shell, session: RealTimeSession[G]) -> None:
        super().__init__(shell)
        self.session = session
        self.show_title: Callable[[], None] = lambda: None  # The frontend may set this.
        self.race: RaceHooks | None = None
        self.soundtrack = session.kit.name
        self._ticks_since_end = self._unsaved_ticks = 0
        self._start_view()

    @abstractmethod
    def new_view(self) -> RealTimeView[G]: ...

    @abstractmethod
    def reset_controls(self, keymap: Keymap) -> None:
        """Create new controls from `keymap`, with no key held."""

    @abstractmethod
    def next_action(self) -> str: ...

    @abstractmethod
    def open_menu(self) -> None:
        """Open the pause menu, or the results if the level is over."""

    @property
    def needs_ticks(self) -> bool:
        return True

    @property
    def repeat_timing(self) -> RepeatTiming:
        """The keyboard's timing in the game's own time, which the speed setting slows."""
        settings = self.shell.settings
        delay, interval, speed = settings.repeat_delay, settings.repeat_interval, settings.speed
        return RepeatTiming(delay * speed // FULL_SPEED, interval * speed // FULL_SPEED)

    def on_uncovered(self) -> None:
        self.view.keymap = self.shell.keymap(self.session.kit.name)
        self.reset_controls(self.view.keymap)

    def resume_saved(self) -> None:
        if self.session.game.status == "lost":
            self.on_lost()
        if self.shell.stack[-1] is self:
            self.interrupt()

    def tick(self) -> None:
        game = self.session.game
        if game.status == "playing":
            self.step(self.next_action())
            self._unsaved_ticks += 1
            if self._unsaved_ticks >= AUTOSAVE_TICKS * self.shell.settings.speed // FULL_SPEED:
                self._unsaved_ticks = 0
                self.session.save()
            return
        self._ticks_since_end += 1
        self.view.update(game, [])
        if game.status == "lost" and self._ticks_since_end >= self.ticks_after_loss:
            if self.race and self.race.is_over:
                self.interrupt()
            else:
                self.on_lost()
        elif game.status == "won" and self._ticks_since_end >= self.ticks_after_win:
            self._ticks_since_end = 0
            self.interrupt()

    def step(self, action: str) -> list[Event]:
        self._after_step(events := self.session.step(action))
        return events

    @cached_property
    def narrator(self) -> Narrator:
        return self.shell.find_narrator(self.session.kit.name)(self)

    def describe_in(self, outline: Outline) -> None:
        self.narrator.describe_in(outline)

    def help_in_words(self) -> str:
        return self.narrator.help()

    def settle(self) -> None:
        while self.session.game.status != "playing" and self.shell.stack[-1:] == [self]:
            self.tick()
        self.narrator.catch_up()

    def go_back(self) -> None:
        self.interrupt()

    def acts_once(self, key: Key) -> bool:
        return self.view.keymap.acts_once(key.name)

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas, self.session.game, self.shell.appearance)
        if self.race:
            self.race.draw(canvas)

    def interrupt(self) -> None:
        self.session.save()
        (self.race or self).open_menu()

    def close(self) -> None:
        if self.race:
            self.race.on_closed()
        self.session.close()

    def password(self) -> str | None:
        return self.session.kit.password(self.session.next_setup() or self.session.game.setup)

    def replay(self) -> Replay:
        return make_replay(self.session.recorder)

    def on_lost(self) -> None:
        self.retry()

    def retry(self) -> None:
        self._ticks_since_end = 0
        self.session.retry()
        self.on_uncovered()
        self._after_step([])

    def begin(self, setup: Setup) -> None:
        self.session.begin(setup)
        self._start_view()

    def next_level_items(self, label: Callable[[G], str], go: Callable[[G], object]) -> list[Item]:
        """Return the results' offer of the next level, or the reason that a pack can't go on."""
        if not (setup := self.session.next_setup()):
            return []
        try:
            game = self.session.kit.begin(setup)
        except BadFile as error:
            why = partial(show_error, self.shell, "Can't go on", error)
            return [Item("The next level can't be opened", why, alarm=True)]
        return [Item(label(game), partial(go, game))]

    def retry_items(self) -> list[Item]:
        """Return the results' offer to play a won level again. A recording can't go back."""

        def play_again() -> None:
            self.shell.pop()
            self.session.play_again()
            self._start_view()

        return [] if self.session.recording else [retry_item(play_again)]

    def return_to_win(self) -> None:
        self.session.return_to_win()
        self._start_view()
        self.interrupt()

    def leave(self) -> None:
        """Leave the game once it is saved. If saving fails, ask the player what to do."""
        self.session.save_then(lambda: self.shell.leave(self))

    def leave_for_title(self) -> None:
        """Leave the game as `leave` does, and then show its title menu."""

        def then() -> None:
            self.shell.leave(self)
            self.show_title()

        self.session.save_then(then)

    def _start_view(self) -> None:
        setup = self.session.game.setup
        self.view, self.tune = self.new_view(), tune_of(setup.pack, setup.level)
        self._ticks_since_end = 0
        self.on_uncovered()

    def _after_step(self, events: list[Event]) -> None:
        self.view.update(self.session.game, events)
        self.session.on_stepped(self.view)
        if self.race:
            self.race.on_stepped()
        self.shell.play_sounds(events)
        # The first save is at tick 1, so that the first frame doesn't wait for it.
        if self.session.game.tick == 1 or any(event.kind in ("entered", "won") for event in events):
            self.session.save()
