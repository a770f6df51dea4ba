"""Quest Creator's front end, which opens its screens and its editors."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textquest.core.errors import BadFile
from textquest.core.game import Setup
from textquest.core.pack import Pack
from textquest.games import LISTINGS
from textquest.games.tactics.files import quests
from textquest.games.tactics.files.snapshot import Progress, restore
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.game import Battle
from textquest.play.frontend import Editor, Frontend
from textquest.play.view import View
from textquest.store.save_file import DamagedFile, Save
from textquest.store.slots import Slot
from textquest.ui.shell import Shell

if TYPE_CHECKING:
    from textquest.play.shared_link import SharedMode


class TacticsFrontend(Frontend[Battle]):
    def view(self, game: Battle) -> View[Battle]:
        from textquest.games.tactics.screens.view import BattleView

        return BattleView(game)

    def open_title(self, shell: Shell, pack: Pack | None = None) -> None:
        from textquest.games.tactics.screens.title import TacticsTitle

        shell.push(TacticsTitle(shell, self, pack))

    def play_only_level(self, shell: Shell, pack: Pack) -> None:
        from textquest.games.tactics.screens.title import TacticsTitle

        TacticsTitle(shell, self, pack).continue_or_begin()

    def open_practice(self, shell: Shell, game: Battle, record: Path | None) -> None:
        from textquest.games.tactics.screens.battle import BattleScene
        from textquest.games.tactics.screens.session import TacticsSession

        if record:
            from textquest.games.tactics.screens.recorded_run import RecordedRun
            from textquest.games.tactics.screens.town import TownScene

            shell.push(town := TownScene(shell, RecordedRun(shell, game, record)))
            town.open_battle(game)
        else:
            shell.push(BattleScene(shell, TacticsSession(shell), game))

    def record_from_password(self, shell: Shell, game: Battle, record: Path) -> None:
        """Begin in town, where the party has its gold to spend."""
        from textquest.games.tactics.screens.recorded_run import RecordedRun
        from textquest.games.tactics.screens.town import TownScene

        run = RecordedRun(shell, game, record)
        run.progress = run.progress._replace(battle=None)
        shell.push(TownScene(shell, run))

    def open_campaign(self, shell: Shell, setup: Setup, slot: Slot) -> None:
        from textquest.games.tactics.screens.town import open_progress

        adventure = KIT.campaign_of(setup)
        before = tuple(adventure.levels)[: adventure.place_of(setup.level)] if adventure else ()
        progress = Progress.of(KIT.begin(setup))._replace(battle=None)
        elsewhere = (
            level
            for level in quests.quest_ids()
            if level not in before and quests.campaign_quest(level).is_won_by(progress.party)
        )
        progress = progress._replace(won=(*elsewhere, *before))
        open_progress(
            shell, progress, slot, "The party is in town, with its things refunded as gold."
        )

    def open_save(self, shell: Shell, save: Save, slot: Slot) -> None:
        from textquest.games.tactics.screens.town import open_progress

        try:
            progress = restore(slot.path, save.data)
        except BadFile as error:
            raise DamagedFile(slot.path, error.problem) from None
        open_progress(shell, progress, slot)

    def shared_mode(self) -> "SharedMode[Any]":
        from textquest.games.tactics.together.mode import SHARED_MODE

        return SHARED_MODE

    def editors(self) -> Sequence[Editor]:
        from textquest.editor.document_opener import DocumentOpener
        from textquest.editor.packs.pack_commands import GameParts
        from textquest.editor.packs.pack_opener import with_pack_editor
        from textquest.games.tactics.editor.document_types import PARTY_TYPE, QUEST_TYPE
        from textquest.games.tactics.editor.party_editor import PartyEditor
        from textquest.games.tactics.editor.playtest import play_level
        from textquest.games.tactics.editor.quest_editor import QuestEditor

        opener = DocumentOpener(QUEST_TYPE, QuestEditor)
        parts = GameParts(self, play_level, opener, DocumentOpener(PARTY_TYPE, PartyEditor))
        return with_pack_editor(LISTINGS[KIT.name].title, parts)


FRONTEND = TacticsFrontend(KIT)
