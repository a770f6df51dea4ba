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
from textquest.remote.cpu_allowance import CpuAllowance
from textquest.remote.messages import HAS_TERMINAL
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.process.hosted_terminal import MAX_CORES
from textquest.term.signals import SignalPipe
from textquest.term.tty import INPUT
from textquest.ui.outline import Command
from textquest.ui.shell import Scene


class HostedWordLoop(WordLoop):
    def __init__(self, shell: HostedShell, on_quit: Callable[[], None]) -> None:
        """Set up the loop. If play is cut off, it calls `on_quit` while the scenes are open."""
        super().__init__(WordSession(shell, [Command("say", self._say)]))
        self.idle = False
        self.cut_off = False  # It is true if play ended without the player's choosing.
        self.last_play: Scene | None = None  # The scene may be closed.
        self._shell, self._on_quit = shell, on_quit
        self._allowance, self._cpu_time = CpuAllowance(MAX_CORES), time.process_time()
        if HAS_TERMINAL in os.environ:
            _edit_lines()

    def take(self, line: str, signals: SignalPipe) -> None:
        self._note_scenes()
        super().take(line, signals)
        self._shell.last_active = time.monotonic()
        self._receive()
        self._note_scenes()
        before, self._cpu_time = self._cpu_time, time.process_time()
        select.select([signals.fileno()], [], [], self._allowance.delay(self._cpu_time - before))

    def wait(self, signals: SignalPipe) -> bool:
        shell = self._shell
        left = shell.last_active + shell.config.limits.idle_minutes * 60 - time.monotonic()
        awaited = [INPUT, signals.fileno(), shell.server.fileno()]
        ready = select.select(awaited, [], [], max(left, 0))[0]
        if shell.server.fileno() in ready:
            self._receive()
        self.idle = self.has_ended = INPUT not in ready and left <= 0
        return INPUT in ready

    def finish(self) -> None:
        self._note_scenes()
        self._on_quit()
        self.cut_off = self.idle or self.was_signalled
        super().finish()

    def exclude_cpu_time(self, used: float) -> None:
        """Exempt CPU seconds from the player's allowance, since the bots' allowance paid them."""
        self._cpu_time += used

    def _receive(self) -> None:
        if self._shell.receive() and (news := self.session.unasked_news()):
            self.answer(f"\n{news}")

    def _note_scenes(self) -> None:
        plays = (scene for scene in reversed(self._shell.stack) if scene.has_password)
        self.last_play = next(plays, self.last_play)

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
