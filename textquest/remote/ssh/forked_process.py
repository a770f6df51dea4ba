"""The server's handle on a process that it has forked for a player."""

import asyncio
import os
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textquest.remote.messages import PlayerConfig, SessionResult
from textquest.remote.process.forkserver import ForkServer
from textquest.remote.protocol import MAX_MESSAGE_BYTES
from textquest.remote.server.session import Session

CRASHED = SessionResult("Textquest stopped unexpectedly. Sorry.", error="its process died")
SAVE_SECONDS = 20  # A process has this long to save before it is killed.

Serve = Callable[[Session, asyncio.StreamReader], Awaitable[None]]


class ForkedProcess:
    def __init__(self, fork_server: ForkServer, key: str, address: str) -> None:
        self.end_reason = ""
        self._fork_server, self._key, self._address = fork_server, key, address
        self._pid: int | None = None

    async def run(self, descriptor: int, config: PlayerConfig, serve: Serve) -> SessionResult:
        """Start the process on a pty or a socket, and return its result once it has exited."""
        with await self._fork_server.fork(descriptor, config) as link:
            reader, writer = await asyncio.open_connection(sock=link, limit=MAX_MESSAGE_BYTES)
            ours = writer, self.end, self._address, self._key
            session = Session(config.player, config.folder, *ours)
            try:
                with suppress(ValueError, ConnectionError):
                    self._pid = int(await reader.readline())
                    if self.end_reason:
                        self._terminate()
                    await serve(session, reader)
            finally:
                self._pid = None
                writer.close()
                with suppress(ConnectionError):
                    await writer.wait_closed()
        return session.result or CRASHED

    def end(self, reason: str) -> None:
        """Tell the process to save and exit."""
        if not self.end_reason:
            self.end_reason = reason
            self._terminate()

    def _terminate(self) -> None:
        self._signal(signal.SIGTERM)
        asyncio.get_running_loop().call_later(SAVE_SECONDS, self._signal, signal.SIGKILL)

    def _signal(self, number: signal.Signals) -> None:
        if self._pid:
            with suppress(ProcessLookupError):
                os.kill(self._pid, number)
