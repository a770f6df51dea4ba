"""The scene in which the dungeon is played. It imports its menus late, so as to start quickly."""

from textquest.games.dungeon.input_mapping import InputMapper, new_controls
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens.help import help_text
from textquest.games.dungeon.screens.view import DungeonView
from textquest.input.bindings import Keymap
from textquest.input.events import Input, Key, Phase
from textquest.play.realtime_scene import RealTimeScene


class PlayScene(RealTimeScene[Dungeon]):
    ticks_after_win, ticks_after_loss = 20, 60

    def new_view(self) -> DungeonView:
        return DungeonView(self.session.game)

    def reset_controls(self, keymap: Keymap) -> None:
        shell = self.shell
        controls = new_controls(keymap, shell.settings.keys, shell.releases_seen)
        self._input_mapper = InputMapper(controls)

    def next_action(self) -> str:
        return self._input_mapper.next_action(self.session.game.world)

    def tick(self) -> None:
        if not self.session.game.world.choosing:
            super().tick()
        if self.session.game.world.choosing and self.shell.stack[-1] is self:
            from textquest.games.dungeon.screens.choice_dialog import ChoiceScene

            self.shell.push(ChoiceScene(self.shell, self))

    def settle(self) -> None:
        super().settle()
        if self.session.game.world.choosing:
            self.tick()

    def handle(self, event: Input) -> None:
        if not isinstance(event, Key):
            return
        action = self._input_mapper.controls.keymap.action(event.name)
        name = action.name if action else event.name if event.name == "esc" else ""
        if name not in ("esc", "start", "select", "map"):
            self._input_mapper.controls.timing = self.repeat_timing
            self._input_mapper.controls.feed(event)
        elif event.phase is Phase.PRESS and name == "esc":
            self._cancel_or_pause()
        elif event.phase is Phase.PRESS and self.session.game.status == "playing":
            self._open(name)

    def open_menu(self) -> None:
        from textquest.games.dungeon.screens.options_menu import OptionsScene
        from textquest.games.dungeon.screens.results import ResultsScene
        from textquest.games.dungeon.screens.run_end import show_victory

        game = self.session.game
        if game.status == "lost" and game.endless:
            self.on_lost()
        elif game.wins_run:
            show_victory(self.shell, self)
        else:
            scene = ResultsScene if game.status == "won" else OptionsScene
            self.shell.push(scene(self.shell, self))

    def on_lost(self) -> None:
        from textquest.games.dungeon.screens.run_end import end_run

        if self.session.game.endless:
            end_run(self.shell, self)
        else:
            self.retry()

    def help(self) -> str:
        return help_text(self.shell, self.session.game.endless)

    def _cancel_or_pause(self) -> None:
        game = self.session.game
        if game.status == "playing" and game.world.hero.aiming:
            self.reset_controls(self.view.keymap)  # Letting go of Attack must not strike now.
            self.step("lower")
        else:
            self.interrupt()

    def _open(self, name: str) -> None:
        from textquest.games.dungeon.screens.equipment import EquipmentScene
        from textquest.games.dungeon.screens.map_screen import MapScene

        if name == "select":
            self.interrupt()
        else:
            self.session.save()
            self.shell.push((MapScene if name == "map" else EquipmentScene)(self.shell, self))
