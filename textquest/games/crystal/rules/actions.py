"""Crystal's actions, each of which joins a horizontal move, a vertical move and a command."""

from functools import cache
from itertools import product
from typing import NamedTuple

from textquest.core.errors import unknown
from textquest.games.crystal.rules.powers import Power

WAIT = "wait"
HORIZONTAL = {"": 0, "right": 1, "left": -1}
VERTICAL = {"": 0, "jump": -1, "down": 1, "crystal_jump": -1}
THRUST_SIDES = {"thrust_right": 1, "thrust_left": -1}
BOMB_SIDES = {"bomb_right": 1, "bomb_left": -1}
COMMANDS = ("", *THRUST_SIDES, *BOMB_SIDES, "drag")
REQUIRED_POWERS = {
    "crystal_jump": Power.CRYSTAL_JUMP,
    "bomb_right": Power.BOMB,
    "bomb_left": Power.BOMB,
}


class ParsedAction(NamedTuple):
    """The parts of an action such as `left+jump+thrust_left`."""

    dx: int
    dy: int
    crystal_jump: bool
    command: str


def join_action(*parts: str) -> str:
    return "+".join(filter(None, parts)) or WAIT


def allows(powers: frozenset[Power], part: str) -> bool:
    return part not in REQUIRED_POWERS or REQUIRED_POWERS[part] in powers


@cache
def actions_by_name(powers: frozenset[Power]) -> dict[str, ParsedAction]:
    """Return every action that these powers allow, by name, starting with `wait`."""
    return {
        join_action(horizontal, vertical, command): ParsedAction(
            HORIZONTAL[horizontal], VERTICAL[vertical], vertical == "crystal_jump", command
        )
        for command, vertical, horizontal in product(COMMANDS, VERTICAL, HORIZONTAL)
        if all(allows(powers, part) for part in (vertical, command))
    }


def why_illegal(powers: frozenset[Power], action: str) -> str:
    """Return the reason why a hero with these powers can't take an action."""
    if isinstance(action, str) and action in actions_by_name(frozenset(Power)):
        lacking = [REQUIRED_POWERS[part] for part in action.split("+") if not allows(powers, part)]
        return f"{action!r} needs {lacking[0]}, which the hero hasn't earned on this level"
    return unknown("action", action, actions_by_name(powers))
