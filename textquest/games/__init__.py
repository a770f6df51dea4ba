"""The list of games. Each is imported only when it is asked for."""

import contextlib
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from textquest.core.argument_checks import require
from textquest.core.errors import BadPassword, match_name
from textquest.core.game import Game, Setup

if TYPE_CHECKING:
    from textquest.input.bindings import KeyScheme
    from textquest.kit import Kit
    from textquest.play.frontend import Frontend


class GameListing(NamedTuple):
    number: int  # Passwords hold this number, so it never changes.
    title: str
    description: str


LISTINGS = {
    "crystal": GameListing(1, "Crystal", "Climb, fight and bring the crystals of Goldform home."),
    "dungeon": GameListing(
        2, "Caverns of Serpentile", "Gather treasure, stay alive, find the stairs."
    ),
    "tactics": GameListing(
        3, "Quest Creator", "Lead a party through turn-based battles on a grid."
    ),
}


def load_kit(game: str | Game) -> "Kit[Any]":
    """Return the headless kit of a game, which is given by name or as a game in progress."""
    kit: Kit[Any] = _import_from(game, "kit").KIT
    return kit


def load_frontend(game: str | Game) -> "Frontend[Any]":
    """Return the way into the screens of a game, given by name or as a game in progress."""
    frontend: Frontend[Any] = _import_from(game, "frontend").FRONTEND
    return frontend


def load_scheme(name: str) -> "KeyScheme":
    """Return a game's default key bindings, without importing the rest of the game."""
    scheme: KeyScheme = _import_from(name, "key_bindings").SCHEME
    return scheme


def read_password(text: str) -> Setup:
    """Return the setup that a password names. For a typo, the error may suggest a correction."""
    from textquest.core.password import look_alike_readings

    require("password", text, str, "text")
    try:
        return _decode_password(text)
    except BadPassword:
        valid = []
        for reading in look_alike_readings(text):
            with contextlib.suppress(BadPassword):
                _decode_password(reading)
                valid.append(reading)
        if len(valid) == 1:
            raise BadPassword(f"that password has a typo; did you mean {valid[0]}?") from None
        raise


def _decode_password(text: str) -> Setup:
    from textquest.core.password import decode

    fields = decode(text)
    for name, listing in LISTINGS.items():
        if listing.number == fields.game:
            return load_kit(name).unpack_password(fields)
    raise BadPassword("that password has a typo, or is for a game that this version doesn't have")


def look_up_password(text: str) -> "tuple[Frontend[Any], Setup]":
    """Return the frontend of the game that a password is for, and the setup that it names."""
    setup = read_password(text)
    return load_frontend(setup.game), setup


def _import_from(game: str | Game, module: str) -> ModuleType:
    name = game.setup.game if isinstance(game, Game) else game
    return import_module(f"{__name__}.{match_name('game', name, LISTINGS)}.{module}")
