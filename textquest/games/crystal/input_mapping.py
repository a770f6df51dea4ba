"""Turning the keys that are held into one of the rules' actions."""

from functools import lru_cache

from textquest.games.crystal.controls import SideViewControls
from textquest.games.crystal.flow_controls import FlowControls
from textquest.games.crystal.rules.actions import COMMANDS, allows, join_action
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.world import World
from textquest.input.bindings import Keymap
from textquest.input.held_keys import FLOW_MODES, HeldInput


def new_controls(keymap: Keymap, mode: str, releases_seen: bool = False) -> SideViewControls:
    kind = FlowControls if mode in FLOW_MODES else SideViewControls
    return kind(keymap, mode, releases_seen)


def next_action(controls: SideViewControls, world: World) -> str:
    return action_for(controls.read(world), world.powers)


@lru_cache(maxsize=256)
def action_for(held: HeldInput, powers: frozenset[Power]) -> str:
    asked = {name for name in held.actions if allows(powers, name)}
    horizontal = ("", "right", "left")[held.dx]
    vertical = ("", "down", "jump")[held.dy]
    if vertical == "jump" and "crystal_jump" in asked:
        vertical = "crystal_jump"
    command = next((command for command in reversed(COMMANDS) if command in asked), "")
    return join_action(horizontal, vertical, command)
