"""Turning the keys that are held into one of the rules' actions."""

from textquest.games.crystal.controls import HeroState, SideViewControls
from textquest.games.crystal.rules.actions import COMMANDS, allows, join_action
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.terrain import GRIP
from textquest.games.crystal.rules.world import World
from textquest.input.held_keys import HeldInput


def next_action(controls: SideViewControls, world: World) -> str:
    return action_for(controls.sample(hero_state(world)), world.powers)


def action_for(held: HeldInput, powers: frozenset[Power]) -> str:
    asked = {name for name in held.actions if allows(powers, name)}
    horizontal = ("", "right", "left")[held.dx]
    vertical = ("", "down", "jump")[held.dy]
    if vertical == "jump" and "crystal_jump" in asked:
        vertical = "crystal_jump"
    command = next((command for command in reversed(COMMANDS) if command in asked), "")
    return join_action(horizontal, vertical, command)


def hero_state(world: World) -> HeroState:
    body = world.hero.body
    if world.hero.drag:
        return HeroState.CAREFUL
    if body.airborne:
        return HeroState.AIR
    return HeroState.CLIMBING if world.terrain.flags[body.y][body.x] & GRIP else HeroState.GROUND
