"""The public functions that start and draw games from Python, with no terminal."""

import os
from typing import SupportsIndex

from textquest.core import limits
from textquest.core.argument_checks import (
    as_integer,
    as_level,
    as_name_or_path,
    bad_argument,
    require,
)
from textquest.core.errors import BadPassword, BadRequest, UnknownName, match_name
from textquest.core.game import Content, Game, Json, Setup, require_game
from textquest.core.pack import Pack
from textquest.core.rng import as_seed
from textquest.core.town import Town
from textquest.games import LISTINGS, describe_game, find_pack, load_frontend, load_kit
from textquest.games import read_password as read_password
from textquest.kit import G
from textquest.recorder import RunRecorder

PathLike = str | os.PathLike[str]
Level = PathLike | SupportsIndex  # The dungeon's ids are numbers.
MAX_PICTURE_SIDE = 10 * limits.MAP_SIDE  # The unit is columns or rows.


class Recorder(RunRecorder[G]):
    """A wrapper that plays a game, and any levels after it, and records what is played."""

    def __init__(self, game: G) -> None:
        require_game(game)
        super().__init__(load_kit(game), game)


def new_game(
    game: str | None = None,
    level: Level | None = None,
    *,
    seed: SupportsIndex = 0,
    difficulty: str | None = None,
    party: PathLike | None = None,
    password: str | None = None,
    pack: PathLike | None = None,
    hero: str | None = None,
) -> Game:
    """Start a level: the first, one given by id or path, or the one that a password names.

    With `pack`, which is a name, a file or a folder, the level is one of that pack's.
    With `hero`, it is the first depth of an endless run.
    """
    seed = as_seed(seed)
    level = None if level is None else as_level(level)
    party = None if party is None else as_name_or_path("party", party, "a name or a path")
    for name, value in {"game": game, "difficulty": difficulty, "hero": hero}.items():
        if value is not None:
            require(name, value, str, "a name")
    opened = open_pack(pack, game)
    if password is not None:
        if party is not None or hero is not None:
            raise BadRequest(f"a password can't go with a {'hero' if party is None else 'party'}")
        if level is not None or difficulty is not None:
            raise BadRequest("a password sets the level and the difficulty; give one or the other")
        setup = password_setup(password, game, opened)
        started: Game = load_kit(setup.game).begin(setup._replace(seed=seed))
    elif (game := opened.game if opened else game) is None:
        raise UnknownName(f"name a game ({', '.join(LISTINGS)}) or give a password")
    else:
        started = load_kit(game).new_game(level, seed, difficulty or "normal", party, opened, hero)
    return started


def open_pack(pack: PathLike | None, game: str | None) -> Pack | None:
    if pack is None:
        return None
    return find_pack(as_name_or_path("pack", pack, "a name or a path"), game)


def password_setup(password: str, game: str | None, pack: Pack | None) -> Setup:
    """Return what a password names, which must be of `game` and `pack` if they are given."""
    setup = read_password(password, pack)
    if game is not None and match_name("game", game, LISTINGS) != setup.game:
        raise BadPassword(f"that password is for {LISTINGS[setup.game].title}")
    named = load_kit(setup.game).campaign_of(setup)
    if pack and named and (named.game, named.id) != (pack.game, pack.id):
        raise BadPassword(f"that password is for “{named.title}”, and not for “{pack.title}”")
    return setup


def next_game(game: Game) -> Game | None:
    """Start the level after a won game, with all that carries over. Return None after the last."""
    require_game(game)
    if game.status != "won":
        raise BadRequest(f"only a won game leads on, and this one is {game.status}")
    kit = load_kit(game)
    setup = kit.next_setup(game)
    return kit.begin(setup) if setup else None


def new_town(
    game: str,
    level: Level | None = None,
    *,
    party: PathLike | None = None,
    password: str | None = None,
    pack: PathLike | None = None,
) -> Town:
    """Start a game in town, so that the party can shop before the level."""
    started = new_game(game, level, party=party, password=password, pack=pack)
    return load_kit(game).town_before(started)


def next_town(game: Game) -> Town | None:
    """Return the town that a finished game leads to, or None if the last level was won.

    The town is before the next level after a win, and before the same level otherwise.
    """
    require_game(game)
    if game.status == "playing":
        raise BadRequest("only a finished game leads to town, and this one is still being played")
    return load_kit(game).town_after(game)


def legend(game: str | Game) -> Json:
    """Return what the characters and names in a game's observations mean, as JSON data."""
    return load_kit(game).legend(Content.of(game.setup.pack) if isinstance(game, Game) else None)


def render(
    game: Game,
    width: SupportsIndex = limits.SMALLEST_SCREEN[0],
    height: SupportsIndex = limits.SMALLEST_SCREEN[1],
) -> str:
    """Return a picture of the game as plain text, drawn so that nothing depends on colour."""
    from textquest.canvas.appearance import Appearance
    from textquest.canvas.canvas import Canvas

    require_game(game)
    canvas = Canvas(_picture_size("width", width), _picture_size("height", height))
    load_frontend(game).view(game).draw(canvas, game, Appearance("monochrome", colours=0))
    return "\n".join(canvas.lines())


def describe(game: Game) -> str:
    """Return what a player could know of the game, in a few sentences, the most urgent first."""
    require_game(game)
    return describe_game(game)


def _picture_size(name: str, value: SupportsIndex) -> int:
    if not 0 <= (size := as_integer(name, value)) <= MAX_PICTURE_SIDE:
        raise bad_argument(name, value, f"0 to {MAX_PICTURE_SIDE:,}")
    return size
