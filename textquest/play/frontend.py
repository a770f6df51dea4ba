"""The base class for the way into a game's screens and editors."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol

from textquest.core.game import Setup
from textquest.core.pack import SUFFIX, Pack
from textquest.kit import G, Kit
from textquest.play.view import View
from textquest.store.save_file import Save
from textquest.store.slots import Slot
from textquest.store.user_files import UserFiles
from textquest.ui.shell import Shell

if TYPE_CHECKING:
    from textquest.play.shared_link import SharedMode


class Editor(Protocol):
    """The way into the editor for one kind of a game's files."""

    noun: str
    files: UserFiles[str]  # Reading one of the player's files gives its document's name.
    title: str
    blurb: str

    def open_menu(self, shell: Shell) -> None: ...

    def open_new(self, shell: Shell) -> None: ...

    def open_file(self, shell: Shell, path: Path) -> None: ...

    def open_draft(self, shell: Shell, draft: Path) -> None: ...


class Frontend(ABC, Generic[G]):
    """The way into a game's screens and editors, which it imports only when they are wanted.

    A screen that needs its game's frontend is given it, since importing it would make a circle.
    """

    def __init__(self, kit: Kit[G]) -> None:
        self.kit = kit

    @abstractmethod
    def view(self, game: G) -> View[G]: ...

    @abstractmethod
    def open_title(self, shell: Shell, pack: Pack | None = None) -> None:
        """Open the game's title menu, or that of one of its packs."""

    @abstractmethod
    def play_only_level(self, shell: Shell, pack: Pack) -> None:
        """Play or resume a pack of one level, without asking for a difficulty or a slot."""

    @abstractmethod
    def open_practice(self, shell: Shell, game: G, record: Path | None) -> None:
        """Play a game without saving it, and write its replay to `record` if that is given."""

    @abstractmethod
    def open_campaign(self, shell: Shell, setup: Setup, slot: Slot) -> None:
        """Start a new game that is saved in `slot`, which the caller has claimed."""

    @abstractmethod
    def open_save(self, shell: Shell, save: Save, slot: Slot) -> None:
        """Resume a saved game in its claimed slot, or raise `DamagedFile`."""

    def record_from_password(self, shell: Shell, game: G, record: Path) -> None:
        self.open_practice(shell, game, record)

    def shared_mode(self) -> "SharedMode[Any] | None":
        """Return the way in which several players on a server share a game, if there is one."""
        return None

    def editors(self) -> Sequence[Editor]:
        """Return the game's editors. The first takes any file whose suffix none of them has."""
        return ()

    def pack_editor(self) -> Editor | None:
        return next((editor for editor in self.editors() if editor.files.suffix == SUFFIX), None)
