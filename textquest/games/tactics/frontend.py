"""The ways into Quest Creator."""

from pathlib import Path

from textquest.core.errors import BadFile
from textquest.core.game import Game, Setup
from textquest.games.tactics.files.snapshot import Progress, restore
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.game import Battle
from textquest.store.save_file import Damaged, Save
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


def open_title(shell: Shell) -> None:
    from textquest.games.tactics.screens.title import TacticsTitle

    shell.push(TacticsTitle(shell, open_progress))


def open_practice(shell: Shell, game: Game, record: Path | None) -> None:
    from textquest.games.tactics.screens.battle import BattleScene
    from textquest.games.tactics.screens.session import Practice

    assert isinstance(game, Battle)
    shell.push(BattleScene(shell, Practice(shell, record), game))


def open_campaign(shell: Shell, setup: Setup, slot: Slot) -> None:
    open_progress(shell, Progress.of(KIT.begin(setup))._replace(battle=None), slot)


def open_save(shell: Shell, save: Save, slot: Slot) -> None:
    try:
        progress = restore(slot.path, save.data)
    except BadFile as fault:
        raise Damaged(slot.path, fault.problem) from None
    open_progress(shell, progress, slot)


def open_progress(shell: Shell, progress: Progress, slot: Slot) -> None:
    from textquest.games.tactics.screens.session import Campaign
    from textquest.games.tactics.screens.town import TownScene

    campaign = Campaign(shell, progress, slot)
    campaign.keep()
    shell.push(town := TownScene(shell, campaign))
    if progress.battle:
        town.take_the_field(progress.battle)
