"""The records that pass between the server and a player's process."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from textquest.canvas.text_width import clip

GUEST_PREFIX, GUEST_MARK = "guest-", " (guest)"
HAS_TERMINAL = "SSH_TTY"  # A process has this variable if its client asked for a terminal.
POSTED_GAMES = ("dungeon",)  # Its campaign's levels have no boards, which post all other results.
NAME_COLUMNS = 18  # A name in a list or a line of news takes at most this much room.
IN_THE_LOBBY = "In the lobby"

Watchers = Literal["never", "visit", "always"]  # This says when a player allows watchers.


class ServerLimits(NamedTuple):
    """The server's limits. Each field is the `serve` option of the same name."""

    max_players: int = 50
    max_per_address: int = 8
    login_seconds: float = 30
    idle_minutes: float = 30
    max_window: Sequence[int] = (200, 60)
    max_megabytes: float = 20
    total_megabytes: float = 2000
    bot_cores: float = 0.5
    chat: bool = True

    @property
    def connections(self) -> int:
        """Return the limit on connections: two for each player, and many that are being refused."""
        return 2 * self.max_players + 500


class Player(NamedTuple):
    """Who a player is, as the server vouches for it."""

    # This is the SHA-256 of the player's first key in hexadecimal, or `guest-` and a random number.
    id: str
    name: str  # The name is printable, and at most `NAME_LENGTH` characters long.

    @property
    def guest(self) -> bool:
        return self.id.startswith(GUEST_PREFIX)

    @property
    def label(self) -> str:
        """Return the name as others see it, which marks a guest."""
        return self.name + GUEST_MARK * self.guest

    def short_label(self, columns: int = NAME_COLUMNS) -> str:
        """Return the label with its name cut short, so that a guest's mark is never cut off."""
        mark = GUEST_MARK * self.guest
        return clip(self.name, columns - len(mark)) + mark


class Preferences(NamedTuple):
    hidden: bool = False
    watchers: Watchers = "never"
    chat: bool = True

    @property
    def watchable(self) -> bool:
        return self.watchers != "never" and not self.hidden


class Arrival(NamedTuple):
    """What a player is told about their key as they arrive."""

    new_key: bool = False
    refused_name: str = ""  # They logged in with this name, and were given another.


class PlayerConfig(NamedTuple):
    """Everything that the server tells a player's process as it starts."""

    player: Player
    folder: Path  # The player's own files are here.
    home: Path  # The server's files, such as its database, are here.
    environment: dict[str, str]
    limits: ServerLimits
    reserved_bytes: int  # This is the player's part of the disk quota, or 0 if there is no room.
    arrival: Arrival = Arrival()
    command: tuple[str, ...] = ()  # This is a `FileCommand`, unless the player has come to play.


class SessionResult(NamedTuple):
    """A player's process's report of how its session ended."""

    reason: str = ""  # The reason is empty if the player chose to leave.
    resume_note: str = ""  # This tells the player how to continue: by a save or by a password.
    error: str = ""  # The error is logged, and never shown to the player.


class Invitation(NamedTuple):
    """Something that others may join, which is shown at the top of everyone's lobby."""

    kind: str  # This names the function in `lobby/items.py` that joins it.
    target: str  # That function is given this.
    label: str  # For example, "Join ann's race".
    detail: str  # For example, "Crystal 1-1, 2 ready".


class Visitor(NamedTuple):
    """A player who is on, as the lobby lists them."""

    player: Player
    doing: str
    watchable: bool
    in_lobby: bool


class FeedLine(NamedTuple):
    time: int  # This is in seconds since 1970.
    player: Player
    text: str  # It follows the player's name, as in "cleared Caverns 2".


class LobbyView(NamedTuple):
    visitors: list[Visitor]
    feed: list[FeedLine]  # The latest line is first.


def duration_text(seconds: float) -> str:
    number, unit = (seconds, "second") if seconds < 60 else (seconds / 60, "minute")
    return f"{number:g} {unit}" + ("" if number == 1 else "s")
