"""Textquest itself on a pty, with a player at it."""

import time
from itertools import zip_longest

import psutil
import pytest

from tests.support.commands import TEXTQUEST
from tests.support.player import KEYS, Player
from tests.support.pty_program import PtyProgram
from textquest.input.repeat_timing import REPEAT_GAP
from textquest.term.display import DISPLAYS
from textquest.term.pacing import CURSOR_QUERY

BASH = ("bash", "--norc", "--noediting", "+o", "history", "-ib")
on_both_displays = pytest.mark.parametrize("display", DISPLAYS)


class PtyPlayer(PtyProgram, Player):
    def pump(self, timeout=0.02):
        """Read to the end of a frame, so that a test never sees half a picture."""
        got = super().pump(timeout)
        while got and not self.output.endswith(CURSOR_QUERY) and super().pump(0.2):
            pass
        return got

    def choose(self, *labels):
        for label, following in zip_longest(labels, labels[1:]):
            if not self.select(label):  # Just after Down, Enter can't seem to be held.
                self.rest()
            before = self.selected()
            self.send(KEYS["enter"])
            if following and f" {following}" in self.text:  # It would be found on the old screen.
                self.wait_until(lambda old=before: self.selected() != old, "the next menu")

    def rest(self):
        self.watch(REPEAT_GAP * 1.4)

    def watch(self, seconds):
        """Act as the terminal for `seconds`, without pressing a key."""
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            self.pump()

    def is_asleep(self, pid):
        """Return whether a process sends nothing and never wakes, over a while."""
        before = psutil.Process(pid).num_ctx_switches(), len(self.output)
        self.watch(0.4)
        return before == (psutil.Process(pid).num_ctx_switches(), len(self.output))

    def suspend_and_resume(self):
        """Press Ctrl-Z, check the terminal that `BASH` gets back, and type `fg`."""
        self.press("ctrl+z")
        self.sees("Stopped")
        assert self.emulator.left_changed() == []
        self.send("printf '\\033[2J'; fg; exit\n")

    def ends_cleanly(self, status=0):
        assert self.wait_for_exit() == status, self.text
        assert self.left_changed() == []
        assert b"Traceback" not in self.output
        return True

    def quits(self):
        self.press("ctrl+c")
        return self.ends_cleanly()


def on_pty(saves, *arguments):
    return PtyPlayer([*TEXTQUEST, *arguments], env={"TEXTQUEST_SAVES": str(saves)})
