"""A small process of ours that tends a device.

Loading SDL, a sound server that hangs and synthesis would each stall a frame, and ALSA writes its
complaints on standard error. In a process of their own, none of them can reach the game.
"""

import os
import sys
from contextlib import suppress

PAD_READER = "textquest.term.gamepad_process"
SSH_VARIABLES = ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")
NO_DEVICES = "TEXTQUEST_NO_DEVICES"


def over_ssh() -> bool:
    return any(map(os.environ.get, SSH_VARIABLES))


def devices_disabled() -> bool:
    return os.environ.get(NO_DEVICES, "").lower() not in ("", "0", "false", "no", "off")


class DeviceProcess:
    """Lines go each way, and neither way ever blocks. It ends when its input does."""

    def __init__(self, module: str, *arguments: str) -> None:
        import subprocess

        self.ended = False
        self._unfinished = b""
        # -P keeps the current folder off the import path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._process.stdin and self._process.stdout
        self._to, self._from = self._process.stdin.fileno(), self._process.stdout.fileno()
        os.set_blocking(self._to, False)
        os.set_blocking(self._from, False)

    def fileno(self) -> int:
        return self._from

    def send_line(self, line: str) -> None:
        """A short line goes whole or, if the process isn't listening, not at all."""
        with suppress(OSError):
            os.write(self._to, f"{line}\n".encode())

    def read_lines(self) -> list[str]:
        """The lines that have come since the last time."""
        try:
            data = os.read(self._from, 65_536)
        except BlockingIOError:
            return []
        self.ended = not data
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        return [line.decode(errors="replace") for line in lines]

    def close(self) -> None:
        with self._process:
            self._process.kill()


def send_to_game(line: str) -> None:
    """For the other end: send a line to the game."""
    os.write(sys.stdout.fileno(), f"{line}\n".encode())
