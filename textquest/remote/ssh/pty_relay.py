"""Relaying bytes between a pty and an SSH channel, with flow control in both directions."""

import asyncio
import os
import termios
import tty
from contextlib import suppress

import asyncssh

from textquest.term.tty import READ_SIZE

MAX_SIDE = 0xFFFF  # A pty's size has 16 bits for its rows, and for its columns.


class PtyRelay:
    def __init__(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = channel
        self._loop = asyncio.get_running_loop()
        self._master, self.slave = os.openpty()
        self._typed = bytearray()
        tty.setraw(self.slave)  # Otherwise an early key would be echoed, and Ctrl-Z obeyed.
        os.set_blocking(self._master, False)
        self.resize(*channel.get_terminal_size()[:2])
        self.resume()

    def resize(self, columns: int, rows: int) -> None:
        termios.tcsetwinsize(self._master, (min(rows, MAX_SIDE), min(columns, MAX_SIDE)))

    def begin_input(self, early: bytes) -> None:
        """Send what came before the pty was open, and then read on from the channel."""
        self.send_input(early)
        if not self._typed:
            self._channel.resume_reading()

    def send_input(self, data: bytes) -> None:
        waiting = bool(self._typed)
        self._typed += data
        with suppress(BlockingIOError):
            del self._typed[: os.write(self._master, self._typed)]
        if self._typed and not waiting:
            self._channel.pause_reading()
            self._loop.add_writer(self._master, self.send_input, b"")
        elif waiting and not self._typed:
            self._loop.remove_writer(self._master)
            self._channel.resume_reading()

    def pause(self) -> None:
        self._loop.remove_reader(self._master)

    def resume(self) -> None:
        self._loop.add_reader(self._master, self._forward_output)

    def close(self) -> None:
        while self._forward_output():  # The player must get the last of the output.
            pass
        self._loop.remove_reader(self._master)
        self._loop.remove_writer(self._master)
        os.close(self._master)
        os.close(self.slave)

    def _forward_output(self) -> bool:
        try:
            data = os.read(self._master, READ_SIZE)
        except OSError:
            return False
        with suppress(BrokenPipeError):  # The player has gone, and the game is being saved.
            self._channel.write(data)
        return bool(data)
