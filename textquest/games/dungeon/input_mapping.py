"""Between the input layer and the rules: keys in, one action out."""

from textquest.games.dungeon.controls import STOP, OverheadControls
from textquest.games.dungeon.rules.actions import DEEDS, spell
from textquest.games.dungeon.rules.aiming import aims_freely
from textquest.games.dungeon.rules.world import World
from textquest.input.events import Phase


class InputMapper:
    def __init__(self, controls: OverheadControls) -> None:
        self.controls = controls
        self._attack_was_held = False  # Attack is down, and will be released.

    def next_action(self, world: World) -> str:
        held = self.controls.sample(careful=world.hero.cursor is not None)
        return spell(held.dx, held.dy, self._deed(world, "attack" in held.actions))

    def _deed(self, world: World, attack_held: bool) -> str:
        was_held, self._attack_was_held = self._attack_was_held, attack_held
        if was_held and not attack_held:
            return "attack"
        pressed, phase = self.controls.next_press()
        if pressed == "attack" and aims_freely(world):
            # With no release to shoot on, one press aims and the next shoots.
            return "" if phase is Phase.REPEAT else "attack" if world.hero.aiming else "aim"
        if pressed == STOP:
            return "lower" if world.hero.aiming else ""
        if pressed and pressed in DEEDS:
            return pressed
        if attack_held:
            return "aim"
        # He was aiming when a pause let go of every key.
        return "lower" if world.hero.aiming and not (world.hero.cursor or world.hero.eager) else ""
