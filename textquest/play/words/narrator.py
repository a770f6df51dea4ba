"""The base class of the narrators, each of which describes a game and carries out its commands."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from textquest.core.text import sentence
from textquest.play.words.things import Description, Numbering, Thing
from textquest.ui.outline import Command, Outline

FIRST_ADVICE = "Type help to hear the commands."


class Verb(NamedTuple):
    """A game's command, with its line of help."""

    usage: str  # The first word is the command's name.
    meaning: str  # A verb with no meaning is left out of the help.
    run: Callable[[str], str | None]
    aliases: tuple[str, ...] = ()


class GameNarrator(ABC):
    introduction: str  # The help begins with this.
    raw_help: str
    numbering: Numbering

    @abstractmethod
    def description(self) -> Description: ...

    @abstractmethod
    def known_things(self) -> list[Thing]:
        """Return everything that a command may name, with the nearest first."""

    @abstractmethod
    def verbs(self) -> Sequence[Verb]: ...

    @abstractmethod
    def play_raw(self, line: str) -> str | None:
        """Play a line if it is one of the game's own actions, or else return None."""

    @abstractmethod
    def status(self) -> str: ...

    @abstractmethod
    def map_heading(self) -> str: ...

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
        outline.say(
            *description.facts, *description.thing_lines(self.numbering, ", which map lists")
        )
        outline.intercept = self.play_raw
        for usage, _, run, aliases in self._all_verbs():
            outline.commands.append(Command(usage.split()[0].strip(","), run, aliases, False))

    def help(self) -> str:
        lines = [f"{verb.usage}\t{verb.meaning}" for verb in self._all_verbs() if verb.meaning]
        return "\n".join((self.introduction, *lines, self.raw_help, ""))

    def _all_verbs(self) -> list[Verb]:
        return [
            *self.verbs(),
            Verb("look", "", self._look, ("l", "examine", "x")),
            Verb("status", "", lambda _: self.status(), ("inventory", "i")),
            Verb("map", "List everything that you know of in this place.", self._map),
        ]

    def _look(self, rest: str) -> str:
        if rest.lower() in ("", "around"):
            return self.description().text(self.numbering)
        return self._map("") if rest.lower() == "all" else self.details(self.find(rest))

    def _map(self, rest: str) -> str:
        origin = self.description().origin
        lines = (self.numbering.line(thing, origin) for thing in self.known_things())
        return "\n".join((self.map_heading(), *lines))
