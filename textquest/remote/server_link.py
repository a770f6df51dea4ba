"""How a player's process talks to the server: a line of JSON for each request and each answer."""

import json
import os
import socket
import threading
from pathlib import Path
from typing import Any

from textquest.core.errors import TextquestError
from textquest.remote.messages import PlayerConfig, ServerLimits, SessionResult
from textquest.store.scores import Leaderboard, Score


class ServerLink:
    """A player's process's connection to the server's `PlayerRequests`. Any thread may use it."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._answers = connection.makefile("rb")
        self._lock = threading.Lock()

    def introduce(self) -> PlayerConfig:
        """Tell the server this process's id, and return the configuration that the server sent."""
        self._connection.sendall(b"%d\n" % os.getpid())
        name, key, *folders, variables, limits, reserved = json.loads(self._answers.readline())
        own, home, broadcasts = map(Path, folders)
        limits = ServerLimits(*limits)
        return PlayerConfig(name, key, own, home, broadcasts, variables, limits, reserved)

    def log(self, text: str) -> None:
        self._ask("log", text)

    def reserve_disk(self, size: int, essential: bool) -> int:
        """Ask for room for `size` bytes in all, and return how many bytes the player now has."""
        return int(self._ask("disk", size, essential) or 0)

    def job_delay(self, used: float) -> float:
        """Report a background job's CPU seconds, and return how many seconds it must wait."""
        return float(self._ask("cpu", used) or 0)

    def use_leaderboard(self, *request: object) -> Any:
        result, error = self._ask(*request) or (None, "the server has stopped")
        if error:
            raise TextquestError(error)
        return result

    def finish(self, result: SessionResult) -> None:
        self._ask("result", *result)

    def _ask(self, *request: object) -> Any:
        """Send a request, and return the server's answer, or None if the server has died."""
        with self._lock:
            try:
                self._connection.sendall(json.dumps(request).encode() + b"\n")
                return json.loads(self._answers.readline() or "null")
            except OSError:
                return None


class RemoteLeaderboard(Leaderboard):
    """A leaderboard that forwards each call to the server, which alone opens the file."""

    def __init__(self, server: ServerLink) -> None:
        self._server = server

    def add(self, score: Score) -> str:
        return str(self._server.use_leaderboard("add score", score))

    def scores(self) -> list[Score]:
        return [Score(*row) for row in self._server.use_leaderboard("scores")]
