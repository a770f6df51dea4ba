"""The process that reads pads. It sends lines: escape sequences, or a status for `doctor`."""

import select
import sys
import time
from collections.abc import Iterator
from typing import Any

from textquest.core.text import printable
from textquest.input.events import Key, PadPlugged
from textquest.input.gamepad import PadState, PressTracker, encode
from textquest.term.device_process import send_to_game
from textquest.term.sdl import NoDevice, start_sdl

# SDL uses an Xbox pad's button names and we use a SNES pad's, so buttons are matched by position.
BUTTONS = {
    b"a": "pad:b",
    b"b": "pad:a",
    b"x": "pad:y",
    b"y": "pad:x",
    b"leftshoulder": "pad:l",
    b"rightshoulder": "pad:r",
    b"start": "pad:start",
    b"back": "pad:select",
    b"dpleft": "pad:left",
    b"dpright": "pad:right",
    b"dpup": "pad:up",
    b"dpdown": "pad:down",
}
AXES = {b"leftx": "x", b"lefty": "y", b"lefttrigger": "l", b"righttrigger": "r"}
FULL_TRAVEL = 32_768
UNMAPPED = (
    "{} is plugged in, but SDL has no mapping for it. Find one in SDL_GameControllerDB or make "
    "one with AntiMicroX, and put it in SDL_GAMECONTROLLERCONFIG."
)

# SDL has no descriptor to wait on, so it is polled at these intervals, in seconds.
IN_USE, IDLE, NO_PAD = 1 / 120, 1 / 25, 0.5
IDLE_AFTER = 10


class ConnectedPads:
    """All the pads that are plugged in, treated as a single pad."""

    def __init__(self) -> None:
        self._sdl = start_sdl("GAMECONTROLLER")
        self._event = self._sdl.SDL_Event()
        self._button_events = self._sdl.SDL_CONTROLLERBUTTONDOWN, self._sdl.SDL_CONTROLLERBUTTONUP
        self._pads: dict[int, PadState] = {}
        self._handles: dict[int, Any] = {}
        self._presses = PressTracker()

    def names(self) -> list[str]:
        names = map(self._sdl.SDL_GameControllerName, self._handles.values())
        return list(map(_readable, names))

    def unmapped_names(self) -> list[str]:
        """Return the names of the pads that can't be used, as SDL doesn't know their buttons."""
        sdl = self._sdl
        return [
            _readable(sdl.SDL_JoystickNameForIndex(index))
            for index in range(sdl.SDL_NumJoysticks())
            if not sdl.SDL_IsGameController(index)
        ]

    def poll(self, now: float) -> Iterator[Key | PadPlugged]:
        while self._sdl.SDL_PollEvent(self._event):
            before = len(self._pads)
            self._apply(self._event)
            # A tap may be over within one poll. A stick's two axes are judged together, below.
            if self._event.type in self._button_events or len(self._pads) < before:
                yield from self._key_events(now)
            if len(self._pads) != before:
                yield PadPlugged(present=len(self._pads) > before)
        yield from self._key_events(now)

    def _key_events(self, now: float) -> list[Key]:
        return self._presses.update({name for pad in self._pads.values() for name in pad.held}, now)

    def _apply(self, event: Any) -> None:
        sdl, which = self._sdl, event.cdevice.which
        if event.type == sdl.SDL_CONTROLLERDEVICEADDED:
            if handle := sdl.SDL_GameControllerOpen(which):
                instance = sdl.SDL_JoystickGetDeviceInstanceID(which)
                self._handles[instance], self._pads[instance] = handle, PadState()
        elif not (pad := self._pads.get(which)):
            return
        elif event.type == sdl.SDL_CONTROLLERDEVICEREMOVED:
            del self._pads[which]
            sdl.SDL_GameControllerClose(self._handles.pop(which))
        elif event.type == sdl.SDL_CONTROLLERAXISMOTION:
            if axis := AXES.get(sdl.SDL_GameControllerGetStringForAxis(event.caxis.axis)):
                pad.move(axis, event.caxis.value / FULL_TRAVEL)
        elif event.type in self._button_events:
            button = sdl.SDL_GameControllerGetStringForButton(event.cbutton.button)
            if name := BUTTONS.get(button):
                (pad.buttons.add if event.cbutton.state else pad.buttons.discard)(name)


def _readable(name: bytes | None) -> str:
    return printable((name or b"a pad").decode(errors="replace"))


def relay_pad_events(pads: ConnectedPads) -> None:
    """Send the pads' events and status to the game until standard input closes."""
    told = ""
    pause = last_used = 0.0
    while not select.select([sys.stdin], [], [], pause)[0]:
        now = time.monotonic()
        for event in pads.poll(now):
            send_to_game(encode(event))
            last_used = now
        names = pads.names()
        fact = ", ".join([*names, *map(UNMAPPED.format, pads.unmapped_names())])
        if (fact := fact or "none is plugged in") != told:
            send_to_game(told := fact)
        pause = NO_PAD if not names else IN_USE if now - last_used < IDLE_AFTER else IDLE


if __name__ == "__main__":
    try:
        relay_pad_events(ConnectedPads())
    except NoDevice as reason:
        send_to_game(str(reason))
