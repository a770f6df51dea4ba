"""Sending one player's frames to spectators.

Each player who allows it has a socket in the broadcasts folder, beside a `.card` file with their
name and key. A spectator sends a name, and then asks for one frame at a time and gets the latest,
so a slow spectator skips frames and delays nobody.
"""

import json
import os
import socket
from contextlib import suppress
from pathlib import Path
from threading import Condition, Thread
from typing import NamedTuple

from textquest.canvas.canvas import Canvas, Viewport
from textquest.canvas.cell import TAIL, Cell, glyph, style, text_of, unpack_style

MAX_SPECTATORS = 8  # Each player may have this many, since the player's process serves them.
FRAME_REQUEST = b"?"


class ListedPlayer(NamedTuple):
    name: str
    key: str
    socket: Path


class Spectator(NamedTuple):
    name: str
    key: str  # The key is empty for a guest.


class PublicFrame(NamedTuple):
    canvas: Canvas  # The canvas has no cells if nothing may be shown.
    in_menu: bool = False  # It is true while the player is on a private screen.


NO_FRAME = PublicFrame(Canvas(0, 0))


class Broadcast:
    def __init__(self, broadcasts: Path, name: str, key: str) -> None:
        self._listing = ListedPlayer(name, key, broadcasts / str(os.getpid()))
        self._listener: socket.socket | None = None
        # A connection maps to None until its spectator has sent a name.
        self._connections: dict[socket.socket, Spectator | None] = {}
        self._latest: PublicFrame | None = None
        self._shown_to: list[Spectator] = []
        self._changed = Condition()
        self._wakeup: tuple[socket.socket, socket.socket] | None = None

    @property
    def on(self) -> bool:
        return self._listener is not None

    @property
    def spectators(self) -> list[Spectator]:
        with self._changed:
            return list(filter(None, self._connections.values()))

    def other_players(self) -> list[ListedPlayer]:
        """Return the other players who allow watching, in order of name."""
        players = []
        for path in self._listing.socket.parent.glob("*.card"):
            with suppress(OSError, ValueError):  # The file is being written or removed.
                if int(path.stem) != os.getpid():
                    os.kill(int(path.stem), 0)  # A process that was killed leaves its file behind.
                    name, key = json.loads(path.read_bytes())
                    players.append(ListedPlayer(name, key, path.with_suffix("")))
        return sorted(players, key=lambda player: (player.name.casefold(), player))

    def descriptors(self) -> list[int]:
        """Return descriptors that are readable from a change of spectators to `clear_wakeup`."""
        return [self._wakeup[0].fileno()] if self._wakeup else []

    def clear_wakeup(self) -> None:
        if self._wakeup:
            with suppress(BlockingIOError):
                self._wakeup[0].recv(4096, socket.MSG_DONTWAIT)

    def show(self, frame: PublicFrame | None, spectators: list[Spectator]) -> None:
        """Offer a frame to `spectators`, who must be the ones that the player has been told of."""
        with self._changed:
            self._latest, self._shown_to = frame, spectators
            self._changed.notify_all()

    def start(self) -> None:
        name, key, path = self._listing
        path.unlink(missing_ok=True)
        listener = socket.socket(socket.AF_UNIX)
        listener.bind(str(path))
        listener.listen()
        path.with_suffix(".card").write_text(json.dumps([name, key]))
        self._listener, self._wakeup = listener, self._wakeup or socket.socketpair()
        Thread(target=self._accept, args=(listener,), daemon=True).start()

    def stop(self) -> None:
        with self._changed:
            listener, self._listener = self._listener, None
            for each in filter(None, (listener, *self._connections)):
                with suppress(OSError):
                    each.shutdown(socket.SHUT_RDWR)
            self._connections.clear()
        for path in (self._listing.socket.with_suffix(".card"), self._listing.socket):
            path.unlink(missing_ok=True)

    def _accept(self, listener: socket.socket) -> None:
        with listener, suppress(OSError):
            while True:
                connection, _ = listener.accept()
                with self._changed:
                    if listener is self._listener and len(self._connections) < MAX_SPECTATORS:
                        self._connections[connection] = None
                        Thread(target=self._serve, args=(connection,), daemon=True).start()
                    else:
                        connection.close()

    def _serve(self, connection: socket.socket) -> None:
        sent = NO_FRAME
        known: set[Cell] = set()
        with connection, connection.makefile("rb") as requests, suppress(OSError, ValueError):
            spectator = Spectator(*json.loads(requests.readline()))
            self._set_spectator(connection, spectator)

            def latest() -> PublicFrame:
                return (spectator in self._shown_to and self._latest) or NO_FRAME

            while requests.read(1):
                with self._changed:
                    # After a second, even an unchanged frame is sent, to detect a dead socket.
                    if latest() is sent:
                        self._changed.wait(timeout=1)
                    frame = latest()
                connection.sendall(_encode_changes(sent.canvas, frame, known))
                sent = frame
        self._set_spectator(connection, None)

    def _set_spectator(self, connection: socket.socket, spectator: Spectator | None) -> None:
        """Record a connection's spectator, or None when it closes, and wake the player's loop."""
        with self._changed:
            if spectator and connection in self._connections:
                self._connections[connection] = spectator
            else:
                self._connections.pop(connection, None)
        if self._wakeup:
            with suppress(OSError):
                self._wakeup[1].send(b"!", socket.MSG_DONTWAIT)


