"""The dungeon's actions. Each is named by a direction and a command, joined by `+`."""

from itertools import product
from typing import NamedTuple

STEPS = (0, 1, -1)
COMMANDS = ("", "attack", "aim", "lower", "bomb", "centre", "previous", "next")
FLASK_COMMANDS = ("use_1", "use_2", "use_3")
CHOICES = ("choose_1", "choose_2", "choose_3", "choose_4", "choose_5")
LEAVE = "leave"  # This and `CHOICES` answer an offer.


class ParsedAction(NamedTuple):
    """An action, split into its direction and its command."""

    dx: int
    dy: int
    command: str


def action_name(dx: int = 0, dy: int = 0, command: str = "") -> str:
    parts = ("", "right", "left")[dx], ("", "down", "up")[dy], command
    return "+".join(filter(None, parts)) or "wait"


def _with_directions(commands: tuple[str, ...]) -> dict[str, ParsedAction]:
    return {
        action_name(dx, dy, command): ParsedAction(dx, dy, command)
        for command, dy, dx in product(commands, STEPS, STEPS)
    }


ACTIONS = _with_directions(COMMANDS)  # These are always legal.
FLASK_ACTIONS = _with_directions(FLASK_COMMANDS)  # These are legal once the hero has a belt.
