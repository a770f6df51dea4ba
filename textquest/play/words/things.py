"""The things that a description names, and the numbers by which a player refers to them."""

import re
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from textquest.core.errors import UnknownName
from textquest.core.geometry import Point
from textquest.core.plain_text import bearing, plain
from textquest.core.text import sentence
from textquest.ui.typed_names import as_number, matches, quoted, suggestion, words_of

MOST_CHARACTERS = 900  # A description lists no more things once it is this long.
MOST_THINGS = 9
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
COMPASS = {"west": (-1, 0), "east": (1, 0), "north": (0, -1), "south": (0, 1)}
DIAGONALS = {"northwest": (-1, -1), "northeast": (1, -1), "southwest": (-1, 1), "southeast": (1, 1)}
INITIALS = {"west": "w", "east": "e", "north": "n", "south": "s"}
INITIALS |= {"northwest": "nw", "northeast": "ne", "southwest": "sw", "southeast": "se"}
FILLER = ("to", "the", "at", "a", "an", "on", "toward", "towards", "into", "number")


class Thing(NamedTuple):
    key: Hashable  # This stays the same while the thing moves.
    kind: str  # A player may call the thing by its kind, too.
    name: str
    cell: Point
    state: str = ""
    about: str = ""  # This is told only to a player who looks at the thing.
    place: str = ""  # This names the map that the thing is on, if it isn't the hero's.


class Numbering:
    """The numbers of things. Each is given when its thing is first named, and never changes."""

    def __init__(self, numbers: dict[Hashable, int] | None = None) -> None:
        self._numbers = numbers or {}

    def of(self, thing: Thing) -> int:
        if thing.key not in self._numbers:
            self._numbers[thing.key] = self.highest + 1
        return self._numbers[thing.key]

    @property
    def highest(self) -> int:
        return max(self._numbers.values(), default=0)

    def mention(self, thing: Thing) -> str:
        return f"{thing.name} (number {self.of(thing)})"

    def line(self, thing: Thing, origin: Point) -> str:
        where = f"in {thing.place}" if thing.place else bearing(origin, thing.cell)
        facts = filter(None, (thing.name, where, thing.state))
        return f"{self.of(thing)}. {sentence(', '.join(facts))}"

    def find(self, typed: str, things: Sequence[Thing]) -> Thing:
        """Return the thing with the number that was typed, or else the first of that name."""
        words = [word for word in typed.split() if word.lower() not in FILLER] or [typed]
        if (number := as_number(words[-1].strip("()"))) is not None:
            for thing in things:
                if self._numbers.get(thing.key) == number:
                    return thing
            # One answer serves for what is gone, hidden or yet to come, so that it reveals nothing.
            raise UnknownName(f"nothing in sight has the number {number}. Type look or map")
        typed, names = " ".join(words), [thing.name for thing in things]
        if found := matches(typed, names) or matches(typed, [thing.kind for thing in things]):
            return things[found[0]]
        guess = suggestion(typed, names, "Type map to hear what you know of.")
        raise UnknownName(f"you know of no {quoted(typed)} here. {guess}")


class Description(NamedTuple):
    dangers: list[str]
    facts: list[str]  # These tell of the hero, and then of the goal.
    origin: Point
    things: list[Thing]  # The most important come first.
    unlisted: int = 0  # This many lesser things are in sight, too.
    ground: str = ""  # This tells how far the hero could walk.

    def thing_lines(self, numbering: Numbering, advice: str = "") -> list[str]:
        """Return a line for each thing that there is room for, and a count of the others."""
        lines: list[str] = []
        room = MOST_CHARACTERS - sum(map(len, self.dangers + self.facts)) - len(self.ground)
        for thing in self.things[:MOST_THINGS]:
            lines.append(numbering.line(thing, self.origin))
            if (room := room - len(lines[-1]) - 1) < 0:
                break
        more = len(self.things) - len(lines) + self.unlisted
        return lines + [f"And {more} more{advice}."] * bool(more)

    def text(self, numbering: Numbering) -> str:
        lines = *self.dangers, *self.facts, self.ground, *self.thing_lines(numbering)
        return "\n".join(map(plain, filter(None, lines)))


def read_direction(word: str) -> Point | None:
    """Return the step for a compass point or its initials, or for a direction or its start."""
    word = word.lower()
    for point, step in (COMPASS | DIAGONALS).items():
        if word in (point, INITIALS[point]):
            return step
    return next((step for way, step in DIRECTIONS.items() if word and way.startswith(word)), None)


def read_offset(typed: str, usual: int = 1) -> Point | None:
    """Return the offset in text such as `left`, `left 3` or `3 left and 2 up`, or else None."""
    words = [word for word in words_of(typed) if word not in ("and", "cells", "steps", *FILLER)]
    ways = [read_direction(word) for word in words if not re.fullmatch("[0-9]{1,4}", word)]
    counts = [int(word) for word in words if re.fullmatch("[0-9]{1,4}", word)]
    if not ways or None in ways or len(counts) not in (0, len(ways)):
        return None
    steps = zip(filter(None, ways), counts or [usual] * len(ways), strict=True)
    moves = [(dx * count, dy * count) for (dx, dy), count in steps]
    return sum(dx for dx, _ in moves), sum(dy for _, dy in moves)
