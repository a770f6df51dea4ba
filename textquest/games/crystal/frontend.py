"""Crystal's frontend, which opens its screens and its editors."""

from collections.abc import Sequence
from functools import partial

from textquest.core.game import Setup
from textquest.core.pack import Pack
from textquest.core.rng import fresh_seed
from textquest.games import LISTINGS
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.level_loader import parse_level
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.screens.play import PlayScene
from textquest.games.crystal.screens.view import CrystalView
from textquest.play.frontend import Editor
from textquest.play.realtime_frontend import RealTimeFrontend
from textquest.play.realtime_session import RealTimeSession, SessionNotes
from textquest.store.built_in_content import read_built_in
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


class CrystalFrontend(RealTimeFrontend[Crystal]):
    stop_action = "down"
    main_action = "jump"

    def view(self, game: Crystal) -> CrystalView:
        return CrystalView(game)

    def open_title(self, shell: Shell, pack: Pack | None = None) -> None:
        from textquest.games.crystal.screens.title import CrystalTitle

        shell.push(CrystalTitle(shell, self, pack))

    def play_only_level(self, shell: Shell, pack: Pack) -> None:
        from textquest.games.crystal.screens.story import show_opening
        from textquest.play.level_start import play_single_level

        game = KIT.new_game(pack.first_level, fresh_seed(), "normal", pack=pack)
        play_single_level(shell, self, game, partial(show_opening, shell, game))

    def play_scene(self, shell: Shell, session: RealTimeSession[Crystal]) -> PlayScene:
        return PlayScene(shell, session)

    def campaign(
        self, shell: Shell, game: Crystal, slot: Slot, notes: SessionNotes
    ) -> RealTimeSession[Crystal]:
        from textquest.games.crystal.screens.campaign import Campaign

        return Campaign(shell, game, slot, notes)

    def try_out_game(self) -> Crystal:
        level = parse_level("try-out", *read_built_in(KIT.name, "try-out", "level.toml"))
        return Crystal.begin(level, Setup(KIT.name, level.id))

    def editors(self) -> Sequence[Editor]:
        from textquest.editor.document_opener import DocumentOpener
        from textquest.editor.packs.pack_commands import GameParts
        from textquest.editor.packs.pack_opener import with_pack_editor
        from textquest.games.crystal.editor.document_type import DOCUMENT_TYPE
        from textquest.games.crystal.editor.level_editor import CrystalEditor, play_level

        parts = GameParts(self, play_level, DocumentOpener(DOCUMENT_TYPE, CrystalEditor))
        return with_pack_editor(LISTINGS[KIT.name].title, parts)


FRONTEND = CrystalFrontend(KIT)
