"""Starting SDL, with no window. Only a sidecar does this."""

import os
from importlib import import_module
from typing import Any

from textquest.core.errors import TextquestError

HINTS = {
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",  # With no window, we are never in front.
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_GAMECONTROLLER_USE_BUTTON_LABELS": "0",  # By position, on Nintendo's pads too.
    "SDL_AUDIO_DEVICE_APP_NAME": "Textquest",
}
INSTALL = 'needs SDL: in the checkout, pip install ".[gamepad]"'


class NoDevice(TextquestError):
    """Says why there is no pad or no sound, for `doctor`."""


def start_sdl(subsystem: str) -> Any:
    """The `sdl2` module, with `AUDIO` or `GAMECONTROLLER` running."""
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
