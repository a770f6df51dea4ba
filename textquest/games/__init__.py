"""The list of games. Each is imported only when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from textquest.core.errors import match_name
from textquest.core.game import Game

if TYPE_CHECKING:
    from textquest.input.bindings import KeyScheme
    from textquest.kit import Kit


class Listing(NamedTuple):
    number: int  # Its number in passwords, which never changes.
    title: str
    blurb: str


LISTINGS = {
    "crystal": Listing(1, "Crystal", "Climb, fight and bring the crystals of Goldform home."),
    "dungeon": Listing(2, "Caverns of Serpentile", "Gather treasure, stay alive, find the stairs."),
    "tactics": Listing(3, "Quest Creator", "Lead a party through turn-based battles on a grid."),
}


def load_kit(game: str | Game) -> "Kit[Any]":
    """The `KIT`, from `kit.py` in its folder, of a game by name or of one in progress."""
    name = game.setup.game if isinstance(game, Game) else game
    kit: Kit[Any] = import_module(f"{__name__}.{match_name('game', name, LISTINGS)}.kit").KIT
    return kit


def load_scheme(name: str) -> "KeyScheme":
    """The game's `SCHEME`, from `key_bindings.py` in its folder, without the rest of the game."""
    scheme: KeyScheme = import_module(
        f"{__name__}.{match_name('game', name, LISTINGS)}.key_bindings"
    ).SCHEME
    return scheme
