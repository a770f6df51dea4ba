"""The ways into the dungeon."""

from pathlib import Path

from textquest.arcade.run import Practice, saved_game
from textquest.core.game import Game, Setup
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens.play import PlayScene
from textquest.store.saves import Save
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


def open_title(shell: Shell) -> None:
    from textquest.games.dungeon.screens.title import DungeonTitle

    shell.push(DungeonTitle(shell))


def open_practice(shell: Shell, game: Game, record: Path | None) -> None:
    assert isinstance(game, Dungeon)
    shell.push(PlayScene(shell, Practice(shell, KIT, game, record)))


def open_campaign(shell: Shell, setup: Setup, slot: Slot) -> None:
    from textquest.games.dungeon.screens.campaign import Campaign

    shell.push(PlayScene(shell, Campaign(shell, KIT.begin(setup), slot)))


def open_save(shell: Shell, save: Save, slot: Slot) -> None:
    from textquest.games.dungeon.screens.campaign import Campaign

    scene = PlayScene(shell, Campaign(shell, saved_game(KIT, save, slot), slot))
    shell.push(scene)
    scene.resume_saved()
