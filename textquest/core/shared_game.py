"""A turn-based game that several players share, and that changes only by an ordered list of moves.

A server applies each move to its own copy first, which checks it. Every player's copy then applies
the same moves in the same order, and so stays equal to the server's.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from textquest.core.errors import IllegalAction
from textquest.core.game import Json

MAX_PLAYERS = 6
# Only the server makes these moves. The first three have the player's name as their argument.
SEATING_VERBS = ("join", "arrive", "rename", "away", "quit")
REOPEN = "reopen"  # With this argument, "quit" lets anyone take the seat that it frees.


class Move(NamedTuple):
    player: str
    verb: str
    arguments: Sequence[str] = ()
    seed: int = 0  # The server draws this, for a move that needs new random numbers.


class Seat(NamedTuple):
    name: str
    present: bool


class SharedGame(ABC):
    def __init__(self, data: Json) -> None:
        """Restore the seats from what `data` returned. A new game's data has none."""
        self.seats = {player: Seat(name, here) for player, name, here in data.get("seats", ())}
        self.is_open: bool = data.get("open", True)  # Anyone may join.
        self.headline = ""  # This is the last move's news for the server's feed, after a name.

    @property
    @abstractmethod
    def summary(self) -> str:
        """Where the game has got to, in a few words."""

    @property
    @abstractmethod
    def stage(self) -> str:
        """Text that changes whenever a move that was chosen earlier could mean something else."""

    @abstractmethod
    def play(self, move: Move) -> None:
        """Make one of the game's own moves, or raise `IllegalAction` and change nothing."""

    @abstractmethod
    def on_seating(self, move: Move) -> None:
        """Adapt to a change of the seats, which has just been made."""

    @abstractmethod
    def waited_for(self) -> list[str]:
        """Return the players, of those who are here, without whom the game can't go on."""

    @property
    def present(self) -> list[str]:
        return [player for player, seat in self.seats.items() if seat.present]

    @property
    def capacity(self) -> int:
        """How many players the game has room for, as it stands."""
        return MAX_PLAYERS

    def data(self) -> Json:
        """Return the whole game as JSON data."""
        seats = [[player, *seat] for player, seat in self.seats.items()]
        return {"seats": seats, "open": self.is_open}

    def apply(self, move: Move) -> None:
        """Make any move, or raise `IllegalAction` and change nothing."""
        player, verb, self.headline = move.player, move.verb, ""
        if verb == "join" and player not in self.seats:
            if not self.is_open:
                raise IllegalAction("that party isn't taking new players")
            if len(self.seats) >= self.capacity:
                raise IllegalAction("that party is full")
        elif player not in self.seats:
            raise IllegalAction("you are not in that party")
        if verb in ("join", "arrive"):
            self.seats[player] = Seat(move.arguments[0], present=True)
        elif verb == "rename":
            self.seats[player] = self.seats[player]._replace(name=move.arguments[0])
            return
        elif verb == "away":
            self.seats[player] = self.seats[player]._replace(present=False)
        elif verb == "quit":
            del self.seats[player]
            self.is_open = self.is_open or REOPEN in move.arguments
        elif not self.seats[player].present:
            raise IllegalAction("you have left that party's game")
        elif verb in ("open", "close"):
            self.is_open = verb == "open"
        else:
            self.play(move)
        if verb in SEATING_VERBS and self.seats:
            self.on_seating(move)
