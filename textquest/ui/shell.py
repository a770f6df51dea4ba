"""The stack of scenes, and what they all share: settings, the look, the disk and the speaker."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textquest.audio.speaker import Speaker
from textquest.canvas.appearance import Appearance
from textquest.core.errors import TextquestError
from textquest.core.game import Event
from textquest.input.bindings import Keymap
from textquest.store.background_writer import BackgroundWriter
from textquest.store.settings import FILE_NAME, SchemeFinder, load_settings, write_changes
from textquest.ui.scene import Scene

if TYPE_CHECKING:
    from textquest.store.scores import Leaderboard

TOAST_TICKS = (60, 2)  # How long a passing message stays, and how much longer for each character.


class Shell:
    def __init__(
        self, folder: Path, find_scheme: SchemeFinder, overrides: Mapping[str, Any] | None = None
    ) -> None:
        self.folder = folder
        # A player on `textquest serve`, to whom this machine's files and devices are closed.
        self.hosted = False
        self.guest = False  # A hosted player with no key, whose files go when the visit ends.
        self.leaderboard: Leaderboard | None = None
        # Takes the CPU seconds that a background job has used, and returns how long it must wait.
        self.job_delay: Callable[[float], float] = lambda used: 0
        self.stack: list[Scene] = []
        self.writer = BackgroundWriter()
        self.speaker = Speaker(lambda: None)
        self.terminal_appearance = Appearance()  # The most that the terminal can show.
        self.terminal_info: Callable[[], list[tuple[str, str]]] = list
        self.device_info: Callable[[], list[tuple[str, str]]] = list
        self.releases_seen = False
        self.on_pad = False  # A pad was used more lately than the keyboard or the mouse.
        self.toast, self.toast_ticks = "", 0
        self._refusing_to_quit = False
        self._spared: list[Scene] = []  # Taken off the stack by `without_quitting`, but still open.
        self._find_scheme = find_scheme
        stored, self.settings_error = load_settings(folder / FILE_NAME, find_scheme)
        self.settings = stored._replace(**overrides or {})
        # Only what changes from here on is written, so options on the command line are not.
        self._written = self.settings

    @property
    def appearance(self) -> Appearance:
        appearance = self.terminal_appearance._replace(theme=self.settings.theme)
        return (
            appearance._replace(unicode=False, keeps_text=False)
            if self.settings.ascii
            else appearance
        )

    @property
    def soundtrack(self) -> str:
        return next((scene.soundtrack for scene in reversed(self.stack) if scene.soundtrack), "")

    def push(self, scene: Scene) -> None:
        if self._spared:  # The last scenes are being replaced, so the program isn't quitting.
            while self._spared:
                self._spared.pop().close()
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
            self._spared = self.stack.copy()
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
            spared, self._spared, self._refusing_to_quit = self._spared, [], False
            self.stack += spared
        return bool(spared)

    def notify(self, text: str) -> None:
        """Show a passing message, over whatever is going on."""
        self.toast = self.hide_host_paths(text)
        self.toast_ticks = TOAST_TICKS[0] + TOAST_TICKS[1] * len(self.toast)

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
        """Store any changes that are not yet in the file. Run it on the background writer."""
        if (settings := self.settings) != self._written:
            write_changes(self.folder / FILE_NAME, self._written, settings, self._find_scheme)
            self._written = settings

    def _write_settings_at_exit(self) -> None:
        with contextlib.suppress(TextquestError):  # The player has been told of it already.
            self.write_settings()
