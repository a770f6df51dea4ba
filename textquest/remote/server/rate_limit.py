"""A limit on how often each player may do something."""

import time

from textquest.core.text import counted
from textquest.remote.messages import duration_text
from textquest.remote.protocol import Refused


class RateLimit:
    def __init__(self, count: int, noun: str, seconds: float) -> None:
        self._count, self._seconds = count, seconds
        self._refusal = f"Not so fast: the limit is {counted(count, noun)} in "
        self._refusal += f"{duration_text(seconds)}."
        self._recent: list[tuple[float, str]] = []  # Each is a time, and a player's id.

    def allows(self, player: str) -> bool:
        """Count one more use by `player` and return True, unless they are at the limit."""
        now = time.monotonic()
        self._recent = [use for use in self._recent if use[0] > now - self._seconds]
        allowed = sum(user == player for _, user in self._recent) < self._count
        if allowed:
            self._recent.append((now, player))
        return allowed

    def check(self, player: str) -> None:
        if not self.allows(player):
            raise Refused(self._refusal)
