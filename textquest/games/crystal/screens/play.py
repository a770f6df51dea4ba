"""The scene in which Crystal is played."""

from textquest.games.crystal.input_mapping import new_controls, next_action
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.screens.help import help_text
from textquest.games.crystal.screens.view import CrystalView
from textquest.input.bindings import Keymap
from textquest.input.events import Input, Key, Phase
from textquest.play.realtime_scene import RealTimeScene

WAY_BACK = "That portal leads back. Jump over it, or press again to go in."


class PlayScene(RealTimeScene[Crystal]):
    def new_view(self) -> CrystalView:
        return CrystalView(self.session.game)

    def reset_controls(self, keymap: Keymap) -> None:
        self._controls = new_controls(keymap, self.shell.settings.keys, self.shell.releases_seen)

    def next_action(self) -> str:
        was_stopped = self._controls.stopped_at_portal
        action = next_action(self._controls, self.session.game.world)
        if self._controls.stopped_at_portal and not was_stopped:
            self.shell.notify(WAY_BACK)
        return action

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
                on = not (self.shell.settings.sound or self.shell.settings.music)
                self.shell.change_settings(sound=on, music=on)
                self.shell.notify("Sound on" if on else "Sound off")
        else:
            self._controls.timing = self.repeat_timing
            self._controls.feed(event)

    def open_menu(self) -> None:
        # These are imported late, so that the first frame doesn't wait for them.
        from textquest.games.crystal.screens.pause import PauseScene
        from textquest.games.crystal.screens.results import ResultsScene

        scene = ResultsScene if self.session.game.status == "won" else PauseScene
        self.shell.push(scene(self.shell, self))

    def help(self) -> str:
        return help_text(self.shell)
