"""The warm process that players are forked from, so that they start at once and share memory.

It is a program of its own, and so has never held the host's key or anyone's connection.
"""

import gc
import os
import pkgutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from importlib import import_module

import textquest
from textquest.remote.messages import Ticket

NOT_FOR_PLAYERS = ("__main__", "audio", "bots", "cli", "pad", "remote")
INHERITED = ("PYTHON", "LD_LIBRARY_PATH", "HOME")  # What Python itself may need, to start.
BUSY_WAIT = 0.05  # Seconds.


class Nursery:
    """The server's end of it."""

    def __init__(self) -> None:
        self._start()

    async def fork(self, terminal: int, ticket: Ticket) -> socket.socket:
        """Start a player on `terminal`, and return a line to the new process."""
        import asyncio  # The forked players have no use for it.

        ours, theirs = socket.socketpair()
        with theirs:
            ours.sendall(ticket.dump())
            while not self._order(terminal, theirs.fileno()):
                await asyncio.sleep(BUSY_WAIT)
        return ours

    def close(self) -> None:
        self._orders.close()
        self._process.kill()
        self._process.wait()

    def _order(self, *descriptors: int) -> bool:
        """Ask for a fork. Return False if the queue is full, as when everyone arrives at once."""
        if self._process.poll() is not None:
            self.close()
            self._start()
        try:
            socket.send_fds(self._orders, [b"+"], descriptors)
        except BlockingIOError:
            return False
        return True

    def _start(self) -> None:
        self._orders, theirs = socket.socketpair()
        self._orders.setblocking(False)
        needed = {name: value for name, value in os.environ.items() if name.startswith(INHERITED)}
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-X", "utf8", "-m", __name__],
                stdin=theirs.fileno(),
                env=needed | {"LC_ALL": "C"},  # The host's locale says nothing of a player's.
                start_new_session=True,
            )


def main() -> None:
    from textquest.remote.player_process import attend

    _warm_up()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Each tells the server itself how it ended.
    orders = socket.socket(fileno=os.dup(0))
    while descriptors := socket.recv_fds(orders, 1, 2)[1]:
        with suppress(OSError):  # The server sees the line close, and tells the player.
            if os.fork() == 0:
                try:
                    orders.close()
                    attend(*descriptors)
                finally:
                    os._exit(0)
        for descriptor in descriptors:
            os.close(descriptor)


def _warm_up() -> None:
    gc.disable()  # It would leave holes among the shared pages, for each player to write in.
    import_module("blessed")
    import_module("bs4.dammit")
    import_module("concurrent.futures.thread")
    for package in pkgutil.iter_modules(textquest.__path__):
        if package.name not in NOT_FOR_PLAYERS:
            _import_all(f"textquest.{package.name}")
    gc.freeze()
    gc.enable()


def _import_all(name: str) -> None:
    with suppress(ImportError):  # It needs an extra that isn't installed.
        for part in pkgutil.iter_modules(getattr(import_module(name), "__path__", [])):
            _import_all(f"{name}.{part.name}")


if __name__ == "__main__":
    main()
