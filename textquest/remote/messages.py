"""What the server and a player's process agree on: limits, folders, and who is playing."""

from pathlib import Path
from typing import NamedTuple


class ServerLimits(NamedTuple):
    players: int = 50
    per_address: int = 8
    login_seconds: float = 30
    idle_seconds: float = 30 * 60
    columns: int = 200
    rows: int = 60
    disk_bytes: int = 20_000_000  # For each player.
    total_disk_bytes: int = 2_000_000_000
    bot_cores: float = 0.5  # For all players' background jobs together.

    @property
    def connections(self) -> int:
        """The most at one time: every player's, a new one for each, and many that are refused."""
        return 2 * self.players + 500


class PlayerConfig(NamedTuple):
    """All that a player's process is told."""

    name: str
    key: str  # Its SHA-256 in hexadecimal; empty for a guest.
    folder: Path  # The player's own.
    home: Path  # The server's, which holds the leaderboard.
    broadcasts: Path  # Where those who may be watched are listed.
    environment: dict[str, str]
    limits: ServerLimits
    reserved_bytes: int  # The player's part of the disk quota; 0 if there is no room.


class SessionResult(NamedTuple):
    """How a visit ended."""

    reason: str = ""  # Why, unless the player chose to leave.
    resume_note: str = ""  # What there is to come back to.
    error: str = ""  # For the log alone.


def duration_text(seconds: float) -> str:
    number, unit = (seconds, "second") if seconds < 60 else (seconds / 60, "minute")
    return f"{number:g} {unit}" + ("" if number == 1 else "s")
