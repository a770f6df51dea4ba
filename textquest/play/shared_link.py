"""What a shared game's screens need of a server, and what a server needs of the game."""

from collections.abc import Callable
from typing import Generic, NamedTuple, Protocol, TypeVar

from textquest.core.game import Json
from textquest.core.shared_game import Move, SharedGame
from textquest.ui.shell import Shell

S = TypeVar("S", bound=SharedGame)


class SharedLink(Protocol[S]):
    """One player's copy of a shared game, which the server keeps up to date."""

    game: S
    player: str
    on_move: Callable[[Move], None]  # This is called after each move, whoever made it.
    on_lost: Callable[[str], None]  # This is told why the copy can no longer be kept up to date.

    def send(self, verb: str, *arguments: str) -> None:
        """Make a move, and return once the copy has it, or raise `TextquestError`."""

    def has_chat(self) -> bool:
        """Return whether the player may send lines to the others."""

    def leave(self) -> None:
        """Step out of the game, and keep the seat."""


class SharedMode(NamedTuple, Generic[S]):
    """A game's way of being played by several players."""

    restore: Callable[[Json], S]  # It raises `BadFile` if the data is not a game.
    ask_for_new: Callable[[Shell, Callable[[Json], None]], None]  # It passes on a new game's data.
    open: Callable[[Shell, SharedLink[S]], None]
