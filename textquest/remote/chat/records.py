"""The records and limits of chat, which the server and the screens share."""

from typing import NamedTuple

from textquest.remote.messages import Player

LINE_COLUMNS = 60  # With a short name before it, a line fits on one row of the smallest screen.
REPORT_LENGTH = 200
OFF_FOR_ALL = "The host has turned chat off."
OFF_FOR_YOU = "You have turned chat off, under Account."
NOT_IN_LOBBY = "That player isn't in the lobby just now."
NOBODY_HERE = "Nobody is here to read it."
FINAL_REFUSALS = OFF_FOR_ALL, OFF_FOR_YOU, NOT_IN_LOBBY, NOBODY_HERE  # Typing again can't help.


class ChatLine(NamedTuple):
    player: Player
    text: str