def _encode_changes(old: Canvas, frame: PublicFrame, known: set[Cell]) -> bytes:
    """Return a frame's changed rows as a line of JSON, defining each cell not yet in `known`."""
    new = frame.canvas
    before = old.rows if old.height == new.height else [[]] * new.height
    rows = [(y, row) for y, row in enumerate(new.rows) if row != before[y]]
    fresh = set[Cell]().union(*(row for _, row in rows)) - known
    known |= fresh
    cells = [(cell, text_of(cell), *unpack_style(cell)) for cell in fresh]
    shape = new.width, new.height, new.viewport, list(new.wide_rows)
    return json.dumps([shape, cells, rows, frame.in_menu]).encode() + b"\n"


class SpectatorFeed:
    """A spectator's connection to a broadcast, which never blocks."""

    def __init__(self, player: ListedPlayer, spectator: Spectator) -> None:
        self.canvas = Canvas(0, 0)
        self.in_menu = self.started = self.ended = False
        self._cells: dict[int, Cell] = {}
        self._unread = bytearray()
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.setblocking(False)
        try:
            self._socket.connect(str(player.socket))
            self._socket.send(json.dumps(spectator).encode() + b"\n" + FRAME_REQUEST)
        except OSError:
            self.ended = True

    def poll(self) -> None:
        try:
            while not self.ended and not self._unread.endswith(b"\n"):
                data = self._socket.recv(1 << 20)
                self._unread += data
                self.ended = not data
            if not self.ended:
                self._socket.send(FRAME_REQUEST)
                self._apply(self._unread)
                self._unread.clear()
        except BlockingIOError:
            pass
        except OSError:
            self.ended = True

    def close(self) -> None:
        self._socket.close()

    def _apply(self, line: bytearray) -> None:
        (width, height, viewport, wide_rows), cells, rows, self.in_menu = json.loads(line)
        self.started = True
        for theirs, text, fg, bg, bold in cells:
            self._cells[theirs] = style(fg, bg, bold) | (glyph(text) if text else TAIL)
        if (width, height) != (self.canvas.width, self.canvas.height):
            self.canvas = Canvas(width, height)
        for y, row in rows:
            self.canvas.rows[y] = list(map(self._cells.__getitem__, row))
        self.canvas.viewport = viewport and Viewport(*viewport)
        self.canvas.wide_rows = set(wide_rows)
