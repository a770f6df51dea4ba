"""One player's visit, as the server's features see it."""

import asyncio
from collections.abc import Callable, Iterable
from pathlib import Path

from textquest.remote.messages import IN_THE_LOBBY, Player, Preferences, SessionResult
from textquest.remote.protocol import MAX_MESSAGE_BYTES, PUSH, encode

NOT_READING = "Textquest stopped responding. Sorry."
RESTART = "The session begins again."  # With this reason, the connection stays open.


class Session:
    """A player's visit. A player has one at a time: an earlier one ends before the next begins."""

    def __init__(
        self,
        player: Player,
        folder: Path,
        writer: asyncio.StreamWriter,
        end: Callable[[str], None],
        address: str = "",
        key: str = "",
    ) -> None:
        self.player, self.folder, self.address = player, folder, address
        self.end = end  # This saves the player's game and disconnects them, with a reason.
        self.result: SessionResult | None = None  # The process sends this as it ends.
        self.key = key  # The player is connected with this one of their keys. A guest has none.
        self.preferences = Preferences()
        self.activity, self.in_lobby = IN_THE_LOBBY, True  # The player's process reports these.
        self.doing = ""  # A feature may set this, which the lobby then shows instead.
        self._writer = writer

    def __str__(self) -> str:
        return log_name(self.player, self.address)

    def push(self, name: str, *values: object) -> None:
        """Send a message to the player's process, without waiting."""
        self.write(encode(PUSH, name, values))

    def write(self, line: bytes) -> None:
        if self._writer.transport.get_write_buffer_size() > 2 * MAX_MESSAGE_BYTES:
            self.end(NOT_READING)
        elif not self._writer.is_closing():
            self._writer.write(line)


def push_to(sessions: Iterable[Session], name: str, *values: object) -> None:
    """Send one message to several players."""
    line = encode(PUSH, name, values)
    for session in sessions:
        session.write(line)


def log_name(player: Player, address: str) -> str:
    return f"{player.name!r} ({'guest' if player.guest else player.id[:12]}, {address})"
