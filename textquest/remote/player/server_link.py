"""A player's process's connection to the server."""

import json
import os
import socket
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

from textquest.remote.messages import PlayerConfig, SessionResult
from textquest.remote.protocol import (
    ANSWER,
    ASK,
    MAX_MESSAGE_BYTES,
    PUSH,
    REFUSAL,
    TELL,
    Refused,
    checked,
    encode,
)

STOPPED = "The server has stopped."
TOO_LARGE = f"That is too large to send: the limit is {MAX_MESSAGE_BYTES / 1e6:g} megabytes."

Value = TypeVar("Value")


class ServerLink:
    """A connection to the server's `Hub`, which any thread may use.

    One thread of its own reads and another writes, so that only `ask` ever waits for the server.
    """

    def __init__(self, connection: socket.socket) -> None:
        """Tell the server this process's id, and read the configuration that it sent."""
        self._connection, self._lines = connection, connection.makefile("rb")
        connection.sendall(b"%d\n" % os.getpid())
        self.config = checked(json.loads(self._lines.readline())[2], PlayerConfig)
        self._outgoing = SimpleQueue[bytes]()
        self._answers = SimpleQueue[tuple[str, Any]]()
        self._pushed = deque[tuple[str, Any]]()
        self._asking = Lock()
        self._pushing = Lock()  # With this, `_wakeup` has a byte just while `_pushed` has messages.
        self._stopped = False
        self._wakeup, self._waker = socket.socketpair()
        self._threads = [Thread(target=work, daemon=True) for work in (self._read, self._write)]
        for thread in self._threads:
            thread.start()

    def ask(self, kind: type[Value], name: str, *values: object) -> Value:
        """Send a request, and return its answer as a `kind`. Raise `Refused` if it is refused."""
        with self._asking:
            self._send(ASK, name, values)
            outcome, answer = (REFUSAL, STOPPED) if self._stopped else self._answers.get()
        if outcome != ANSWER:
            raise Refused(answer)
        return checked(answer, kind)

    def do(self, name: str, *values: object) -> None:
        """Send a request whose answer has no value, and wait for it. This may raise `Refused`."""
        self.ask(Any, name, *values)

    def tell(self, name: str, *values: object) -> None:
        """Send a message without waiting. If it is refused, the player gets a brief message."""
        self._send(TELL, name, values)

    def fileno(self) -> int:
        """Return a descriptor that is readable while the server's messages wait to be taken."""
        return self._wakeup.fileno()

    def take_pushed(self) -> Iterator[tuple[str, Any]]:
        """Yield the name and values of each message that the server has pushed."""
        for _ in range(len(self._pushed)):
            with self._pushing:
                if not self._pushed:  # A handler of an earlier message has taken the rest.
                    return
                message = self._pushed.popleft()
                if not self._pushed:
                    self._wakeup.recv(1)
            yield message

    def log(self, text: str) -> None:
        self.tell("log", text)

    def reserve_disk(self, size: int, essential: bool) -> int:
        """Ask for room for `size` bytes in all, and return how many bytes the player now has."""
        try:
            return self.ask(int, "disk", size, essential)
        except Refused:  # The server has died, which must not cost the player a game in progress.
            return size if essential else 0

    def job_delay(self, used: float) -> float:
        """Report a background job's CPU seconds, and return how many seconds it must wait."""
        try:
            return self.ask(float, "cpu", used)
        except Refused:
            return 0

    def finish(self, result: SessionResult) -> None:
        with suppress(Refused):
            self.do("result", result)

    def close(self) -> None:
        self._outgoing.put(b"")
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)
        for thread in self._threads:
            thread.join()
        for each in (self._lines, self._connection, self._wakeup, self._waker):
            each.close()

    def _send(self, kind: str, name: str, values: tuple[object, ...]) -> None:
        if len(line := encode(kind, name, values)) > MAX_MESSAGE_BYTES:
            raise Refused(TOO_LARGE)
        self._outgoing.put(line)

    def _write(self) -> None:
        with suppress(OSError):
            while line := self._outgoing.get():
                self._connection.sendall(line)

    def _read(self) -> None:
        with suppress(OSError, ValueError):  # The server may die in the middle of a line.
            for line in self._lines:
                kind, name, values = json.loads(line)
                if kind == PUSH:
                    with self._pushing:
                        if not self._pushed:
                            self._waker.send(b"!")
                        self._pushed.append((name, values))
                else:
                    self._answers.put((kind, values[0]))
        self._stopped = True
        self._answers.put((REFUSAL, STOPPED))
