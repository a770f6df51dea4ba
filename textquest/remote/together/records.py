"""The records of shared games that pass between the server and a player's process."""

from typing import NamedTuple

from textquest.core.game import Json
from textquest.core.shared_game import Move

INVITATION = "party"
IDLE_SECONDS = 90  # A player who keeps others waiting for this long, and presses no key, is away.


class PartyListing(NamedTuple):
    id: int
    summary: str
    names: list[str]  # These are all of the party's players.
    present: list[str]  # These of them are playing now.
    is_member: bool
    invitation: str = ""  # This is the label with which others are asked to join.


class OpenedGame(NamedTuple):
    id: int
    game: str
    data: Json
    last_move: int  # The data includes the moves up to this number.


class NumberedMove(NamedTuple):
    number: int  # A later move has a higher number, though not always the next.
    move: Move
