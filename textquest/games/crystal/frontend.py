"""The ways into Crystal. Each imports only the screens that it needs."""

from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.screens.play import PlayScene
from textquest.play.frontend import Entrances
from textquest.play.session import Run, RunNotes
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


class CrystalEntrances(Entrances[Crystal]):
    def open_title(self, shell: Shell) -> None:
        from textquest.games.crystal.screens.title import CrystalTitle

        shell.push(CrystalTitle(shell))

    def play_scene(self, shell: Shell, run: Run[Crystal]) -> PlayScene:
        return PlayScene(shell, run)

    def campaign(self, shell: Shell, game: Crystal, slot: Slot, notes: RunNotes) -> Run[Crystal]:
        from textquest.games.crystal.screens.campaign import Campaign

        return Campaign(shell, game, slot, notes)
