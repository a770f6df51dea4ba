"""The gamepad and sound of the local machine, each run by a process of its own."""

import select
import time
from collections.abc import Sequence
from contextlib import suppress

from textquest.core.game import Event
from textquest.core.limits import TUNE_LENGTH
from textquest.core.text import printable
from textquest.input.events import Input, PadPlugged
from textquest.input.gamepad import decode
from textquest.term import device_process
from textquest.term.device_process import NO_DEVICES, PAD_READER, DeviceProcess
from textquest.ui.shell import Shell

SOUND_PROCESS = "textquest.app.sound_process"
PAD, SOUND = "Gamepad", "Sound"
LOOKING = "looking…"
DETECT_SECONDS = 10.0


class LocalDevices:
    """The gamepad and sound processes, which start only when `update` or `statuses` is called."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._processes: dict[str, DeviceProcess] = {}
        self._statuses: dict[str, str] = {}  # A device that is yet to be tried has no entry.
        self._loaded = "", ""  # This game's sounds are loaded, with any pack's tune.
        self._music = False
        self._pads = 0
        if shell.hosted or device_process.over_ssh():
            self._statuses[SOUND] = "the bell only, over SSH"
            self._statuses[PAD] = "over SSH, `textquest connect` carries yours here"
        elif device_process.devices_disabled():
            self._statuses = dict.fromkeys((SOUND, PAD), f"not opened, as {NO_DEVICES} is set")
        self.enabled = not self._statuses

    def descriptors(self) -> list[int]:
        """Return the file descriptors that become readable when `poll` has something to report."""
        return [process.fileno() for process in self._processes.values()]

    def update(self, focused: bool) -> None:
        """Start the gamepad reader, and play the sound that the scenes and settings call for."""
        if not self.enabled:
            return
        settings = self._shell.settings
        if PAD not in self._statuses:
            self._start(PAD, PAD_READER)
        game = self._shell.soundtrack if settings.sound or settings.music else ""
        tune = self._shell.tune if game and len(self._shell.tune) <= TUNE_LENGTH else ""
        if (game, tune) != self._loaded:
            self._stop(SOUND)
            self._loaded, self._music = (game, tune), False
            if game:
                self._start(SOUND, SOUND_PROCESS, game, *filter(None, [tune]))
        music = bool(game) and settings.music and focused
        if music != self._music and SOUND in self._processes:
            self._music = music
            self._processes[SOUND].send_line(f"music {'on' if music else 'off'}")

    def play(self, events: Sequence[Event]) -> bool:
        """Play the sounds of game events. Return False if no sound process is running."""
        if process := self._processes.get(SOUND):
            for kind, what in dict.fromkeys((event.kind, event.what) for event in events):
                process.send_line(f"event {kind} {printable(what)}")
        return process is not None

    def poll(self) -> tuple[list[Input], bool]:
        """Return the gamepad's new input, and whether any device's status has changed."""
        events: list[Input] = []
        known = dict(self._statuses)
        for name, process in list(self._processes.items()):
            for line in process.read_lines():
                if event := decode(line[1:]):
                    events.append(event)
                    if isinstance(event, PadPlugged):
                        self._pads += 1 if event.present else -1
                else:
                    self._statuses[name] = printable(line)
            if process.ended:
                self._stop(name)
                if self._statuses[name] == LOOKING or (name == PAD and self._pads):
                    self._statuses[name] = "none: SDL stopped"
                if name == PAD and self._pads:
                    events.append(PadPlugged(present=False))
        return events, known != self._statuses

    def statuses(self) -> list[tuple[str, str]]:
        settings = self._shell.settings
        if SOUND not in self._statuses and (settings.sound or settings.music):
            self._start(SOUND, SOUND_PROCESS)
        if PAD not in self._statuses:
            self._start(PAD, PAD_READER)
        return [(name, self._statuses.get(name, "switched off")) for name in (SOUND, PAD)]

    def wait_for_statuses(self) -> list[tuple[str, str]]:
        end = time.monotonic() + DETECT_SECONDS
        while LOOKING in dict(self.statuses()).values() and (left := end - time.monotonic()) > 0:
            select.select(self.descriptors(), [], [], left)
            self.poll()
        return self.statuses()

    def close(self) -> None:
        for name in list(self._processes):
            self._stop(name)

    def _start(self, name: str, *command: str) -> None:
        self._statuses[name] = "none: no process could be started for it"
        with suppress(OSError):
            self._processes[name] = DeviceProcess(*command)
            self._statuses[name] = LOOKING

    def _stop(self, name: str) -> None:
        if process := self._processes.pop(name, None):
            process.close()
