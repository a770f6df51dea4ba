"""The base class for the way into a real-time game."""

from abc import abstractmethod
from pathlib import Path

from textquest.core.errors import BadFile
from textquest.core.game import Json, Setup
from textquest.kit import G
from textquest.play.frontend import Frontend
from textquest.play.realtime_scene import RealTimeScene
from textquest.play.realtime_session import RealTimeSession, SessionNotes, read_attempts
from textquest.store.save_file import DamagedFile, Save
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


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
