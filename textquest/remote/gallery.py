"""Carrying one player's frames to those who watch.

Each player who allows it has a socket in the gallery folder, and a card beside it. A watcher asks
for one frame at a time and gets the latest, so a slow one falls behind nobody, and holds nobody up.
"""

import json
import os
import socket
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from textquest.canvas.canvas import Canvas, Viewport
from textquest.canvas.cell import TAIL, Cell, glyph, paint_of, style, text_of

MOST_WATCHERS = 8  # Of one player, whose process does the work.
NEXT = b"?"


class Card(NamedTuple):
    name: str
    key: str
    socket: Path


def on_show(gallery: Path) -> list[Card]:
    """Everyone else who may be watched."""
    cards = []
    for path in gallery.glob("*.card"):
        with suppress(OSError, ValueError):  # It is coming or going.
            if int(path.stem) != os.getpid():
                os.kill(int(path.stem), 0)  # One that was killed leaves its card behind.
                name, key = json.loads(path.read_bytes())
                cards.append(Card(name, key, path.with_suffix("")))
    return sorted(cards, key=lambda card: (card.name.casefold(), card))


class Broadcast:
    def __init__(self, gallery: Path, name: str, key: str) -> None:
        self._card = Card(name, key, gallery / str(os.getpid()))
        self._listener: socket.socket | None = None
        self._watchers: set[socket.socket] = set()
        self._latest: Canvas | None = None
        self._news = threading.Condition()

    @property
    def on(self) -> bool:
        return self._listener is not None

    @property
    def audience(self) -> int:
        return len(self._watchers)

    def show(self, canvas: Canvas) -> None:
        with self._news:
            self._latest = canvas
            self._news.notify_all()

    def start(self) -> None:
        name, key, path = self._card
        path.unlink(missing_ok=True)
        listener = socket.socket(socket.AF_UNIX)
        listener.bind(str(path))
        listener.listen()
        path.with_suffix(".card").write_text(json.dumps([name, key]))
        self._listener = listener
        threading.Thread(target=self._admit, args=(listener,), daemon=True).start()

    def stop(self) -> None:
        with self._news:
            listener, self._listener = self._listener, None
            for each in filter(None, (listener, *self._watchers)):
                with suppress(OSError):
                    each.shutdown(socket.SHUT_RDWR)
        for path in (self._card.socket.with_suffix(".card"), self._card.socket):
            path.unlink(missing_ok=True)

    def _admit(self, listener: socket.socket) -> None:
        with listener, suppress(OSError):
            while True:
                watcher, _ = listener.accept()
                with self._news:
                    if listener is self._listener and self.audience < MOST_WATCHERS:
                        self._watchers.add(watcher)
                        threading.Thread(target=self._serve, args=(watcher,), daemon=True).start()
                    else:
                        watcher.close()

    def _serve(self, watcher: socket.socket) -> None:
        sent: Canvas | None = None
        known: set[Cell] = set()
        with suppress(OSError):
            while watcher.recv(1):
                with self._news:
                    # After a second even a still picture is sent, to find out if anyone is there.
                    if self._latest is sent:
                        self._news.wait(timeout=1)
                    canvas = self._latest or Canvas(0, 0)
                watcher.sendall(_changes(sent, canvas, known))
                sent = canvas
        with self._news, watcher:
            self._watchers.discard(watcher)


def _changes(old: Canvas | None, new: Canvas, known: set[Cell]) -> bytes:
    """A line of JSON. A cell's number means nothing to another process until it is explained."""
    before = old.rows if old and old.height == new.height else [[]] * new.height
    rows = [(y, row) for y, row in enumerate(new.rows) if row != before[y]]
    fresh = set[Cell]().union(*(row for _, row in rows)) - known
    known |= fresh
    cells = [(cell, text_of(cell), *paint_of(cell)) for cell in fresh]
    shape = new.width, new.height, new.viewport, list(new.wide_rows)
    return json.dumps([shape, cells, rows]).encode() + b"\n"


class Feed:
    """The watcher's end. It never waits."""

    def __init__(self, card: Card) -> None:
        self.canvas = Canvas(0, 0)
        self.ended = False
        self._cells: dict[int, Cell] = {}
        self._unread = bytearray()
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.setblocking(False)
        try:
            self._socket.connect(str(card.socket))
            self._socket.send(NEXT)
        except OSError:
            self.ended = True

    def poll(self) -> None:
        try:
            while not self.ended and not self._unread.endswith(b"\n"):
                data = self._socket.recv(1 << 20)
                self._unread += data
                self.ended = not data
            if not self.ended:
                self._socket.send(NEXT)
                self._apply(self._unread)
                self._unread.clear()
        except BlockingIOError:
            pass
        except OSError:
            self.ended = True

    def close(self) -> None:
        self._socket.close()

    def _apply(self, line: bytearray) -> None:
        (width, height, viewport, wide_rows), cells, rows = json.loads(line)
        for theirs, text, ink, paper, bold in cells:
            self._cells[theirs] = style(ink, paper, bold) | (glyph(text) if text else TAIL)
        if (width, height) != (self.canvas.width, self.canvas.height):
            self.canvas = Canvas(width, height)
        for y, row in rows:
            self.canvas.rows[y] = list(map(self._cells.__getitem__, row))
        self.canvas.viewport = viewport and Viewport(*viewport)
        self.canvas.wide_rows = set(wide_rows)
