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
TOO_LONG = f"That line is longer than the limit of {PASTE_BYTES // 1000} KB."
END_OF_INPUT = b"\x04"  # A raw pty has no other way to say that its input has ended.


class WordLoop:
    def __init__(self, session: WordSession, encoding: str = "utf-8") -> None:
        self.session = session
        self.has_ended = False  # No more lines are to be taken.
        self.was_signalled = False
        self._encoding = encoding

    def run(self) -> None:
        signals = SignalPipe()
        try:
            self.answer(self.session.news())
            for line in self._lines(signals):
                self.take(line, signals)
            if not self.session.is_over:
                self.finish()
            self.session.shell.writer.finish()
        finally:
            signals.close(hung_up=True)

    def take(self, line: str, signals: SignalPipe) -> None:
        self.answer(self.session.send(line))

    def wait(self, signals: SignalPipe) -> bool:
        """Sleep until something happens, and return whether there is input to read."""
        return INPUT in select.select([INPUT, signals.fileno()], [], [])[0]

    def finish(self) -> None:
        """Save and close the scenes that are still open when no more lines will come."""
        self.session.shell.quit()
        self.answer(f"\n{self.session.news()}")

    def answer(self, text: str) -> None:
        end = f"{GOODBYE}\n" if self.session.is_over else PROMPT
        data = (text + "\n" * bool(text.strip()) + end).encode(self._encoding, errors="replace")
        try:
            while data:
                data = data[os.write(OUTPUT, data) :]
        except OSError:  # Nobody reads the answers any more.
            self.has_ended = True

    def _lines(self, signals: SignalPipe) -> Iterator[str]:
        pending, is_open = b"", True
        while not (self.has_ended or self.session.is_over) and (is_open or pending):
            caught = signals.take()
            if caught & QUIT_SIGNALS:
                self.was_signalled = True
                return
            if signal.SIGTSTP in caught:
                signals.stop(whole_job=False)
            if b"\n" in pending or not is_open:
                line, _, pending = pending.partition(b"\n")
                if len(line) > PASTE_BYTES:
                    self.answer(TOO_LONG)
                else:
                    yield line.decode(self._encoding, errors="replace").lstrip("\ufeff")
            elif self.wait(signals):
                data = b""
                with suppress(OSError):
                    data = os.read(INPUT, READ_SIZE)
                typed, end, _ = data.partition(END_OF_INPUT)
                pending, is_open = pending[: PASTE_BYTES + 1] + typed, bool(data) and not end
