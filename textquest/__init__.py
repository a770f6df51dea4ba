"""Textquest: terminal games on one engine. What `__all__` doesn't list is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

from textquest.core.errors import IllegalAction, TextquestError

if TYPE_CHECKING:
    from textquest.api import (
        Recorder,
        describe,
        legend,
        new_game,
        new_town,
        next_game,
        next_town,
        render,
    )
    from textquest.api_files import load_game, load_replay, save_game, save_replay
    from textquest.core.game import Event, Game
    from textquest.core.town import Town

__version__ = "0.1.0"
__all__ = [
    "Event",
    "Game",
    "IllegalAction",
    "Recorder",
    "TextquestError",
    "Town",
    "describe",
    "legend",
    "load_game",
    "load_replay",
    "new_game",
    "new_town",
    "next_game",
    "next_town",
    "render",
    "save_game",
    "save_replay",
]
# These are imported when first used, so that the launcher's first frame doesn't wait for them.
_MODULES = {
    "Event": "core.game",
    "Game": "core.game",
    "Recorder": "api",
    "Town": "core.town",
    "describe": "api",
    "legend": "api",
    "load_game": "api_files",
    "load_replay": "api_files",
    "new_game": "api",
    "new_town": "api",
    "next_game": "api",
    "next_town": "api",
    "render": "api",
    "save_game": "api_files",
    "save_replay": "api_files",
}

if not TYPE_CHECKING:  # Or a type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
