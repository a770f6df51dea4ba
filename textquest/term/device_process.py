"""Running a child process that handles a pad or the sound device.

Loading SDL, a sound server that hangs and synthesis would each stall a frame, and ALSA writes its
warnings to standard error. In a separate process, none of these can disturb the game.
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
    """A child process that exchanges lines without blocking. It exits when its input closes."""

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
        """Send a short line whole or, if the process is not reading, drop it."""
        with suppress(OSError):
            os.write(self._to, f"{line}\n".encode())

    def read_lines(self) -> list[str]:
        """Return the lines that the process has sent since the last call."""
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
    """Send a line to the game from inside a device process."""
    os.write(sys.stdout.fileno(), f"{line}\n".encode())
