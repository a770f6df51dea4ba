"""The dungeon's actions. Each is named by a direction and a command, joined by `+`."""

from itertools import product
from typing import NamedTuple

STEPS = (0, 1, -1)
COMMANDS = ("", "attack", "aim", "lower", "bomb", "centre", "previous", "next")


class ParsedAction(NamedTuple):
    """An action, split into its direction and its command."""

    dx: int
    dy: int
    command: str


def action_name(dx: int = 0, dy: int = 0, command: str = "") -> str:
    parts = ("", "right", "left")[dx], ("", "down", "up")[dy], command
    return "+".join(filter(None, parts)) or "wait"


ACTIONS = {
    action_name(dx, dy, command): ParsedAction(dx, dy, command)
    for command, dy, dx in product(COMMANDS, STEPS, STEPS)
}
