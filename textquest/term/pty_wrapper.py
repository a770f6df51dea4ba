"""Running a program on its own pty, with the local pad's events added to its keyboard input."""

import os
import re
import select
import signal
import termios
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from textquest.term import modes
from textquest.term.device_process import PAD_READER, DeviceProcess, devices_disabled, over_ssh
from textquest.term.signals import QUIT_SIGNALS, SignalPipe
from textquest.term.tty import INPUT, OUTPUT, READ_SIZE, Tty

# At a shell prompt the pad would type rubbish, so it is sent only while the far end has a mouse
# mode on, as Textquest always does. Unlike a mode of our own, these get through tmux and screen.
MOUSE_MODE = re.compile(rb"\x1b\[\?100[0236]([hl])")
MODE_LENGTH = len(b"\x1b[?1002h")
EXIT_DRAIN_WAIT = 2.0
CUT_OFF = b"The connection ended in mid-game.\r\n"


def run_with_pad(command: Sequence[str]) -> int:
    """Run a command with pad input, and return its exit status as a shell would give it."""
    usual, size = termios.tcgetattr(INPUT), termios.tcgetwinsize(OUTPUT)
    child, pty = os.forkpty()
    if not child:
        try:
            termios.tcsetattr(INPUT, termios.TCSANOW, usual)
            termios.tcsetwinsize(INPUT, size)
            os.execvp(command[0], list(command))
        finally:
            os._exit(127)
    with ExitStack() as undo:
        undo.callback(os.close, pty)  # Closing the pty hangs up on the child, if it still runs.
        PtyRelay(pty, undo).run()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return status if status >= 0 else 128 - status


class PtyRelay:
    def __init__(self, pty: int, undo: ExitStack) -> None:
        self._pty = pty
        self._tty, self._signals = Tty(), SignalPipe()
        self._typed = bytearray()  # Input that the program has not yet accepted.
        self._listening = False
        self._tail = b""  # The end of the last output, in case a mode is split between reads.
        self._pads: list[DeviceProcess] = []
        undo.callback(lambda: self._signals.close(hung_up=self._tty.gone))
        undo.callback(self._leave)
        os.set_blocking(pty, False)
        self._tty.make_raw()
        if not (over_ssh() or devices_disabled()):
            self._pads.append(DeviceProcess(PAD_READER))
            undo.callback(self._pads[0].close)

    def run(self) -> None:
        tty, pty = self._tty, self._pty
        while not tty.gone:
            # No more output is read until the last is written, so that pacing sees the true link.
            readers = [INPUT, self._signals.fileno(), *(pad.fileno() for pad in self._pads)]
            readers += [] if tty.backlog else [pty]
            writers = [OUTPUT] * bool(tty.backlog) + [pty] * bool(self._typed)
            readable, writable, _ = select.select(readers, writers, [])
            if not self._handle_signals(self._signals.take()):
                return
            if pty in readable and not self._relay_output():
                return
            if OUTPUT in writable:
                tty.write()
            if INPUT in readable:
                self._typed += tty.read()
            self._relay_pad()
            if self._typed:
                with suppress(OSError):
                    del self._typed[: os.write(pty, self._typed)]

    def _handle_signals(self, signals: set[int]) -> bool:
        """Act on some signals, and return whether the relay should keep running."""
        if signal.SIGTSTP in signals:
            self._tty.restore()
            self._signals.stop(whole_job=False)
        if signals & {signal.SIGTSTP, signal.SIGCONT}:
            self._tty.make_raw()
        if signals & {signal.SIGWINCH, signal.SIGCONT}:
            with suppress(termios.error):
                termios.tcsetwinsize(self._pty, termios.tcgetwinsize(OUTPUT))
        return not signals & QUIT_SIGNALS

    def _relay_output(self) -> bool:
        """Copy the program's output to the terminal, and return whether more may follow."""
        try:
            data = os.read(self._pty, READ_SIZE)
        except BlockingIOError:
            return True
        except OSError:
            return False
        recent = self._tail + data
        if switches := MOUSE_MODE.findall(recent):
            self._listening = switches[-1] == b"h"
        self._tail = recent[1 - MODE_LENGTH :]
        self._tty.write(data)
        return bool(data)

    def _relay_pad(self) -> None:
        for pad in self._pads:
            sequences = "".join(line for line in pad.read_lines() if line.startswith("\x1b"))
            self._typed += sequences.encode() if self._listening else b""
        self._pads = [pad for pad in self._pads if not pad.ended]

    def _leave(self) -> None:
        if self._listening:  # The link dropped in mid-game, so the game can't restore the terminal.
            self._tty.write(modes.ABORT_FRAME + modes.POP_KEYBOARD + modes.LEAVE + CUT_OFF)
        self._tty.drain(EXIT_DRAIN_WAIT)
        self._tty.restore()
