"""The scene in which Crystal is played."""

from textquest.canvas.canvas import Canvas
from textquest.core.game import Event, Setup
from textquest.core.replay import Replay
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.screens.help import help_text
from textquest.games.crystal.screens.run import Run
from textquest.games.crystal.screens.view import CrystalView
from textquest.games.crystal.steering import next_action
from textquest.input.controls import Controls
from textquest.input.events import Input, Key, Phase
from textquest.ui.scene import Scene
from textquest.ui.shell import Shell

LINGER_TICKS = {"lost": 12, "won": 30}  # How long the last moment stays on screen.


class PlayScene(Scene):
    real_time = True

    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__(shell)
        self.run = run
        self._view = CrystalView(run.game)
        self._lingered = 0
        self.reveal()

    @property
    def moving(self) -> bool:
        return True

    def reveal(self) -> None:
        shell = self.shell
        self._view.keymap = shell.keymap(KIT.name)
        self._controls = Controls(self._view.keymap, shell.settings.keys, shell.releases_seen)

    def resume_saved(self) -> None:
        if self.run.game.status == "lost":
            self._retry()
        self.interrupt()

    def handle(self, event: Input) -> None:
        if not isinstance(event, Key):
            return
        action = self._controls.keymap.action(event.name)
        name = action.name if action else ""
        if event.name == "esc" or name == "pause":
            if event.phase is Phase.PRESS:
                self.interrupt()
        elif name == "sound":
            if event.phase is Phase.PRESS:
                self.shell.change_settings(sound=not self.shell.settings.sound)
                self.shell.say("Sound on" if self.shell.settings.sound else "Sound off")
        else:
            self._controls.feed(event)

    def tick(self) -> None:
        game = self.run.game
        if game.status == "playing":
            self._react(self.run.recorder.step(next_action(self._controls, game.world)))
            return
        self._lingered += 1
        self._view.update(game, [])
        if self._lingered >= LINGER_TICKS[game.status]:
            self._lingered = 0
            if game.status == "lost":
                self._retry()
            else:
                self.interrupt()

    def draw(self, canvas: Canvas) -> None:
        self._view.draw(canvas, self.run.game, self.shell.look)

    def interrupt(self) -> None:
        # Not at the top, where the first frame would wait for them.
        from textquest.games.crystal.screens.pause import PauseScene
        from textquest.games.crystal.screens.results import ResultsScene

        self.run.keep()
        if self.run.game.status == "won":
            self.shell.push(ResultsScene(self.shell, self.run, self._begin, self._leave))
        else:
            self.shell.push(PauseScene(self.shell, self.run, self._retry, self._leave))

    def close(self) -> None:
        self.run.close()

    def help(self) -> str:
        return help_text(self.shell)

    def replay(self) -> Replay:
        return KIT.replay_of(self.run.recorder)

    def _react(self, events: list[Event]) -> None:
        self._view.update(self.run.game, events)
        self.run.stepped(self._view)
        self.shell.sound(events)
        if any(event.kind in ("entered", "won") for event in events):
            self.run.keep()

    def _retry(self) -> None:
        self._lingered = 0
        self.run.recorder.retry()
        self._controls.release_all()
        self._react([])

    def _begin(self, setup: Setup) -> None:
        self.run.begin(setup)
        self._view = CrystalView(self.run.game)
        self._lingered = 0
        self.reveal()

    def _leave(self) -> None:
        self.shell.leave(self)
