"""This machine's pad and speakers, for a player who is sitting at it."""

import select
import time
from collections.abc import Sequence
from contextlib import suppress

from textquest.core.game import Event
from textquest.core.text import printable
from textquest.input.events import Input, Plugged
from textquest.input.gamepad import decode
from textquest.term.device_process import NO_DEVICES, PAD_READER, Sidecar, devices_refused, over_ssh
from textquest.ui.shell import Shell

JUKEBOX = "textquest.app.sound_process"
PAD, SOUND = "Gamepad", "Sound"
LOOKING = "looking…"
SURVEY_WAIT = 10.0


class Devices:
    """Nothing is opened until `tend` or `facts` is called."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._sidecars: dict[str, Sidecar] = {}
        self._facts: dict[str, str] = {}  # Of each device that has been tried, or never will be.
        self._game = ""  # Whose sounds are loaded.
        self._music = False
        self._pads = 0
        self._open = False
        if shell.hosted or over_ssh():
            self._facts[SOUND] = "the bell only, over SSH"
            self._facts[PAD] = "over SSH, `textquest connect` carries yours here"
        elif devices_refused():
            self._facts = dict.fromkeys((SOUND, PAD), f"not opened, as {NO_DEVICES} is set")
        else:
            self._open = True

    def descriptors(self) -> list[int]:
        """When one of these can be read, `hear` has news."""
        return [sidecar.fileno() for sidecar in self._sidecars.values()]

    def tend(self, focused: bool) -> None:
        """Watch for pads, and play what the scenes and the settings call for."""
        if not self._open:
            return
        settings = self._shell.settings
        if PAD not in self._facts:
            self._start(PAD, PAD_READER)
        game = self._shell.soundtrack if settings.sound or settings.music else ""
        if game != self._game:
            self._stop(SOUND)
            self._game, self._music = game, False
            if game:
                self._start(SOUND, JUKEBOX, game)
        music = bool(game) and settings.music and focused
        if music != self._music and SOUND in self._sidecars:
            self._music = music
            self._sidecars[SOUND].tell(f"music {'on' if music else 'off'}")

    def play(self, events: Sequence[Event]) -> bool:
        """False if there is nothing to play them on."""
        if jukebox := self._sidecars.get(SOUND):
            for kind, what in dict.fromkeys((event.kind, event.what) for event in events):
                jukebox.tell(f"event {kind} {printable(what)}")
        return jukebox is not None

    def hear(self) -> tuple[list[Input], bool]:
        """What the pad has done, and whether the facts have changed."""
        events: list[Input] = []
        known = dict(self._facts)
        for name, sidecar in list(self._sidecars.items()):
            for line in sidecar.hear():
                if event := decode(line[1:]):
                    events.append(event)
                    if isinstance(event, Plugged):
                        self._pads += 1 if event.present else -1
                else:
                    self._facts[name] = printable(line)
            if sidecar.ended:
                self._stop(name)
                if self._facts[name] == LOOKING or (name == PAD and self._pads):
                    self._facts[name] = "none: SDL stopped"
                if name == PAD and self._pads:
                    events.append(Plugged(present=False))
        return events, known != self._facts

    def facts(self) -> list[tuple[str, str]]:
        settings = self._shell.settings
        if SOUND not in self._facts and (settings.sound or settings.music):
            self._start(SOUND, JUKEBOX)
        if PAD not in self._facts:
            self._start(PAD, PAD_READER)
        return [(name, self._facts.get(name, "switched off")) for name in (SOUND, PAD)]

    def survey(self) -> list[tuple[str, str]]:
        """The facts, once they are known."""
        deadline = time.monotonic() + SURVEY_WAIT
        while LOOKING in dict(self.facts()).values() and (left := deadline - time.monotonic()) > 0:
            select.select(self.descriptors(), [], [], left)
            self.hear()
        return self.facts()

    def close(self) -> None:
        for name in list(self._sidecars):
            self._stop(name)

    def _start(self, name: str, *command: str) -> None:
        self._facts[name] = "none: no process could be started for it"
        with suppress(OSError):
            self._sidecars[name] = Sidecar(*command)
            self._facts[name] = LOOKING

    def _stop(self, name: str) -> None:
        if sidecar := self._sidecars.pop(name, None):
            sidecar.close()
