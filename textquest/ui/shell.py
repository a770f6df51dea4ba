"""Scenes, and the shell that stacks them and holds what they share."""

import contextlib
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from textquest.audio.speaker import Speaker
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.sky_backdrop import Sky
from textquest.core.errors import TextquestError
from textquest.core.game import Event
from textquest.input.bindings import Keymap
from textquest.input.events import Input, Key
from textquest.input.repeat_timing import RepeatTiming
from textquest.store.background_writer import BackgroundWriter
from textquest.store.settings import FILE_NAME, SchemeFinder, load_settings, write_changes
from textquest.ui.decorations import TWILIGHT, draw_backdrop
from textquest.ui.menu_input import NO_REPEAT, menu_action
from textquest.ui.outline import Outline

if TYPE_CHECKING:
    from textquest.core.replay import Replay
    from textquest.core.shelf import Shelf
    from textquest.store.leaderboard import Leaderboard
    from textquest.ui.text_field import TextField

NO_TRY_OUT = "TEXTQUEST_NO_TRY_OUT"  # This variable is for scripts that drive the menus.
NO_VIEWER = "A replay needs a screen to be watched on"
TOAST_TICKS = (60, 2)  # A message stays for the first, plus the second for each character.
READING_TICKS = 1  # A message counts as read after this long for each character.


class Narrator(Protocol):
    """The object that describes a game's scene in word mode, and carries out its commands."""

    instructions: str

    def __init__(self, scene: Any) -> None: ...

    def describe_in(self, outline: Outline) -> None: ...

    def help(self) -> str: ...

    def catch_up(self) -> None:
        """Announce whatever has happened in the game that no command has reported."""


class Scene(ABC):
    """A screen, or a box over one. The shell draws the top scene and gives it the input."""

    overlay = False  # The scene below shows around this one.
    real_time = False  # The scene wants key releases, and obeys the speed setting.
    follows_pointer = False  # The scene wants the mouse's moves even with no button down.
    takes_all_keys = False  # The scene gets even the key that usually opens the help.
    has_password = False  # A guest who leaves is told the `password` of the last such scene.
    autosaves = False  # `autosave` is called soon after any input, even under other scenes.
    soundtrack = ""  # This game's tune and effects play in the scene and in those above it.
    tune: str | None = (
        None  # A pack's tune replaces the game's in the same way, and "" restores it.
    )
    sky: Sky | None = None  # This is also the backdrop of any scene above that has none.
    reserved_bottom_rows = 2  # A brief message must leave this many rows uncovered.
    needs_screen = ""  # Word mode closes a scene that has this, and gives it as the reason.
    keyboard_characters = ""  # These replace the on-screen keyboard's usual characters.

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    @property
    def needs_ticks(self) -> bool:
        """Whether the scene is animated. While the top scene isn't, the program sleeps."""
        return False

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def describe_in(self, outline: Outline) -> None:
        """Outline the scene for word mode. Drawing it is enough, if it is made of widgets."""
        self.draw(outline)

    def settle(self) -> None:
        """Finish at once whatever the scene would do over the next ticks, for word mode."""

    def go_back(self) -> None:
        """Do what word mode's `back` means here."""
        self.handle(Key("esc"))

    def help_in_words(self) -> str | None:
        """Return the scene's own page of help for word mode, if it has one."""
        return None

    def draw_sky(self, canvas: Canvas) -> None:
        if isinstance(canvas, Outline):
            return
        skies = (scene.sky for scene in (self, *reversed(self.shell.stack)))
        draw_backdrop(canvas, self.shell.appearance, next(filter(None, skies), TWILIGHT))

    def arrows(self, glyphs: str) -> str:
        """Return arrow glyphs for a hint, or their names if the terminal shows only ASCII."""
        words = {"↑↓": "Up Down", "←→": "Left Right"}
        return glyphs if self.shell.appearance.unicode else words.get(glyphs, "Arrows")

    def draw_behind(self, canvas: Canvas) -> None:
        """Draw the part of the scene that should show around an overlay above it."""
        self.draw(canvas)

    def handle(self, event: Input) -> None:
        """React to an input. Only the top scene gets inputs."""

    def acts_once(self, key: Key) -> bool:
        """Return whether holding `key` here must do no more than pressing it does."""
        return menu_action(key) in NO_REPEAT and not self.active_text()

    def tick(self) -> None:
        """Advance the scene by a thirtieth of a second."""

    def interrupt(self) -> None:
        """Pause, because the player can't see or reach the screen just now."""

    def autosave(self) -> None:
        """Store whatever the player would lose if the program were killed now."""

    def on_uncovered(self) -> None:
        """Refresh the scene, which has become the top one again."""

    def close(self) -> None:
        """Save what must be kept as the scene leaves the stack, perhaps as the program ends."""

    def help(self) -> str | None:
        """Return the scene's own page of help, if it has one."""
        return None

    def active_text(self) -> "TextField | None":
        """Return the field that typing would go into now, for the on-screen keyboard."""
        return None

    def password(self) -> str | None:
        """Return the password that goes on from here, if the scene `has_password`."""
        return None

    def replay(self) -> "Replay | None":
        """Return a replay of the game in progress, for a crash report."""
        return None


