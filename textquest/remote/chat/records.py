"""The records and limits of chat, which the server and the screens share."""

from typing import NamedTuple

from textquest.remote.messages import Player

LINE_COLUMNS = 60  # With a short name before it, a line fits on one row of the smallest screen.
REPORT_LENGTH = 200


class ChatLine(NamedTuple):
    player: Player
    text: str
