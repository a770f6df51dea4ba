"""The ghosts of other runs that a view draws, and what the play scene asks of a race."""

from typing import NamedTuple, Protocol

from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import from_256

# A ghost has a figure that nothing else has, and is never bold, red, or on a background of its own.
GHOST_GLYPH = "♙"
GHOST_COLOUR = from_256(152)


class HeroPlace(NamedTuple):
    depth: int  # This is 0 outside an endless run.
    map: int
    x: int
    y: int
    route: str = ""  # Two staircases may lead to different levels at one depth.


class Ghost(NamedTuple):
    name: str
    place: HeroPlace


class RaceHooks(Protocol):
    """A race that the game in a play scene is part of."""

    @property
    def is_over(self) -> bool:
        """Whether this player has finished, or can't go on."""

    def on_stepped(self) -> None: ...

    def draw(self, canvas: Canvas) -> None:
        """Draw the standings over the game."""

    def open_menu(self) -> None:
        """Take the place of the game's own pause menu and results."""

    def on_closed(self) -> None: ...
