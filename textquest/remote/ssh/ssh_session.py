"""The server's side of one player's session: an SSH channel, a pty and a process."""

import asyncio
import logging
import os
import re
import time
from contextlib import suppress
from pathlib import Path

import asyncssh

from textquest.app.words.loop import END_OF_INPUT
from textquest.input.terminfo import DEFAULT_TERM
from textquest.remote.accounts.service import AccountsService
from textquest.remote.files.commands import parse_command
from textquest.remote.messages import (
    GUEST_PREFIX,
    HAS_TERMINAL,
    Arrival,
    Player,
    PlayerConfig,
    SessionResult,
)
from textquest.remote.protocol import Refused
from textquest.remote.server.session import RESTART, log_name
from textquest.remote.ssh.file_transfer import FileTransfer
from textquest.remote.ssh.forked_process import CRASHED, ForkedProcess
from textquest.remote.ssh.pty_relay import PtyRelay
from textquest.remote.ssh.registry import SessionRegistry
from textquest.term import modes
from textquest.ui.shell import NO_TRY_OUT

LINK_LOST = "The link was lost."
NO_GUEST_FILES = "Guests keep no files here. Connect with an SSH key; ssh-keygen makes one."
NO_TERMINAL_FOR_FILES = "A terminal would garble the file. Run this without -t."
NEW_KEY = "Your key is new here, so it has no files yet."
HANG_UP_SECONDS = 5  # A client has this long to hang up.
DRAIN_SECONDS = 1  # The terminal's late replies to a dead process must not reach the user's shell.

CLIENT_VARIABLES = ("LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR")
SAFE_VALUE = re.compile(r"\w[\w.@+-]{0,63}", re.ASCII)  # C libraries put values in paths.

log = logging.getLogger(__name__)


