"""The dungeon's front end, which opens its screens and its editors."""

from collections.abc import Sequence
from functools import partial

from textquest.core.game import Json, Setup
from textquest.core.pack import Pack
from textquest.core.rng import fresh_seed
from textquest.games import LISTINGS
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.level_loader import parse_level
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens.play import PlayScene
from textquest.games.dungeon.screens.view import DungeonView
from textquest.play.frontend import Editor
from textquest.play.realtime_frontend import RealTimeFrontend
from textquest.play.realtime_session import RealTimeSession, SessionNotes
from textquest.store.built_in_content import read_built_in
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


class DungeonFrontend(RealTimeFrontend[Dungeon]):
    def view(self, game: Dungeon) -> DungeonView:
        return DungeonView(game)

    def open_title(self, shell: Shell, pack: Pack | None = None) -> None:
        from textquest.games.dungeon.screens.title import DungeonTitle

        shell.push(DungeonTitle(shell, self, pack))

    def play_only_level(self, shell: Shell, pack: Pack) -> None:
        from textquest.games.dungeon.screens.story import show_opening
        from textquest.play.level_start import play_single_level

        game = KIT.new_game(pack.first_level, fresh_seed(), "normal", pack=pack)
        play_single_level(shell, self, game, partial(show_opening, shell, game))

    def play_scene(self, shell: Shell, session: RealTimeSession[Dungeon]) -> PlayScene:
        scene = PlayScene(shell, session)
        scene.show_title = partial(self._show_main_menu, shell, session)
        return scene

    def campaign(
        self, shell: Shell, game: Dungeon, slot: Slot, notes: SessionNotes
    ) -> RealTimeSession[Dungeon]:
        from textquest.games.dungeon.screens.campaign import Campaign

        return Campaign(shell, game, slot, notes)

    def is_run_of(self, save: Json, setup: Setup) -> bool:
        from textquest.games.dungeon.screens.run_summary import run_setup

        if (save.get("level"), save.get("seed")) != (setup.level, setup.seed):
            return False
        carry = stored if isinstance(stored := save.get("carry"), dict) else {}
        opening = carry.get("hero", ""), carry.get("tier", 0), bool(carry.get("daily"))
        return run_setup(setup.seed, *opening) == setup

    def try_out_game(self) -> Dungeon:
        level = parse_level("try-out", *read_built_in(KIT.name, "try-out", "level.toml"))
        return Dungeon.begin(level, Setup(KIT.name, level.id))

    def editors(self) -> Sequence[Editor]:
        from textquest.editor.document_opener import DocumentOpener
        from textquest.editor.packs.pack_commands import GameParts
        from textquest.editor.packs.pack_opener import with_pack_editor
        from textquest.games.dungeon.editor.document_type import DOCUMENT_TYPE
        from textquest.games.dungeon.editor.level_editor import DungeonEditor, play_level

        parts = GameParts(self, play_level, DocumentOpener(DOCUMENT_TYPE, DungeonEditor))
        return with_pack_editor(LISTINGS[KIT.name].title, parts)

    def _show_main_menu(self, shell: Shell, left: RealTimeSession[Dungeon]) -> None:
        from textquest.games.dungeon.screens.title import show_main_menu

        show_main_menu(shell, self, left)


FRONTEND = DungeonFrontend(KIT)
