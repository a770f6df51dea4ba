"""The preloaded process that players' processes are forked from, to start fast and share memory.

The fork server is a separate program, so it has never held the host's key or anyone's connection.
"""

import gc
import os
import pkgutil
import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from importlib import import_module

import textquest
from textquest.remote.messages import PlayerConfig
from textquest.remote.protocol import PUSH, encode

NOT_PRELOADED = ("__main__", "audio", "bots", "cli")
# These parts of `remote` run only in the server.
SERVER_ONLY = re.compile(r"textquest\.remote\.(ssh|server|services|\w+\.(service|admin))")
ENV_PREFIXES = ("PYTHON", "LD_LIBRARY_PATH", "HOME")  # Python may need these variables to start.
RETRY_SECONDS = 0.05


class ForkServer:
    """The SSH server's handle on the fork server's process, which is restarted if it dies."""

    def __init__(self) -> None:
        self._start()

    async def fork(self, terminal: int, config: PlayerConfig) -> socket.socket:
        """Start a player's process on the pty `terminal`, and return a socket connected to it."""
        import asyncio  # Importing it here keeps it out of the players' processes.

        ours, theirs = socket.socketpair()
        with theirs:
            ours.sendall(encode(PUSH, "config", config))
            while not self._request_fork(terminal, theirs.fileno()):
                await asyncio.sleep(RETRY_SECONDS)
        return ours

    def close(self) -> None:
        self._requests.close()
        self._process.kill()
        self._process.wait()

    def _request_fork(self, *descriptors: int) -> bool:
        """Ask for a fork. Return False if the queue is full, as when everyone arrives at once."""
        if self._process.poll() is not None:
            self.close()
            self._start()
        try:
            socket.send_fds(self._requests, [b"+"], descriptors)
        except BlockingIOError:
            return False
        return True

    def _start(self) -> None:
        self._requests, theirs = socket.socketpair()
        self._requests.setblocking(False)
        needed = {name: text for name, text in os.environ.items() if name.startswith(ENV_PREFIXES)}
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-X", "utf8", "-m", __name__],
                stdin=theirs.fileno(),
                env=needed | {"LC_ALL": "C"},  # The host's locale says nothing of a player's.
                start_new_session=True,
            )


def main() -> None:
    from textquest.remote.process.player_process import run_player

    _preload_modules()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Each child reports its own exit to the server.
    requests = socket.socket(fileno=os.dup(0))
    while descriptors := socket.recv_fds(requests, 1, 2)[1]:
        with suppress(OSError):  # If the fork fails, the server sees the socket close.
            if os.fork() == 0:
                try:
                    requests.close()
                    run_player(*descriptors)
                finally:
                    os._exit(0)
        for descriptor in descriptors:
            os.close(descriptor)


def _preload_modules() -> None:
    gc.disable()  # Collecting would leave holes in the shared pages, which each child would copy.
    for name in ("blessed", "charset_normalizer", "concurrent.futures.thread"):
        import_module(name)
    for package in pkgutil.iter_modules(textquest.__path__):
        if package.name not in NOT_PRELOADED:
            _import_all(f"textquest.{package.name}")
    gc.freeze()
    gc.enable()


def _import_all(name: str) -> None:
    with suppress(ImportError):  # The module needs an extra that isn't installed.
        for part in pkgutil.iter_modules(getattr(import_module(name), "__path__", [])):
            if not SERVER_ONLY.fullmatch(inner := f"{name}.{part.name}"):
                _import_all(inner)


if __name__ == "__main__":
    main()
