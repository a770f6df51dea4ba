"""The server's answers to what a player's process asks through its `ServerLink`."""

import asyncio
import logging
import os
from collections.abc import Callable
from typing import Any

from textquest.core.errors import TextquestError
from textquest.core.text import printable
from textquest.remote.messages import PlayerConfig, SessionResult
from textquest.remote.sessions import SessionRegistry
from textquest.store.scores import Leaderboard, Score

log = logging.getLogger(__name__)


class PlayerRequests:
    def __init__(self, registry: SessionRegistry, config: PlayerConfig, log_name: str) -> None:
        self.result: SessionResult | None = None  # The process sends this as it ends.
        self._registry, self._folder, self._log_name = registry, config.folder, log_name
        guest_id = "" if config.key else os.urandom(8).hex()
        self._leaderboard = Leaderboard(registry.home, config.name, config.key, guest_id, self._log)

    async def answer(self, request: list[Any]) -> object:
        match request:
            case ["log", text]:
                self._log(text)
            case ["disk", size, essential]:
                return self._registry.quota.reserve(self._folder, size, essential)
            case ["cpu", used]:
                return self._registry.bot_allowance.delay(used)
            case ["add score", fields]:
                return await self._use_leaderboard(lambda: self._leaderboard.add(Score(*fields)))
            case ["scores"]:
                return await self._use_leaderboard(self._leaderboard.scores)
            case ["result", *fields]:
                self.result = SessionResult(*fields)
        return None

    async def _use_leaderboard(self, call: Callable[[], object]) -> tuple[object, str]:
        """Run `call` in a thread. Return its result and an empty string, or None and its error."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._registry.leaderboard_thread, call), ""
        except TextquestError as error:
            return None, str(error)

    def _log(self, text: str) -> None:
        log.warning("%s: %s", self._log_name, printable(text))
