"""Runs the real loop, decoder and scenes in this process, on a fake terminal and clock."""

from concurrent import futures

from tests.support.player import Player
from tests.support.waiting import PATIENCE
from textquest import new_game
from textquest.app.launcher import Launcher
from textquest.app.loop import MainLoop
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.games import load_frontend, load_kit, load_scheme
from textquest.input.decoder import Decoder
from textquest.term.capabilities import Capabilities
from textquest.term.terminal_events import TerminalEvent
from textquest.ui.background_jobs import ProgressPopup
from textquest.ui.background_save import SaveInProgress
from textquest.ui.shell import Shell


class FakeTerminal:
    """A terminal whose `wait` returns at once and advances the clock, up to `until`."""

    ready = True
    has_kitty_keys = False

    def __init__(self):
        self.capabilities = Capabilities()
        self.appearance = Appearance()
        self.size = (80, 24)
        self.canvas = Canvas(0, 0)
        self.frames = self.redraws = self.bells = 0
        self.now = self.until = 0.0
        self.timeout = None  # Of the latest wait.
        self.decoder = Decoder()
        self.events = []

    def wait(self, timeout):
        self.timeout = timeout
        if not self.events:
            tick = None if timeout is None else self.now + timeout
            ends = (self.until, self.decoder.deadline, tick)
            self.now = max(self.now, min(end for end in ends if end is not None))
            self.events += self.decoder.flush(self.now)
        events, self.events = self.events, []
        return events

    def present(self, canvas):
        self.canvas = canvas
        self.frames += 1

    def bell(self):
        self.bells += 1

    def describe(self):
        return [("Terminal", "pretend")]

    def set_single_shot_key(self, name, timing):
        self.decoder.set_single_shot_key(name, timing)

    def report_releases(self, on):
        self.reports_releases = on

    def report_motion(self, on):
        self.reports_motion = on

    def redraw(self):
        self.redraws += 1


class InProcessPlayer(Player):
    draws_every_tick = False  # Set this to make `skip` draw all that `watch` does.

    def __init__(self, saves, level=None, **overrides):
        """Start at the launcher or, given `level`, practising that level of Crystal."""
        self.shell = Shell(saves, load_scheme, overrides)
        self.terminal = FakeTerminal()
        self.loop = MainLoop(self.shell, self.terminal, lambda: self.terminal.now)
        if level:
            kit = load_kit("crystal")
            load_frontend(kit.name).open_practice(
                self.shell, kit.new_game(level, 0, "normal"), None
            )
        else:
            self.shell.push(Launcher(self.shell))
        self.watch(0)

    @property
    def text(self):
        return "\n".join(self.terminal.canvas.lines())

    @property
    def running(self):
        return bool(self.shell.stack)

    @property
    def game(self):
        """Return the real-time game being played, even if a menu covers it."""
        return next(scene.session.game for scene in self.shell.stack if scene.real_time)

    def send(self, keys):
        self.tell(*self.terminal.decoder.feed(keys.encode(), self.terminal.now))

    def tell(self, *events):
        self.terminal.events += events
        self.watch(0)

    def open(self, scene):
        self.shell.push(scene)
        self.tell(TerminalEvent.RESIZED)

    def practise(self, game, record=None):
        """Open a game for practice. A game's name stands for its first level."""
        game = new_game(game) if isinstance(game, str) else game
        load_frontend(game).open_practice(self.shell, game, record)
        self.tell(TerminalEvent.RESIZED)

    def resize(self, width, height):
        self.terminal.size = width, height
        self.tell(TerminalEvent.RESIZED)

    def hold(self, keys, seconds, delay=0.4, gap=1 / 30):
        """Send what a terminal sends for a key that is held down."""
        self.send(keys)
        self.watch(delay)
        for _ in range(round((seconds - delay) / gap)):
            self.send(keys)
            self.watch(gap)

    def press(self, *keys):
        super().press(*keys)
        self.rest()

    def rest(self):
        self.watch(0.13)

    def watch(self, seconds):
        """Run the loop for `seconds`, and until it has drawn the result."""
        terminal = self.terminal
        terminal.until = terminal.now + seconds
        while self.running and (terminal.events or terminal.now < terminal.until):
            self.loop.run_once()
            self.shell.writer.finish()
        if self.running:
            self.loop.run_once()
        if self.running and isinstance(self.shell.stack[-1], SaveInProgress):
            self.shell.writer.finish()
            terminal.until = terminal.now + 0.05  # A save ends on the tick after it is written.
            while self.running and terminal.now < terminal.until:
                self.loop.run_once()
                self.shell.writer.finish()

    def skip(self, seconds):
        """Let time pass on the way to what is being tested, and draw only the result."""
        self.terminal.ready = self.draws_every_tick
        self.watch(seconds)
        self.terminal.ready = True
        self.watch(0)

    def wait_until(self, condition, what="the condition"):
        assert condition(), f"never saw {what}:\n{self.text}"

    def quit(self):
        self.tell(TerminalEvent.QUIT)
        self.shell.writer.finish()


def wait_for_job(player):
    """Wait until the work behind each progress box is done, and the box has closed."""
    while isinstance(box := player.shell.stack[-1], ProgressPopup):
        assert futures.wait([box.job], PATIENCE).done
        player.watch(0.1)


def resumed(saves, **settings):
    """Return a player who has gone from the launcher into the saved game."""
    player = InProcessPlayer(saves, **settings)
    player.choose("Continue", "Resume")
    return player
