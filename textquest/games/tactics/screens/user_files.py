"""A player's own parties, quests and saved games, each kind in a folder of its own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from textquest.core.errors import BadFile
from textquest.games.tactics.files import file_kinds, parties, quests, saved_games
from textquest.games.tactics.files.quest_document import Manuscript
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.items import id_of
from textquest.ui.dialog import show_error
from textquest.ui.restore_backup import offer_backup
from textquest.ui.shell import Shell

T = TypeVar("T")


class Shelved(NamedTuple, Generic[T]):
    name: str  # The file's, or an included one's id.
    content: T | BadFile


class Shelf(NamedTuple, Generic[T]):
    noun: str
    folder_name: str
    suffix: str
    read: Callable[[Path], T]
    read_unfinished: Callable[[Path], object] | None = None  # What this takes isn't damaged.

    def folder(self, shell: Shell) -> Path:
        return shell.folder / KIT.name / self.folder_name

    def path_for(self, shell: Shell, name: str) -> Path:
        """Only a name's letters and digits reach the file's."""
        return self.folder(shell) / ((id_of(name) or "unnamed") + self.suffix)

    def contents(self, shell: Shell) -> list[Shelved[T]]:
        """A bad file is listed with its fault, and hides none of the others."""
        shell.writer.finish()
        try:
            paths = sorted(self.folder(shell).iterdir(), key=lambda path: path.name.casefold())
        except OSError:
            return []
        ours = (p for p in paths if p.suffix.lower() == self.suffix and p.name[0] != ".")
        return [Shelved(path.name, self._opened(path)) for path in ours]

    def open(self, shell: Shell, name: str, take: Callable[[T], object]) -> None:
        """Hand on what a file holds, or else offer the version before, or else say why not."""
        path = self.folder(shell) / name
        content = self._opened(path)
        again = partial(self.open, shell, name, take)
        if not isinstance(content, BadFile):
            take(content)
        elif not offer_backup(shell, path, self.read_unfinished or self.read, again):
            show_error(shell, f"Can't open this {self.noun}", content)

    def _opened(self, path: Path) -> T | BadFile:
        try:
            return self.read(path)
        except BadFile as fault:
            return fault


def _read_manuscript(path: Path) -> Manuscript:
    return Manuscript.parse(path, file_kinds.read_source(path, "quest"))


PARTIES = Shelf("party", parties.FOLDER, parties.SUFFIX, parties.read_party)
QUESTS = Shelf("quest", "quests", quests.SUFFIX, quests.read_quest, _read_manuscript)
GAMES = Shelf("game", "games", saved_games.SUFFIX, saved_games.read_game)
