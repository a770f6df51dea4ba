"""Translation of the player's keys into one dungeon action for each tick."""

from textquest.games.dungeon.controls import CENTRE_OR_FLASK, STOP, OverheadControls
from textquest.games.dungeon.flow_controls import FlowControls
from textquest.games.dungeon.rules.actions import COMMANDS, FLASK_COMMANDS, action_name
from textquest.games.dungeon.rules.aiming import aims_freely
from textquest.games.dungeon.rules.world import World
from textquest.input.bindings import Keymap
from textquest.input.events import Phase
from textquest.input.held_keys import FLOW_MODES


def new_controls(keymap: Keymap, mode: str, releases_seen: bool = False) -> OverheadControls:
    kind = FlowControls if mode in FLOW_MODES else OverheadControls
    return kind(keymap, mode, releases_seen)


class InputMapper:
    def __init__(self, controls: OverheadControls) -> None:
        self.controls = controls
        # This is true while Attack is down and its release will be reported.
        self._attack_was_held = False

    def next_action(self, world: World) -> str:
        held = self.controls.read(world)
        return action_name(held.dx, held.dy, self._command(world, "attack" in held.actions))

    def _command(self, world: World, attack_held: bool) -> str:
        was_held, self._attack_was_held = self._attack_was_held, attack_held
        if was_held and not attack_held:
            return "attack"
        pressed, phase = self.controls.next_press()
        if pressed == "attack" and aims_freely(world):
            # On a terminal that reports no releases, one press aims and the next shoots.
            return "" if phase is Phase.REPEAT else "attack" if world.hero.aiming else "aim"
        if pressed == STOP:
            return "lower" if world.hero.aiming else ""
        if pressed == CENTRE_OR_FLASK:
            slots = zip(FLASK_COMMANDS, () if world.hero.aiming else world.hero.belt, strict=False)
            return next((command for command, flask in slots if flask), "centre")
        if (pressed and pressed in COMMANDS) or (pressed in FLASK_COMMANDS and world.hero.belt):
            return pressed
        if attack_held:
            return "aim"
        # The hero lowers his weapon if a pause released every key while he was aiming.
        return "lower" if world.hero.aiming and not (world.hero.cursor or world.hero.eager) else ""
