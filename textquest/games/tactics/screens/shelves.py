"""A player's own parties, quests and saved games, each kind in a folder of its own."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from textquest.core.errors import BadFile
from textquest.games.tactics.files import games, parties, quests
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.things import id_of
from textquest.ui.shell import Shell

T = TypeVar("T")


class Shelved(NamedTuple, Generic[T]):
    name: str  # The file's, or an included one's id.
    content: T | BadFile


class Shelf(NamedTuple, Generic[T]):
    folder_name: str
    suffix: str
    read: Callable[[Path], T]

    def folder(self, shell: Shell) -> Path:
        return shell.folder / KIT.name / self.folder_name

    def path_for(self, shell: Shell, name: str) -> Path:
        """Only a name's letters and digits reach the file's."""
        return self.folder(shell) / ((id_of(name) or "unnamed") + self.suffix)

    def contents(self, shell: Shell) -> list[Shelved[T]]:
        """A bad file is listed with its fault, and hides none of the others."""
        shell.scribe.finish()
        try:
            paths = sorted(self.folder(shell).iterdir(), key=lambda path: path.name.casefold())
        except OSError:
            return []
        ours = (p for p in paths if p.suffix.lower() == self.suffix and p.name[0] != ".")
        return [Shelved(path.name, self._opened(path)) for path in ours]

    def _opened(self, path: Path) -> T | BadFile:
        try:
            return self.read(path)
        except BadFile as fault:
            return fault


PARTIES = Shelf(parties.FOLDER, parties.SUFFIX, parties.read_party)
QUESTS = Shelf("quests", quests.SUFFIX, quests.read_quest)
GAMES = Shelf("games", games.SUFFIX, games.read_game)
