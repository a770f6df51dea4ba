"""The loop over standard input and output. A signal or the end of input saves and exits."""

import os
import select
import signal
from collections.abc import Iterator
from contextlib import suppress

from textquest.app.words.session import WordSession
from textquest.core.limits import PASTE_BYTES
from textquest.term.signals import QUIT_SIGNALS, SignalPipe
from textquest.term.tty import INPUT, OUTPUT, READ_SIZE

PROMPT = "> "
GOODBYE = "Goodbye."


class WordLoop:
    def __init__(self, session: WordSession, encoding: str = "utf-8") -> None:
        self.session = session
        self._encoding = encoding
        self._gone = False  # Nobody reads the output any more.

    def run(self) -> None:
        signals = SignalPipe()
        try:
            self.answer(self.session.news())
            lines = self._lines(signals)
            while not self.session.is_over and (line := next(lines, None)) is not None:
                self.answer(self.session.send(line))
            if not self.session.is_over:
                self.session.shell.quit()
                self.answer("\n" + self.session.news())
            self.session.shell.writer.finish()
        finally:
            signals.close(hung_up=True)

    def answer(self, text: str) -> None:
        end = f"{GOODBYE}\n" if self.session.is_over else PROMPT
        data = (text + "\n" * bool(text.strip()) + end).encode(self._encoding, errors="replace")
        try:
            while data:
                data = data[os.write(OUTPUT, data) :]
        except OSError:
            self._gone = True

    def wait(self, signals: SignalPipe) -> bool:
        """Sleep until something happens, and return whether there is input to read."""
        return INPUT in select.select([INPUT, signals.fileno()], [], [])[0]

    def _lines(self, signals: SignalPipe) -> Iterator[str]:
        pending, is_open = b"", True
        while not self._gone and not self.session.is_over and (is_open or pending):
            caught = signals.take()
            if caught & QUIT_SIGNALS:
                return
            if signal.SIGTSTP in caught:
                signals.stop(whole_job=False)
            if b"\n" in pending or not is_open:
                line, _, pending = pending.partition(b"\n")
                yield line[:PASTE_BYTES].decode(self._encoding, errors="replace").lstrip("\ufeff")
            elif self.wait(signals):
                data = b""
                with suppress(OSError):
                    data = os.read(INPUT, READ_SIZE)
                pending, is_open = pending[:PASTE_BYTES] + data, bool(data)
