"""The records that pass between the server and a player's process."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

GUEST_PREFIX = "guest-"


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
        return f"{self.name} (guest)" if self.guest else self.name


class PlayerConfig(NamedTuple):
    """Everything that the server tells a player's process as it starts."""

    player: Player
    folder: Path  # The player's own files are here.
    home: Path  # The server's files, such as the leaderboard, are here.
    broadcasts: Path  # The players who may be watched are listed here.
    environment: dict[str, str]
    limits: ServerLimits
    reserved_bytes: int  # This is the player's part of the disk quota, or 0 if there is no room.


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


def duration_text(seconds: float) -> str:
    number, unit = (seconds, "second") if seconds < 60 else (seconds / 60, "minute")
    return f"{number:g} {unit}" + ("" if number == 1 else "s")
