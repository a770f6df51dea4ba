"""A player that sends random input to the real program, on the tests' fake terminal."""

import contextlib
import re
from collections import deque
from collections.abc import Callable, Iterator
from concurrent import futures
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from textquest.app.compositor import too_small
from textquest.app.launcher import Launcher
from textquest.canvas.appearance import THEMES
from textquest.core.errors import TextquestError
from textquest.input.events import PAD_BUTTONS, Focus, Key, PadPlugged, Phase
from textquest.term.terminal_events import TerminalEvent
from textquest.ui.background_jobs import Job, ReportProgress

from .fuzz_rules import check_picture
from .trials import require

ARROWS = ("\x1b[A", "\x1b[B", "\x1b[B", "\x1b[C", "\x1b[D")
NAMED = (
    *("\t", "\t", "\x1b[Z", " ", " ", "\x7f", "\x1b[3~", "\x1b[2~", "\x1b[H", "\x1b[F"),
    *("\x1b[5~", "\x1b[6~", "\x1bOP", "\x1bOQ", "\x1b[24~", "\x1b[1;2C", "\x1b[1;5D"),
)
CONTROLS = tuple(chr(code) for code in range(1, 27) if code != 3)
TEXTS = (
    *("Zoë", "漢字かな", "😀", "👩\u200d👧", "🇳🇿", "ßﬃİ", "٣", "²"),
    *("e\u0301\u0301", "\u0301", "\u200b"),
    *("\x1b[31m", "\0", "\x07", "\x9b", "\u202e", "\u2028", "\n", "\r\n", "\t", " ", "\\"),
    *("'''", '"""', "{0}", "%s", "<b>", "'; --", "=1+1", "#", "*", "[", "..", "~", "a/b", "~/c"),
    *("0", "7", "-1", "50", "999", "1e9", "9" * 30, "S>", "level", "a b"),
)
SIZES = ((80, 24), (80, 24), (81, 25), (100, 30), (80, 100), (300, 24), (300, 100))
MOST_REPORTS = 12  # A background job is stopped after this many progress reports.
MOST_ESCAPES = 4  # Esc may be pressed this often for each open scene.


def random_text(rng: Random) -> str:
    text = "".join(rng.choices(TEXTS, k=rng.choice((0, 1, 1, 1, 2, 5))))
    return text * rng.choices((1, 12, 300, 6000), (40, 6, 3, 1))[0]


@contextlib.contextmanager
def running_program(saves: Path, rng: Random) -> Iterator["RandomPlayer"]:
    """Start at the launcher, with random numbers from `rng` and a fake printer."""
    luck = Random(rng.random())
    with (
        patch("os.urandom", luck.randbytes),
        patch("textquest.chargen.printing.run_command", lambda *_: "laser\ninkjet\n"),
    ):
        random_player = RandomPlayer(
            import_module("tests.support.in_process").InProcessPlayer(saves), rng
        )
        try:
            yield random_player
            random_player.player.quit()
            random_player.shell.writer.failures()
        except Exception as error:
            error.add_note(random_player.describe_state())
            raise
        finally:
            while random_player.shell.stack:
                with contextlib.suppress(Exception):
                    random_player.shell.stack.pop().close()
            random_player.shell.writer.finish()
            with contextlib.suppress(Exception):
                random_player.shell.writer.failures()


