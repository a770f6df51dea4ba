"""The ways into the dungeon. Each imports only the screens that it needs."""

from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens.play import PlayScene
from textquest.play.frontend import Entrances
from textquest.play.session import Run, RunNotes
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


class DungeonEntrances(Entrances[Dungeon]):
    def open_title(self, shell: Shell) -> None:
        from textquest.games.dungeon.screens.title import DungeonTitle

        shell.push(DungeonTitle(shell))

    def play_scene(self, shell: Shell, run: Run[Dungeon]) -> PlayScene:
        return PlayScene(shell, run)

    def campaign(self, shell: Shell, game: Dungeon, slot: Slot, notes: RunNotes) -> Run[Dungeon]:
        from textquest.games.dungeon.screens.campaign import Campaign

        return Campaign(shell, game, slot, notes)
