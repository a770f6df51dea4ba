"""Playing a level from inside its editor, and watching a bot's attempt at it."""

from collections.abc import Callable
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.core.text import clock_time
from textquest.editor.levels.bot_attempt import AttemptResult
from textquest.input.events import Input
from textquest.kit import G, Kit
from textquest.packs.proofs import proof_writer
from textquest.play.realtime_scene import RealTimeScene
from textquest.play.realtime_session import RealTimeSession
from textquest.play.session import Write
from textquest.play.view import View
from textquest.recorder import RunRecorder
from textquest.ui import styles
from textquest.ui.buttons import Button, Hotspots, draw_buttons
from textquest.ui.dialog import Dialog
from textquest.ui.menu import Item, cycled
from textquest.ui.menu_input import key_name, menu_action
from textquest.ui.shell import Scene, Shell

BACK = " Esc back to the editor "
SPEEDS = (1, 2, 4, 8)
END_TICKS = 30  # The viewer stays open this long after the bot's last action.


class PlaytestSession(RealTimeSession[G]):
    """A session that stores nothing but the proof of a pack's level, if it is playing one."""

    def prepare_write(self, ending: bool) -> Write | None:
        proof = proof_writer(self.recorder)
        return proof and self.write_once("proof", self.game.digest(), proof)


class Playtest(RealTimeScene[G]):
    """A mixin, listed before a game's play scene, that makes every exit return to the editor."""

    def __init__(
        self, shell: Shell, kit: Kit[G], game: G, show_message: Callable[[str], None]
    ) -> None:
        super().__init__(shell, PlaytestSession(shell, kit, game))
        self._show_message = show_message
        self.on_win: Callable[[RunRecorder[G]], None] = lambda recorder: None
        self._hotspots = Hotspots()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        x = canvas.width - len(BACK)
        canvas.text(x, 1, BACK, styles.BAR_TEXT)
        canvas.text(x + 1, 1, "Esc", styles.BAR_KEY)
        self._hotspots.clear()
        self._hotspots.add(Rect(x, 1, len(BACK), 1), self.leave)

    def handle(self, event: Input) -> None:
        if key_name(event) == "esc" and menu_action(event):
            self.leave()
        elif not self._hotspots.handle(event):
            super().handle(event)

    def open_menu(self) -> None:
        if self.session.game.status == "won":
            self._show_message(f"You won, in {clock_time(self.session.game.tick)}.")
            self.leave()
        else:
            answers = Item("Resume"), Item("Back to the editor", self.leave)
            self.shell.push(pause := Dialog(self.shell, "Paused", "", *answers))
            pause.width = 30

    def leave(self) -> None:
        if self.session.game.status == "won":
            self.on_win(self.session.recorder)
        self.session.save_then(partial(self.shell.leave, self))


class AttemptViewer(Scene):
    def __init__(
        self, shell: Shell, new_view: Callable[[G], View[G]], attempt: AttemptResult[G]
    ) -> None:
        super().__init__(shell)
        self._game = attempt.start_state.clone()
        self._view = new_view(self._game)
        self._actions = attempt.actions
        self._played = 0
        self._speed = 1
        self._paused = False
        self._hotspots = Hotspots()

    @property
    def needs_ticks(self) -> bool:
        return not self._paused

    def tick(self) -> None:
        for _ in range(self._speed):
            action = self._actions[self._played : self._played + 1]
            self._view.update(self._game, self._game.step(action[0]) if action else [])
            self._played += 1
        if self._played >= len(self._actions) + END_TICKS * self._speed:
            self.shell.pop()

    def draw(self, canvas: Canvas) -> None:
        self._view.draw(canvas, self._game, self.shell.appearance)
        time = f"{clock_time(self._game.tick)} of {clock_time(len(self._actions))}"
        buttons = [
            Button("", f"The bot, {time}"),
            Button("Space", "play " if self._paused else "pause", self._pause),
            Button("F", f"speed ×{self._speed}", self._next_speed),
            Button("Esc", "back", self.shell.pop),
        ]
        self._hotspots.clear()
        draw_buttons(canvas, canvas.height - 1, buttons, self._hotspots)

    def handle(self, event: Input) -> None:
        action = menu_action(event)
        if action == "back":
            self.shell.pop()
        elif action == "confirm":
            self._pause()
        elif key_name(event) == "f" or action == "right":
            self._next_speed()
        else:
            self._hotspots.handle(event)

    def interrupt(self) -> None:
        self._paused = True

    def _pause(self) -> None:
        self._paused = not self._paused

    def _next_speed(self) -> None:
        self._speed = cycled(SPEEDS, self._speed)
