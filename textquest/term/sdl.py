"""Starting SDL without a window. Only a device process does this."""

import os
from importlib import import_module
from typing import Any

from textquest.core.errors import TextquestError

HINTS = {
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",  # With no window, the process never has focus.
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_GAMECONTROLLER_USE_BUTTON_LABELS": "0",  # Name buttons by position, on any pad.
    "SDL_AUDIO_DEVICE_APP_NAME": "Textquest",
}
INSTALL = 'needs SDL: in the checkout, pip install ".[gamepad]"'


class NoDevice(TextquestError):
    """A missing pad or sound device. `doctor` shows the message, which gives the reason."""


def start_sdl(subsystem: str) -> Any:
    """Start SDL's `AUDIO` or `GAMECONTROLLER` subsystem, and return the `sdl2` module."""
    for name, value in HINTS.items():
        os.environ.setdefault(name, value)
    try:
        sdl = import_module("sdl2")
    except (ImportError, RuntimeError):
        raise NoDevice(INSTALL) from None
    if sdl.SDL_InitSubSystem(getattr(sdl, f"SDL_INIT_{subsystem}")):
        raise sdl_error(sdl)
    return sdl


def sdl_error(sdl: Any) -> NoDevice:
    return NoDevice(f"no device ({sdl.SDL_GetError().decode(errors='replace')})")
