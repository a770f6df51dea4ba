"""The list of games. Each is imported only when it is asked for."""

import contextlib
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from textquest.core.argument_checks import require
from textquest.core.errors import BadPassword, UnknownName, match_name
from textquest.core.game import Game, Setup
from textquest.core.pack import Pack
from textquest.store.data_folder import current_saves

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


def load_narrator(name: str) -> type[Any]:
    """Return the class that plays a game's scene in word mode."""
    narrator: type[Any] = _import_from(name, "words.narrator").NARRATOR
    return narrator


def describe_game(game: Game) -> str:
    words: str = _import_from(game, "words.description").describe(game)
    return words


def kit_of_pack(pack: Pack) -> "Kit[Any]":
    """Return the kit of a pack's game, or raise `BadFile` if there is no such game."""
    return load_kit(pack.game if pack.game in LISTINGS else pack.table().choice("game", LISTINGS))


def find_pack(name: str | Path, game: str | None = None, saves: Path | None = None) -> Pack:
    """Open a pack by name or path, and check that it is for `game`, if that is given."""
    from textquest.store import pack_library

    wanted = game and match_name("game", game, LISTINGS)
    games, saves = [wanted] if wanted else LISTINGS, saves or current_saves()
    try:
        pack = pack_library.find_pack(saves, games, name)
    except UnknownName as error:
        try:  # It may be another game's, which is then the better message.
            pack = pack_library.find_pack(saves, LISTINGS, name)
        except UnknownName:
            raise error from None
    if kit_of_pack(pack).name not in games:
        raise UnknownName(f"“{pack.title}” is a pack for {pack.game}, and not for {wanted}")
    return pack


def read_password(text: str, pack: Pack | None = None, saves: Path | None = None) -> Setup:
    """Return the setup that a password names. For a typo, the error may suggest a correction.

    The password's pack is `pack`, or else is looked for in the saves folder.
    """
    from textquest.core.password import look_alike_readings

    def decode(reading: str) -> Setup:
        return _decode_password(reading, pack, saves or current_saves())

    require("password", text, str, "text")
    try:
        return decode(text)
    except BadPassword:
        valid = []
        for reading in look_alike_readings(text):
            with contextlib.suppress(BadPassword):
                decode(reading)
                valid.append(reading)
        if len(valid) == 1:
            raise BadPassword(f"that password has a typo; did you mean {valid[0]}?") from None
        raise


def _decode_password(text: str, pack: Pack | None, saves: Path) -> Setup:
    from textquest.core.password import decode

    fields = decode(text)
    name = next((name for name, each in LISTINGS.items() if each.number == fields.game), None)
    if name is None:
        problem = "that password has a typo, or is for a game that this version doesn't have"
        raise BadPassword(problem)
    kit = load_kit(name)
    if setup := kit.read_password(fields, lambda: [*filter(None, [pack]), *kit.known_packs(saves)]):
        return setup
    problem = f"that password is for a pack for {LISTINGS[name].title} that isn't installed"
    raise BadPassword(f"{problem}; see Packs in that game's menu")


def look_up_password(
    text: str, saves: Path, pack: Pack | None = None
) -> "tuple[Frontend[Any], Setup]":
    """Return the frontend of the game that a password is for, and the setup that it names."""
    setup = read_password(text, pack, saves)
    return load_frontend(setup.game), setup


def _import_from(game: str | Game, module: str) -> ModuleType:
    name = game.setup.game if isinstance(game, Game) else game
    return import_module(f"{__name__}.{match_name('game', name, LISTINGS)}.{module}")
