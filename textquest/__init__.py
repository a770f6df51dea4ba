"""Textquest: terminal games on one engine. What `__all__` doesn't list is internal."""

from textquest.api import new_game, next_game, render, save_replay
from textquest.core.errors import IllegalAction, TextquestError
from textquest.core.game import Event, Game
from textquest.core.recorder import Recorder

__version__ = "0.1.0"
__all__ = [
    "Event",
    "Game",
    "IllegalAction",
    "Recorder",
    "TextquestError",
    "new_game",
    "next_game",
    "render",
    "save_replay",
]
