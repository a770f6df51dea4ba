"""The base class of the narrators, each of which describes a game and carries out its commands."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from textquest.core.errors import BadRequest
from textquest.core.text import sentence
from textquest.play.words.things import INITIALS, Description, Numbering, Thing
from textquest.ui.outline import Command, Outline
from textquest.ui.typed_names import as_number

Commands = dict[str, Callable[[str], str | None]]  # Each takes the rest of the line.
# A command may also be typed as any of these, in full.
ALIASES = {
    "go": ("g", "walk", "move", "run", "take", "get", "enter"),
    "attack": ("a", "hit", "kill", "fight", "strike", "thrust"),
    "look": ("l", "x", "examine"),
    "status": ("i", "inventory"),
    "use": ("open", "press", "push", "unlock", "drink", "items"),
    "dodge": ("retreat", "flee"),
    "wait": ("z", "rest"),
    "menu": ("pause",),
    "jump": ("j", "leap"),
    "right": ("r",),
    "up": ("u",),
    "down": ("d",),
    **{point: (initials,) for point, initials in INITIALS.items()},
    "wield": ("weapon", "equip"),
    "flask": ("throw",),
    "cast": ("c",),
    "stay": ("s", "wait", "pass", "skip"),
    "all": ("party", "everyone"),
    "hero": ("select", "next"),
    "magic": ("spells",),
}
FIRST_ADVICE = "Type help to hear the commands."


class GameNarrator(ABC):
    instructions: str  # This is the help, which the game's title gives too.
    numbering: Numbering

    @abstractmethod
    def description(self) -> Description: ...

    @abstractmethod
    def known_things(self) -> list[Thing]:
        """Return everything that a command may name, with the nearest first."""

    @abstractmethod
    def commands(self) -> Commands: ...

    @abstractmethod
    def play_raw(self, line: str) -> str | None:
        """Play a line if it is one of the game's own actions, or else return None."""

    @abstractmethod
    def status(self) -> str: ...

    @abstractmethod
    def map_heading(self) -> str: ...

    def help(self) -> str:
        return self.instructions

    def catch_up(self) -> None:
        """Announce whatever has happened in the game that no command has reported."""

    def details(self, thing: Thing) -> str:
        line = self.numbering.line(thing, self.description().origin)
        return f"{line} {sentence(thing.about)}" if thing.about else line

    def find(self, typed: str) -> Thing:
        return self.numbering.find(typed, self.known_things())

    def describe_in(self, outline: Outline) -> None:
        description = self.description()
        outline.warnings += description.dangers
        outline.say(*description.facts, *self.near_lines(description))
        outline.intercept = self._intercept
        for name, run in self.all_commands().items():
            outline.commands.append(Command(name, run, ALIASES.get(name, ()), listed=False))

    def near_lines(self, description: Description) -> list[str]:
        """Return what is said of the hero's surroundings without being asked."""
        return [description.ground, *description.thing_lines(self.numbering, ", which map lists")]

    def all_commands(self) -> Commands:
        common: Commands = {"look": self._look, "status": lambda _: self.status(), "map": self._map}
        return self.commands() | common

    def _intercept(self, line: str) -> str | None:
        if (number := as_number(line)) is not None:
            raise BadRequest(
                f"say what to do, as in: go {number}, attack {number} or look {number}"
            )
        return self.play_raw(line)

    def _look(self, rest: str) -> str:
        if rest.lower() in ("", "around"):
            return self.description().text(self.numbering)
        return self._map("") if rest.lower() == "all" else self.details(self.find(rest))

    def _map(self, rest: str) -> str:
        origin = self.description().origin
        lines = (self.numbering.line(thing, origin) for thing in self.known_things())
        return "\n".join((self.map_heading(), *lines))
