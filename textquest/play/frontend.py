"""The base classes for the way into a game's screens and editors."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Generic, Protocol

from textquest.core.errors import BadFile
from textquest.core.game import Json, Setup
from textquest.core.pack import SUFFIX, Pack
from textquest.kit import G, Kit
from textquest.play.realtime_scene import RealTimeScene
from textquest.play.realtime_session import RealTimeSession, SessionNotes, read_attempts
from textquest.play.shared_link import SharedMode
from textquest.play.view import View
from textquest.store.save_file import DamagedFile, Save
from textquest.store.slots import Slot
from textquest.store.user_files import UserFiles
from textquest.ui.shell import Shell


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

    def shared_mode(self) -> SharedMode[Any] | None:
        """Return the way in which several players on a server share a game, if there is one."""
        return None

    def editors(self) -> Sequence[Editor]:
        """Return the game's editors. The first takes any file whose suffix none of them has."""
        return ()

    def pack_editor(self) -> Editor | None:
        return next((editor for editor in self.editors() if editor.files.suffix == SUFFIX), None)


class RealTimeFrontend(Frontend[G]):
    """A frontend whose game is played in one scene, a tick at a time."""

    stop_action = "stop"  # This action ends a walk that goes on by itself.
    main_action = "attack"  # The try-out teaches this action, whose name must be a verb.

    @abstractmethod
    def play_scene(self, shell: Shell, session: RealTimeSession[G]) -> RealTimeScene[G]: ...

    @abstractmethod
    def campaign(
        self, shell: Shell, game: G, slot: Slot, notes: SessionNotes
    ) -> RealTimeSession[G]: ...

    def try_out_game(self) -> G | None:
        """Return a harmless level that can't be won, for trying out the keys, if there is one."""
        return None

    def is_run_of(self, save: Json, setup: Setup) -> bool:
        """Return whether a save is of the endless run that `setup` begins."""
        return False

    def open_practice(self, shell: Shell, game: G, record: Path | None) -> None:
        shell.push(self.play_scene(shell, RealTimeSession(shell, self.kit, game, record)))

    def open_campaign(self, shell: Shell, setup: Setup, slot: Slot) -> None:
        self.open_in_slot(shell, self.kit.begin(setup), slot, SessionNotes())

    def open_save(self, shell: Shell, save: Save, slot: Slot) -> None:
        try:
            (game, notes), earlier_win = read_attempts(self.kit, slot.path, save.data)
        except BadFile as error:
            raise DamagedFile(slot.path, error.problem) from None
        session = self.campaign(shell, game, slot, notes)
        session.earlier_win = earlier_win
        shell.push(scene := self.play_scene(shell, session))
        scene.resume_saved()
        self._open_try_out_if_due(shell)

    def open_in_slot(self, shell: Shell, game: G, slot: Slot, notes: SessionNotes) -> None:
        """Play a new game that is saved in `slot` as it goes."""
        shell.push(self.play_scene(shell, self.campaign(shell, game, slot, notes)))
        self._open_try_out_if_due(shell)

    def _open_try_out_if_due(self, shell: Shell) -> None:
        """Cover the game that has just been opened, which waits until the try-out is over."""
        if shell.try_out_is_due and (game := self.try_out_game()):
            from textquest.play.try_out import TryOutScene

            play = self.play_scene(shell, RealTimeSession(shell, self.kit, game))
            shell.push(TryOutScene(shell, play, self.stop_action, self.main_action))
