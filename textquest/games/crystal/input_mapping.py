"""Turning the keys that are held into one of the rules' actions."""

from textquest.games.crystal.controls import HeroState, SideViewControls
from textquest.games.crystal.rules.actions import DEEDS, NEEDS, spell
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.terrain import GRIP
from textquest.games.crystal.rules.world import World
from textquest.input.held_keys import HeldInput


def next_action(controls: SideViewControls, world: World) -> str:
    return action_for(controls.sample(hero_state(world)), world.powers)


def action_for(held: HeldInput, powers: frozenset[Power]) -> str:
    asked = {name for name in held.actions if name not in NEEDS or NEEDS[name] in powers}
    sideways = ("", "right", "left")[held.dx]
    upright = ("", "down", "jump")[held.dy]
    if upright == "jump" and "crystal_jump" in asked:
        upright = "crystal_jump"
    deed = next((deed for deed in reversed(DEEDS) if deed in asked), "")
    return spell(sideways, upright, deed)


def hero_state(world: World) -> HeroState:
    body = world.hero.body
    if world.hero.drag:
        return HeroState.CAREFUL
    if body.airborne:
        return HeroState.AIR
    return HeroState.CLIMBING if world.terrain.flags[body.y][body.x] & GRIP else HeroState.GROUND
