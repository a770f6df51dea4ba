"""A hosted player's loop in word mode, with the server's messages and limits."""

import os
import select
import termios
import time
from collections.abc import Callable

from textquest.app.words.loop import WordLoop
from textquest.app.words.session import WordSession
from textquest.core.errors import BadRequest
from textquest.remote.chat.screens import Chat
from textquest.remote.cpu_allowance import PlayerCpu
from textquest.remote.messages import HAS_TERMINAL
from textquest.remote.player.hosted_shell import HostedShell
from textquest.term.signals import SignalPipe
from textquest.term.tty import INPUT
from textquest.ui.outline import Command


class HostedWordLoop(WordLoop):
    def __init__(self, shell: HostedShell, on_quit: Callable[[], None]) -> None:
        """Set up the loop. If play is cut off, it calls `on_quit` while the scenes are open."""
        super().__init__(WordSession(shell, [Command("say", self._say)]))
        self.idle = False
        self.cut_off = False  # It is true if play ended without the player's choosing.
        self.cpu = PlayerCpu()
        self._shell, self._on_quit = shell, on_quit
        if HAS_TERMINAL in os.environ:
            _edit_lines()

    def take(self, line: str, signals: SignalPipe) -> None:
        self._shell.note_play()
        super().take(line, signals)
        self._shell.last_active = time.monotonic()
        self._receive()
        self._shell.note_play()
        select.select([signals.fileno()], [], [], self.cpu.delay())

    def wait(self, signals: SignalPipe) -> bool:
        shell = self._shell
        left = shell.idle_at - time.monotonic()
        awaited = [INPUT, signals.fileno(), shell.server.fileno()]
        ready = select.select(awaited, [], [], max(left, 0))[0]
        if shell.server.fileno() in ready:
            self._receive()
        self.idle = self.has_ended = INPUT not in ready and left <= 0
        return INPUT in ready

    def finish(self) -> None:
        self._shell.note_play()
        self._on_quit()
        self.cut_off = self.idle or self.was_signalled
        super().finish()

    def _receive(self) -> None:
        if self._shell.receive() and (news := self.session.unasked_news()):
            self.answer(f"\n{news}")

    def _say(self, text: str) -> None:
        if not text:
            raise BadRequest("give the words too, as in: say well done")
        chat = self._shell.listener(Chat)
        chat.say(text, chat.reply_to)


def _edit_lines() -> None:
    """Make the pty echo and edit lines, since a client that has a terminal sends raw keys."""
    iflag, oflag, cflag, lflag, *speeds, keys = termios.tcgetattr(INPUT)
    iflag |= termios.ICRNL
    oflag |= termios.OPOST | termios.ONLCR
    lflag |= termios.ICANON | termios.ECHO | termios.ECHOE | termios.ISIG
    keys[termios.VSUSP] = b"\0"  # There is no shell to return to.
    termios.tcsetattr(INPUT, termios.TCSANOW, [iflag, oflag, cflag, lflag, *speeds, keys])