class Shell:
    """The stack of scenes, with the settings, data folder, writer and speaker that they share."""

    def __init__(
        self, folder: Path, find_scheme: SchemeFinder, overrides: Mapping[str, Any] | None = None
    ) -> None:
        self.folder = folder
        # A hosted player is on `textquest serve`, and can't use this machine's files or devices.
        self.hosted = False
        self.guest = False  # A guest is a hosted player with no key, whose files are not kept.
        self.leaderboard: Leaderboard | None = None
        self.shelf: Shelf | None = None  # Only a server has one.
        self.open_account: Callable[[], None] | None = None  # Only a server has accounts.
        # This takes the CPU seconds that a job has used, and returns how long the job must wait.
        self.job_delay: Callable[[float], float] = lambda used: 0
        self.watch_replay: Callable[[Path], None] = lambda path: self.notify(NO_VIEWER)
        self.stack: list[Scene] = []
        self.writer = BackgroundWriter()
        self.speaker = Speaker(lambda: None)
        self.terminal_appearance = Appearance()  # This is the most that the terminal can show.
        self.terminal_info: Callable[[], list[tuple[str, str]]] = list
        self.device_info: Callable[[], list[tuple[str, str]]] = list
        self.releases_seen = False
        self.releases_offered = False  # The terminal has said that it can report key releases.
        self.measured_timing: RepeatTiming | None = None  # This is set once a key has been held.
        self.allows_try_out = not os.environ.get(NO_TRY_OUT)
        self.on_pad = False  # A pad was used more lately than the keyboard or the mouse.
        self.in_words = False  # The player reads and types lines, and sees no screen.
        self.announce: Callable[[str], None] = lambda text: None  # Word mode prints the text.
        # Word mode sets this. It takes a game's name, and returns the class of its narrator.
        self.find_narrator: Callable[[str], type[Narrator]]
        self.toast, self.toast_ticks = "", 0
        self._refusing_to_quit = False
        self._kept_scenes: list[Scene] = []  # `without_quitting` keeps these open, off the stack.
        self._find_scheme = find_scheme
        stored, self.settings_error = load_settings(folder / FILE_NAME, find_scheme)
        self.settings = stored._replace(**overrides or {})
        # Only what changes from here on is written, so options on the command line are not.
        self._written = self.settings

    @property
    def appearance(self) -> Appearance:
        most, theme = self.terminal_appearance, self.settings.theme
        if self.settings.ascii:
            return Appearance(theme, most.colours, unicode=False)
        return most if most.theme == theme else most._replace(theme=theme)

    @property
    def try_out_is_due(self) -> bool:
        """Whether the next real-time game should begin with the try-out of held keys."""
        settings, has_releases = self.settings, self.releases_offered or self.releases_seen
        needed = settings.try_out == "auto" and settings.keys == "auto" and not has_releases
        return self.allows_try_out and not self.on_pad and (needed or settings.try_out == "next")

    @property
    def soundtrack(self) -> str:
        return next((scene.soundtrack for scene in reversed(self.stack) if scene.soundtrack), "")

    @property
    def tune(self) -> str:
        return next((scene.tune for scene in reversed(self.stack) if scene.tune is not None), "")

    def push(self, scene: Scene) -> None:
        if self._kept_scenes:  # The last scenes are being replaced, so the program isn't quitting.
            while self._kept_scenes:
                self._kept_scenes.pop().close()
            scene.on_uncovered()
        self.stack.append(scene)

    def pop(self) -> None:
        self.leave(self.stack[-1])

    def replace(self, scene: Scene) -> None:
        self.stack.pop().close()
        self.push(scene)

    def leave(self, scene: Scene) -> None:
        """Close `scene` and everything on top of it."""
        depth = self.stack.index(scene)
        if depth == 0 and self._refusing_to_quit:
            self._kept_scenes = self.stack.copy()
            self.stack.clear()
        while len(self.stack) > depth:
            self.stack.pop().close()
        if self.stack:
            self.stack[-1].on_uncovered()
        elif self.settings != self._written:
            self.writer.submit(self._write_settings_at_exit)

    def quit(self) -> None:
        if self.stack:
            self.leave(self.stack[0])

    def without_quitting(self, action: Callable[[], object]) -> bool:
        """Run `action`, but keep the scenes if it would leave none. Return whether it would."""
        self._refusing_to_quit = True
        try:
            action()
        finally:
            spared, self._kept_scenes, self._refusing_to_quit = self._kept_scenes, [], False
            self.stack += spared
        return bool(spared)

    def notify(self, text: str) -> None:
        """Show a brief message on top of the current scene."""
        self.toast = self.hide_host_paths(text)
        self.toast_ticks = _ticks_for(self.toast)
        self.announce(self.toast)

    def hide_toast_if_read(self) -> None:
        if _ticks_for(self.toast) - self.toast_ticks >= len(self.toast) * READING_TICKS:
            self.toast_ticks = 0

    def handle(self, event: Input) -> None:
        self.stack[-1].handle(event)

    def draw_over(self, canvas: Canvas) -> None:
        """Draw whatever goes on top of every scene. On a server, that is chat and the watchers."""

    def receive(self) -> bool:
        """Handle any messages that a server has sent, and return whether the screen may differ."""
        return False

    def hide_host_paths(self, text: str) -> str:
        """Return `text` as it may be shown. A server's shell removes the host's paths from it."""
        return text

    def play_sounds(self, events: Iterable[Event]) -> None:
        if self.settings.sound:
            self.speaker.play(events)

    def keymap(self, game: str) -> Keymap:
        changes = self.settings.bindings.get(game)
        return Keymap(self._find_scheme(game), self.settings.preset, changes, lambda: self.on_pad)

    def change_settings(self, **changes: Any) -> None:
        self.settings = self.settings._replace(**changes)
        self.writer.submit(self.write_settings)

    def write_settings(self) -> None:
        """Write changed settings to their file. Call this on the background writer."""
        if (settings := self.settings) != self._written:
            write_changes(self.folder / FILE_NAME, self._written, settings, self._find_scheme)
            self._written = settings

    def _write_settings_at_exit(self) -> None:
        with contextlib.suppress(TextquestError):  # The player has already seen the error.
            self.write_settings()


def _ticks_for(message: str) -> int:
    return TOAST_TICKS[0] + TOAST_TICKS[1] * len(message)