class RandomPlayer:
    def __init__(self, player: Any, rng: Random) -> None:
        self.player, self.shell, self.rng = player, player.shell, rng
        self.visited: set[type] = set()
        self.inputs = 0
        self._latest: deque[str] = deque(maxlen=8)
        self._inputs: dict[Callable[[], object], int] = {
            lambda: self._send(rng.choice(ARROWS) * rng.choice((1, 1, 1, 2, 3, 9))): 24,
            lambda: self._send("\r"): 14,
            lambda: self._send(rng.choice(NAMED)): 8,
            lambda: self._send(rng.choice("abcdefghijklmnopqrstuvwxyz")): 14,
            lambda: self._send(chr(rng.randrange(32, 127))): 6,
            lambda: self._send(rng.choice(CONTROLS)): 2,
            lambda: self._send(rng.choice(TEXTS)): 2,
            lambda: self._send(f"\x1b[200~{random_text(rng)}\x1b[201~"): 4,
            self._escape: 2,
            self._press_or_release: 1,
            self._push_button: 8,
            self._click: 10,
            self._drag: 3,
            self._scroll_or_move_mouse: 3,
            self._resize: 1,
            self._interrupt: 1,
        }
        # Each player favours some inputs, since an even mix seldom gets far into any screen.
        self._weights = [weight * rng.choice((0.1, 0.3, 1, 3)) for weight in self._inputs.values()]

    def randomise_terminal(self) -> None:
        """Choose a random theme and a random number of colours."""
        rng, terminal = self.rng, self.player.terminal
        theme, plain = rng.choice(THEMES), rng.random() < 0.3
        self.shell.settings = self.shell.settings._replace(theme=theme, ascii=plain)
        colours = rng.choice((1 << 24, 256, 16, 8, 0))
        terminal.capabilities = terminal.capabilities._replace(colours=colours)

    def send_random_input(self, inputs: int) -> None:
        rng, player, goal = self.rng, self.player, self.inputs + inputs
        with patch.object(Job, "__init__", run_job_at_once):
            while self.inputs < goal:
                if not player.running:
                    player.open(Launcher(self.shell))
                self._check_screen()
                if too_small(player.terminal.size) and rng.random() < 0.4:
                    player.resize(80, 24)
                # At times several come with no frame between them, as on a slow link.
                burst = rng.choices((1, 2, 5), (8, 1, 1))[0]
                for deed in rng.choices([*self._inputs], self._weights, k=burst):
                    deed()
                self.inputs += burst
                player.watch(rng.choices((0, 0.07, 0.6), (20, 10, 1))[0])
            self._check_screen()

    def leave(self) -> None:
        """Press Esc until the program ends."""
        self.player.watch(0.1)
        for _ in range(MOST_ESCAPES * (len(self.shell.stack) + 1)):
            self._check_screen()
            self.player.press("esc")
            if self.player.running and not self.shell.stack[-1].real_time:
                self.player.watch(0.4)
        require(not self.player.running, "Esc doesn't lead out")

    def describe_state(self) -> str:
        scenes = " > ".join(type(scene).__name__ for scene in self.shell.stack)
        return f"in {scenes} at {self.player.terminal.size}, after {' '.join(self._latest)}"

    def _check_screen(self) -> None:
        self.visited.update(map(type, self.shell.stack))
        terminal = self.player.terminal
        check_picture(terminal.canvas)
        if not terminal.appearance.unicode:
            text = "".join(map(terminal.appearance.text, set().union(*terminal.canvas.rows)))
            require(text.isascii() and text.isprintable(), "ASCII mode drew something else", text)

    def _send(self, keys: str) -> None:
        terminal = self.player.terminal
        self._latest.append(ascii(keys[:40]))
        terminal.events += terminal.decoder.feed(keys.encode(), terminal.now)

    def _tell(self, event: object) -> None:
        self._latest.append(getattr(event, "name", repr(event)))
        self.player.terminal.events.append(event)

    def _escape(self) -> None:
        self._tell(Key("esc"))

    def _press_or_release(self) -> None:
        key = self.rng.choice((13, 32, 97, 100, 120, 122, 57441))
        self._send(f"\x1b[{key};1:{self.rng.randint(1, 3)}u")

    def _push_button(self) -> None:
        button = self.rng.choice(PAD_BUTTONS)
        self._tell(Key(button, exact=True))
        if self.rng.random() < 0.8:
            self._tell(Key(button, phase=Phase.RELEASE, exact=True))

    def _random_position(self) -> str:
        """Return a mouse position, usually on a word, since that is where buttons are."""
        rng, canvas = self.rng, self.player.terminal.canvas
        x, y = rng.randrange(canvas.width + 1), rng.randrange(canvas.height + 1)
        if y < canvas.height and rng.random() < 0.6:
            words = [word.start() for word in re.finditer(r"\w+", canvas.lines()[y])]
            x = rng.choice(words or [x])
        return f"{x + 1};{y + 1}"

    def _click(self) -> None:
        button, spot = self.rng.choices((0, 1, 2), (12, 1, 2))[0], self._random_position()
        self._send(f"\x1b[<{button};{spot}M\x1b[<{button};{spot}m" * self.rng.choice((1, 1, 2)))

    def _drag(self) -> None:
        button, end = self.rng.choice((0, 0, 1, 2)), self._random_position()
        self._send(f"\x1b[<{button};{self._random_position()}M\x1b[<{button + 32};{end}M")
        if self.rng.random() < 0.8:  # Or else the button stays down through whatever comes next.
            self._send(f"\x1b[<{button};{end}m")

    def _scroll_or_move_mouse(self) -> None:
        self._send(f"\x1b[<{self.rng.choice((64, 65, 35, 32))};{self._random_position()}M")

    def _resize(self) -> None:
        rng = self.rng
        anything = rng.randint(1, 300), rng.randint(1, 100)
        self.player.terminal.size = rng.choice((*SIZES, (1, 1), anything, anything))
        self._tell(TerminalEvent.RESIZED)

    def _interrupt(self) -> None:
        flag = self.rng.random() < 0.5
        self._tell(self.rng.choice((Focus(flag), PadPlugged(flag), TerminalEvent.RESUMED)))


_start_job = Job.__init__


def run_job_at_once(job: Job[Any], task: Callable[[ReportProgress], Any], *rest: Any) -> None:
    """A job that raced with the input would make a trial unrepeatable. A long one is cut short."""
    reports = iter(range(MOST_REPORTS))

    def report(share: float, words: str) -> None:
        if next(reports, None) is None:
            raise TextquestError("that would take too long")

    _start_job(job, lambda _: task(report), *rest)
    futures.wait([job])
