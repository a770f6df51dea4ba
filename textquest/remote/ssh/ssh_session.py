"""The server's side of one player's session: an SSH channel, a pty and a process."""

import asyncio
import logging
import os
import re
import signal
import time
from contextlib import suppress
from pathlib import Path

import asyncssh

from textquest.input.terminfo import DEFAULT_TERM
from textquest.remote.messages import GUEST_PREFIX, Player, PlayerConfig, SessionResult
from textquest.remote.protocol import MAX_MESSAGE_BYTES
from textquest.remote.server.session import Session, log_name
from textquest.remote.ssh.pty_relay import PtyRelay
from textquest.remote.ssh.registry import SessionRefused, SessionRegistry
from textquest.term import modes
from textquest.ui.shell import NO_TRY_OUT

NO_COMMANDS = "This server runs no commands. Connect without one, to play."
NO_TERMINAL = "The games need a terminal. Connect with `ssh -t`, and without a pipe."
LINK_LOST = "The link was lost."
CRASHED = SessionResult("Textquest stopped unexpectedly. Sorry.", error="its process died")
SAVE_SECONDS = 20  # A process has this long to save before it is killed.
HANG_UP_SECONDS = 5  # A client has this long to hang up.
DRAIN_SECONDS = 1  # The terminal's late replies to a dead process must not reach the user's shell.

CLIENT_VARIABLES = ("LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR")
SAFE_VALUE = re.compile(r"\w[\w.@+-]{0,63}", re.ASCII)  # C libraries put values in paths.

log = logging.getLogger(__name__)


class SshSession(asyncssh.SSHServerSession[bytes]):
    def __init__(self, registry: SessionRegistry, name: str, key: str, address: str) -> None:
        self.started = False
        self._registry, self._name, self._key, self._address = registry, name, key, address
        self._player = Player(key or GUEST_PREFIX + os.urandom(8).hex(), name)
        self._who = log_name(self._player, address)
        self._relay: PtyRelay | None = None
        self._process: int | None = None
        self._end_reason = ""

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._connection = chan.get_connection()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accept a command, only so that `session_started` can refuse it with a message."""
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        log.info("%s was refused %.40r", self._who, subsystem)
        return False

    def session_started(self) -> None:
        if self._channel.get_command() is not None:
            self._refuse(NO_COMMANDS)
        elif self._channel.get_terminal_type() is None:
            self._refuse(NO_TERMINAL)
        else:
            self.started = True
            self._task = asyncio.create_task(self._run())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._relay:
            self._relay.send_input(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._relay:
            self._relay.resize(width, height)

    def pause_writing(self) -> None:
        if self._relay:
            self._relay.pause()

    def resume_writing(self) -> None:
        if self._relay:
            self._relay.resume()

    def eof_received(self) -> bool:
        self.end("The client closed its input.")
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end(LINK_LOST)
        asyncio.get_running_loop().call_later(HANG_UP_SECONDS, self._connection.abort)

    def end(self, reason: str) -> None:
        """Tell the player's process to save and exit."""
        if not self._end_reason:
            self._end_reason = reason
            self._end_process()

    async def _run(self) -> None:
        player = self._player.id
        folder = self._registry.home / ("players" if self._key else "guests") / player
        began = time.monotonic()
        try:
            async with self._registry.admit(player, self.end):
                log.info("%s arrived; %d now playing", self._who, len(self._registry.active))
                try:
                    result = SessionResult() if self._end_reason else await self._play(folder)
                finally:
                    quota = self._registry.quota
                    quota.recount(folder) if self._key else quota.remove(folder)
                reason = result.reason or self._end_reason
                log.info("%s left after %.0f s. %s", self._who, time.monotonic() - began, reason)
                if result.error:
                    log.error("%s: %s", self._who, result.error)
                message = f"{reason}\r\n{result.resume_note}".strip()
                self._close(message, status=int(bool(reason)))
        except SessionRefused as refusal:
            self._refuse(str(refusal))
        except OSError as error:
            log.error("%s could not be seated: %s", self._who, error)
            self._refuse("The server can't start a game just now. Try again later.")

    async def _play(self, folder: Path) -> SessionResult:
        registry = self._registry
        folder.mkdir(parents=True, exist_ok=True)
        if not (reserved := registry.quota.reserve(folder, 1)):
            log.warning("%s was refused saves: the disk quota has no room for more", self._who)
        folders, limits = (folder, registry.home, registry.broadcasts), registry.limits
        config = PlayerConfig(self._player, *folders, self._variables(), limits, reserved)
        self._relay = relay = PtyRelay(self._channel)
        try:
            with await registry.fork_server.fork(relay.slave, config) as line:
                reader, writer = await asyncio.open_connection(sock=line, limit=MAX_MESSAGE_BYTES)
                try:
                    result = await self._answer_requests(reader, writer, config)
                finally:
                    writer.close()
                    with suppress(ConnectionError):
                        await writer.wait_closed()
        finally:
            self._relay = self._process = None
            relay.close()
        if result is CRASHED:
            with suppress(BrokenPipeError):
                self._channel.write(modes.ABORT_FRAME + modes.POP_KEYBOARD + modes.LEAVE)
            await asyncio.sleep(DRAIN_SECONDS)
        return result

    async def _answer_requests(
        self, process: asyncio.StreamReader, answers: asyncio.StreamWriter, config: PlayerConfig
    ) -> SessionResult:
        """Answer the requests of the player's process until it exits, and return its result."""
        session = Session(config.player, config.folder, answers, self.end, self._address)
        with suppress(ValueError, ConnectionError):
            self._process = int(await process.readline())
            if self._end_reason:
                self._end_process()
            await self._registry.hub.serve(session, process)
        return session.result or CRASHED

    def _variables(self) -> dict[str, str]:
        sent = self._channel.get_environment_bytes()
        asked = {name: sent.get(name.encode(), b"").decode("latin-1") for name in CLIENT_VARIABLES}
        asked["TERM"] = self._channel.get_terminal_type() or ""
        kept = {name: value for name, value in asked.items() if SAFE_VALUE.fullmatch(value)}
        # Many clients send no locale, and nearly all of those show UTF-8.
        defaults = {"TERM": DEFAULT_TERM, "LANG": "C.UTF-8", "SSH_CONNECTION": self._address}
        return defaults | kept | {NO_TRY_OUT: os.environ.get(NO_TRY_OUT, "")}

    def _end_process(self) -> None:
        self._signal(signal.SIGTERM)
        asyncio.get_running_loop().call_later(SAVE_SECONDS, self._signal, signal.SIGKILL)

    def _signal(self, number: signal.Signals) -> None:
        if self._process:
            with suppress(ProcessLookupError):
                os.kill(self._process, number)

    def _refuse(self, reason: str) -> None:
        log.info("%s was refused: %s", self._who, reason)
        self._close(reason, status=1)

    def _close(self, message: str, status: int) -> None:
        with suppress(BrokenPipeError):
            if self._channel.get_terminal_type() is None:
                self._channel.write_stderr(f"{message}\n".encode())
            elif message:
                self._channel.write(f"{message}\r\n".encode())
        self._channel.exit(status)
        asyncio.get_running_loop().call_later(HANG_UP_SECONDS, self._connection.abort)
