"""Between the input layer and the rules: held keys in, one action out."""

from textquest.games.crystal.rules.actions import DEEDS, NEEDS, spell
from textquest.games.crystal.rules.terrain import GRIP
from textquest.games.crystal.rules.world import World
from textquest.input.controls import Controls, Footing


def next_action(controls: Controls, world: World) -> str:
    held = controls.sample(footing(world))
    asked = {name for name in held.actions if name not in NEEDS or NEEDS[name] in world.powers}
    sideways = ("", "right", "left")[held.dx]
    upright = ("", "down", "jump")[held.dy]
    if upright == "jump" and "crystal_jump" in asked:
        upright = "crystal_jump"
    # Drag comes last among the deeds and first here, as its key gives it only one tick.
    deed = next((deed for deed in reversed(DEEDS) if deed in asked), "")
    return spell(sideways, upright, deed)


def footing(world: World) -> Footing:
    body = world.hero.body
    if world.hero.drag:
        return Footing.CAREFUL
    if body.airborne:
        return Footing.AIR
    return Footing.CLIMBING if world.terrain.flags[body.y][body.x] & GRIP else Footing.GROUND
