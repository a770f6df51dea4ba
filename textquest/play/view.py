"""The protocol for drawing a game in progress."""

from typing import Protocol, TypeVar

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.core.game import Event, Game

G_contra = TypeVar("G_contra", bound=Game, contravariant=True)


class View(Protocol[G_contra]):
    """An object that draws a game, and holds what lasts between frames, such as the camera."""

    def update(self, game: G_contra, events: list[Event]) -> None:
        """Bring the view up to date. Call it once after each step of the game."""

    def draw(self, canvas: Canvas, game: G_contra, appearance: Appearance) -> None: ...
