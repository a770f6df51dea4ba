"""An event that a quest's author has written: when it happens, and what happens then."""

from typing import NamedTuple

from textquest.core.geometry import Point, Rect

MAX_EVENTS = 32
MAX_AREA_CELLS = 2_500
WHENS = ("turn", "entered", "fallen", "opened")


class When(NamedTuple):
    kind: str = "turn"  # This is one of `WHENS`, and says which other field is used.
    turn: int = 0  # The party's turn of this number begins.
    area: Rect | None = None  # A hero or an ally walks into this.
    name: str = ""  # All units of this name or tag have fallen, or a box with this tag is opened.


class QuestEvent(NamedTuple):
    """An event happens once. Each part after `when` is unused if it is empty."""

    when: When
    say: str = ""  # Each line is one speech, which may begin with the speaker's name and a colon.
    arrive: str = ""  # The enemies of this name or tag are off the field until now.
    join: str = ""  # So is the ally of this name.
    change: str = ""  # The enemies of this name or tag take up `behaviour`.
    behaviour: str = "aggressive"
    clear: Rect | None = None  # Whatever can't be walked on here becomes `ground`.
    ground: str = "."

    @property
    def speeches(self) -> list[str]:
        return [line.strip() for line in self.say.splitlines() if line.strip()]

    @property
    def does_nothing(self) -> bool:
        return not any((self.speeches, self.arrive, self.join, self.change, self.clear))


def is_called(name: str, *names: str) -> bool:
    """Return whether an event's `name` is one of a thing's `names`, in any letter case."""
    return bool(name) and name.casefold() in map(str.casefold, names)


def cells_in(area: Rect | None) -> list[Point]:
    if not area:
        return []
    return [(x, y) for y in range(area.y, area.bottom) for x in range(area.x, area.right)]