class SshSession(asyncssh.SSHServerSession[bytes]):
    def __init__(self, registry: SessionRegistry, name: str, key: str, address: str) -> None:
        self.started = False
        self._registry, self._name, self._key, self._address = registry, name, key, address
        self._who = log_name(Player(key or GUEST_PREFIX, name), address)
        self._relay: PtyRelay | None = None
        self._transfer: FileTransfer | None = None
        self._process = ForkedProcess(registry.fork_server, key, address)
        self._has_ended = False
        self._early_lines = b""  # A client with no terminal sent these before its process began.
        self._end_of_lines = b""

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._connection = chan.get_connection()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        log.info("%s was refused %.40r", self._who, subsystem)
        return False

    def session_started(self) -> None:
        try:
            if (command := self._channel.get_command()) is not None:
                self._transfer = FileTransfer(self._registry, parse_command(command), self._process)
        except Refused as refusal:
            self._refuse(str(refusal))
        else:
            self.started = True
            self._task = asyncio.create_task(self._run())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._transfer:
            self._transfer.add_input(data)
        elif self._relay:
            self._relay.send_input(data)
        elif not self._has_terminal:
            self._early_lines += data
            self._channel.pause_reading()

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
        if self._transfer:
            self._transfer.end_input()
        elif self._has_terminal:
            self.end("The client closed its input.")
        else:  # Word mode answers the lines that it has been sent, and then saves and exits.
            self._end_of_lines = END_OF_INPUT
            if self._relay:
                self._relay.send_input(END_OF_INPUT)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end(LINK_LOST)
        asyncio.get_running_loop().call_later(HANG_UP_SECONDS, self._connection.abort)

    def end(self, reason: str) -> None:
        """Tell the player's process to save and exit."""
        self._has_ended = True
        (self._transfer or self._process).end(reason)

    @property
    def _has_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    async def _run(self) -> None:
        try:
            await (self._move_files(self._transfer) if self._transfer else self._visit())
        except Refused as refusal:
            self._refuse(str(refusal))
        except OSError as error:
            log.error("%s could not be given a session: %s", self._who, error)
            self._refuse("The server can't start a game just now. Try again later.")

    async def _move_files(self, transfer: FileTransfer) -> None:
        command, has_terminal = self._channel.get_command() or "", self._has_terminal
        if not self._key:
            raise Refused(NO_GUEST_FILES)
        if (verb := parse_command(command).verb) != "list" and has_terminal:
            raise Refused(NO_TERMINAL_FOR_FILES)
        accounts = self._registry.hub.service(AccountsService)
        player, is_new = await accounts.look_up(self._key, self._name, self._address)
        self._who = log_name(player, self._address)
        if is_new:
            self._write_message(NEW_KEY)

        def deliver(output: bytes) -> None:
            log.info("%s ran %r", self._who, command)
            if not (output or is_new) and verb == "list":
                self._write_message("You have no files here.")
            with suppress(BrokenPipeError):
                self._channel.write(output.replace(b"\n", b"\r\n") if has_terminal else output)
            self._channel.exit(0)

        await transfer.run(player, deliver)

    async def _visit(self) -> None:
        registry, began = self._registry, time.monotonic()
        accounts = registry.hub.service(AccountsService)
        player, arrival = await accounts.identify(self._key, self._name, self._address)
        self._who = log_name(player, self._address)
        async with registry.admit(player, self._key, self.end) as folder:
            log.info("%s arrived; %d now playing", self._who, len(registry.active))
            ended = self._process.end_reason
            result = SessionResult() if ended else await self._play(player, arrival, folder)
        reason = result.reason or self._process.end_reason
        log.info("%s left after %.0f s. %s", self._who, time.monotonic() - began, reason)
        if result.error:
            log.error("%s: %s", self._who, result.error)
        if reason == RESTART and not self._has_ended:
            self._process = ForkedProcess(registry.fork_server, self._key, self._address)
            await self._visit()
        else:
            self._close(f"{reason}\n{result.resume_note}".strip(), status=int(bool(reason)))

    async def _play(self, player: Player, arrival: Arrival, folder: Path) -> SessionResult:
        hub = self._registry.hub
        if not (reserved := hub.quota.reserve(folder, 1)):
            log.warning("%s was refused saves: the disk quota has no room for more", self._who)
        variables = self._variables()
        config = PlayerConfig(player, folder, hub.home, variables, hub.limits, reserved, arrival)
        self._relay = relay = PtyRelay(self._channel)
        early, self._early_lines = self._early_lines + self._end_of_lines, b""
        relay.begin_input(early)
        try:
            result = await self._process.run(relay.slave, config, hub.serve)
        finally:
            self._relay = None
            relay.close()
        if result is CRASHED and self._has_terminal:
            with suppress(BrokenPipeError):
                self._channel.write(modes.ABORT_FRAME + modes.POP_KEYBOARD + modes.LEAVE)
            await asyncio.sleep(DRAIN_SECONDS)
        return result

    def _variables(self) -> dict[str, str]:
        sent = self._channel.get_environment_bytes()
        asked = {name: sent.get(name.encode(), b"").decode("latin-1") for name in CLIENT_VARIABLES}
        asked["TERM"] = (self._channel.get_terminal_type() or "") if self._has_terminal else "dumb"
        asked[HAS_TERMINAL] = "1" * self._has_terminal
        kept = {name: value for name, value in asked.items() if SAFE_VALUE.fullmatch(value)}
        # Many clients send no locale, and nearly all of those show UTF-8.
        defaults = {"TERM": DEFAULT_TERM, "LANG": "C.UTF-8", "SSH_CONNECTION": self._address}
        return defaults | kept | {NO_TRY_OUT: os.environ.get(NO_TRY_OUT, "")}

    def _refuse(self, reason: str) -> None:
        log.info("%s was refused: %s", self._who, reason.partition("\n")[0])
        self._close(reason, status=1)

    def _write_message(self, message: str) -> None:
        with suppress(BrokenPipeError):
            if self._has_terminal:
                self._channel.write(f"{message}\n".replace("\n", "\r\n").encode())
            else:
                self._channel.write_stderr(f"{message}\n".encode())

    def _close(self, message: str, status: int) -> None:
        if message:
            self._write_message(message)
        self._channel.exit(status)
        asyncio.get_running_loop().call_later(HANG_UP_SECONDS, self._connection.abort)
