"""Starting, drawing and recording games from Python. None of it needs a terminal."""

import os
from pathlib import Path
from typing import Any

from textquest.core import limits
from textquest.core import password as passwords
from textquest.core.errors import BadPassword, BadRequest, UnknownName, pick
from textquest.core.game import Game, Json, Setup
from textquest.core.recorder import Recorder
from textquest.core.rng import MASK
from textquest.core.town import Town
from textquest.games import LISTINGS, load_kit

PathLike = str | os.PathLike[str]


def new_game(
    game: str | None = None,
    level: PathLike | None = None,
    *,
    seed: int = 0,
    difficulty: str | None = None,
    party: PathLike | None = None,
    password: str | None = None,
) -> Game:
    """Start a level: the first, one given by id or path, or the one that a password names."""
    if password is not None:
        if party is not None:
            raise BadRequest("a password can't go with a party")
        if level is not None or difficulty is not None:
            raise BadRequest("a password sets the level and the difficulty; give one or the other")
        setup = read_password(password)
        if game is not None and pick("game", game, LISTINGS) != setup.game:
            raise BadPassword(f"that password is for {LISTINGS[setup.game].title}")
        started: Game = load_kit(setup.game).begin(setup._replace(seed=seed & MASK))
    elif game is None:
        raise UnknownName(f"name a game ({', '.join(LISTINGS)}) or give a password")
    else:
        kit = load_kit(game)
        started = kit.new_game(_named(level), seed & MASK, difficulty or "normal", _named(party))
    return started


def next_game(game: Game) -> Game | None:
    """The level after one that was won, with all that carries over. None after the last."""
    if game.status != "won":
        raise BadRequest(f"only a won game leads on, and this one is {game.status}")
    kit = load_kit(game)
    setup = kit.next_setup(game)
    return kit.begin(setup) if setup else None


def new_town(game: str, level: PathLike | None = None, *, party: PathLike | None = None) -> Town:
    """Start in town, to shop before the level."""
    return load_kit(game).town_before(new_game(game, level, party=party))


def next_town(game: Game) -> Town | None:
    """The town before the next level after a win, or else before the same. None after the last."""
    if game.status == "playing":
        raise BadRequest("only a finished game leads to town, and this one is still being played")
    return load_kit(game).town_after(game)


def legend(game: str | Game) -> Json:
    """What the characters and names in that game's observations mean, as plain JSON data."""
    return load_kit(game).legend()


def render(
    game: Game, width: int = limits.SMALLEST_SCREEN[0], height: int = limits.SMALLEST_SCREEN[1]
) -> str:
    """The game as plain text, drawn so that nothing depends on colour."""
    from textquest.canvas.canvas import Canvas
    from textquest.canvas.look import Look

    canvas = Canvas(width, height)
    load_kit(game).view(game).draw(canvas, game, Look("monochrome", colours=0))
    return "\n".join(canvas.lines())


def save_replay(recorder: Recorder[Any], path: PathLike) -> None:
    """Write what has been played through `recorder` as a `.replay` file."""
    from textquest.store.replays import write_replay

    write_replay(Path(path), load_kit(recorder.game).replay_of(recorder))


def read_password(text: str) -> Setup:
    fields = passwords.decode(text)
    for name, listing in LISTINGS.items():
        if listing.number == fields.game:
            return load_kit(name).unpack_password(fields)
    raise BadPassword("that password has a typo, or is for a game that this version doesn't have")


def _named(name: PathLike | None) -> str | Path | None:
    """Text may be an id or a path; a path object is always a path."""
    return Path(name) if isinstance(name, os.PathLike) else name
