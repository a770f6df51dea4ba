"""The ways into a real-time game."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Generic, cast

from textquest.core.errors import BadFile
from textquest.core.game import Game, Setup
from textquest.kit import G, Kit
from textquest.play.realtime_scene import Play
from textquest.play.session import Practice, Run, RunNotes
from textquest.store.save_file import Damaged, Save
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


class Entrances(ABC, Generic[G]):
    """A kit's `screens`, given the game's title, its play scene and its campaign."""

    def __init__(self, kit: Kit[G]) -> None:
        self._kit = kit

    @abstractmethod
    def open_title(self, shell: Shell) -> None: ...

    @abstractmethod
    def play_scene(self, shell: Shell, run: Run[G]) -> Play[G]: ...

    @abstractmethod
    def campaign(self, shell: Shell, game: G, slot: Slot, notes: RunNotes) -> Run[G]: ...

    def open_practice(self, shell: Shell, game: Game, record: Path | None) -> None:
        shell.push(self.play_scene(shell, Practice(shell, self._kit, cast(G, game), record)))

    def open_campaign(self, shell: Shell, setup: Setup, slot: Slot) -> None:
        run = self.campaign(shell, self._kit.begin(setup), slot, RunNotes())
        shell.push(self.play_scene(shell, run))

    def open_save(self, shell: Shell, save: Save, slot: Slot) -> None:
        try:
            game = self._kit.restore(slot.path, save.data)
        except BadFile as fault:
            raise Damaged(slot.path, fault.problem) from None
        scene = self.play_scene(shell, self.campaign(shell, game, slot, RunNotes.of(save)))
        shell.push(scene)
        scene.resume_saved()
