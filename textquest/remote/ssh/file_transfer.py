"""The server's side of `list`, `get` and `put`, which a confined process carries out."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress

from textquest.remote.files.commands import FileCommand, largest_upload
from textquest.remote.messages import Player, PlayerConfig, duration_text
from textquest.remote.protocol import Refused
from textquest.remote.ssh.forked_process import ForkedProcess
from textquest.remote.ssh.registry import SessionRegistry

MOST_SECONDS = 300

log = logging.getLogger(__name__)


class FileTransfer:
    """One command. An upload is held until it is whole, so a dropped link stores nothing."""

    def __init__(
        self, registry: SessionRegistry, command: FileCommand, process: ForkedProcess
    ) -> None:
        self._registry, self._command, self._process = registry, command, process
        self._upload = bytearray()
        self._received, self._ended = asyncio.Event(), asyncio.Event()
        if command.verb != "put":
            self._received.set()

    def add_input(self, data: bytes) -> None:
        if not self._received.is_set():
            self._upload += data
            if len(self._upload) > (limit := largest_upload(self._registry.limits)):
                self.end(f"That file is too large: the limit is {limit / 1e6:g} megabytes.")

    def end_input(self) -> None:
        self._received.set()

    def end(self, reason: str) -> None:
        self._process.end(reason)
        self._ended.set()
        self._received.set()

    async def run(self, player: Player, deliver: Callable[[bytes], None]) -> None:
        """Carry the command out, and pass its output to `deliver`. Raise `Refused` if it fails."""
        too_slow = f"That took longer than this server's limit of {duration_text(MOST_SECONDS)}."
        timer = asyncio.get_running_loop().call_later(MOST_SECONDS, self.end, too_slow)
        try:
            async with self._registry.admit_transfer(player, self.end) as folder:
                await self._received.wait()
                if self._process.end_reason:
                    raise Refused(self._process.end_reason)
                hub = self._registry.hub
                reserved = hub.quota.reserve(folder, 1)
                config = PlayerConfig(player, folder, hub.home, {}, hub.limits, reserved)
                output = await self._run_process(config._replace(command=tuple(self._command)))
                deliver(output)
                await self._ended.wait()  # The output is in memory until the channel closes.
        finally:
            timer.cancel()
            self._received.set()
            self._upload = bytearray()

    async def _run_process(self, config: PlayerConfig) -> bytes:
        ours, theirs = socket.socketpair()
        output = asyncio.create_task(self._exchange(ours))
        try:
            with theirs:
                serve = self._registry.hub.serve_transfer
                result = await self._process.run(theirs.fileno(), config, serve)
        finally:
            data = await output
        if result.error:
            log.error("%r: %s", config.player.name, result.error)
        if reason := self._process.end_reason or result.reason:
            raise Refused(reason)
        return data

    async def _exchange(self, connection: socket.socket) -> bytes:
        reader, writer = await asyncio.open_connection(sock=connection)
        try:
            with suppress(OSError):
                writer.write(self._upload)
                writer.write_eof()
                return await reader.read()
            return b""
        finally:
            writer.close()
