"""The server's answers to what a player's process asks through its `ServerLink`."""

import asyncio
import logging
import os
from collections.abc import Callable
from typing import Any

from textquest.core.errors import TextquestError
from textquest.core.text import printable
from textquest.remote.messages import Outcome, Ticket
from textquest.remote.sessions import Hall
from textquest.store.scores import Leaderboard, Score

log = logging.getLogger(__name__)


class PlayerRequests:
    def __init__(self, hall: Hall, ticket: Ticket, who: str) -> None:
        """`who` names the player in the log."""
        self.outcome: Outcome | None = None  # The process sends it as it ends.
        self._hall, self._folder, self._who = hall, ticket.folder, who
        guest_id = "" if ticket.key else os.urandom(8).hex()
        self._leaderboard = Leaderboard(hall.home, ticket.name, ticket.key, guest_id, self._log)

    async def answer(self, request: list[Any]) -> object:
        match request:
            case ["log", text]:
                self._log(text)
            case ["disk", size, essential]:
                return self._hall.quota.reserve(self._folder, size, essential)
            case ["cpu", used]:
                return self._hall.bot_allowance.delay(used)
            case ["add score", fields]:
                return await self._use_leaderboard(lambda: self._leaderboard.add(Score(*fields)))
            case ["scores"]:
                return await self._use_leaderboard(self._leaderboard.scores)
            case ["outcome", *fields]:
                self.outcome = Outcome(*fields)
        return None

    async def _use_leaderboard(self, call: Callable[[], object]) -> tuple[object, str]:
        """Return the result of `call` and an empty string, or None and what went wrong."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._hall.leaderboard_thread, call), ""
        except TextquestError as fault:
            return None, str(fault)

    def _log(self, text: str) -> None:
        log.warning("%s: %s", self._who, printable(text))
