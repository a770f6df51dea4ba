"""The way into the pack editor: making a pack, copying one, and the menu of the player's own."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.core.pack import MANIFEST, Pack, folded
from textquest.core.text import counted
from textquest.editor.document_opener import DocumentOpener
from textquest.editor.packs.document_type import PackDocument, PackType
from textquest.editor.packs.folders import path_within, write_copy, write_new_pack
from textquest.editor.packs.pack_commands import GameParts, ask_to_delete
from textquest.editor.packs.pack_editor import PackEditor
from textquest.store import pack_library
from textquest.store.atomic_files import unused_path
from textquest.store.built_in_content import is_built_in
from textquest.store.text_files import read_bytes
from textquest.ui.background_save import save_or_ask
from textquest.ui.dialog import MenuScene, reporting_errors
from textquest.ui.forms import FormRow, ask_choice
from textquest.ui.menu import Item
from textquest.ui.prompts import Prompt
from textquest.ui.shell import Shell

WritePack = Callable[[Path, str], None]  # It takes the pack's folder and its title.


def with_pack_editor(game_title: str, game: GameParts) -> list[DocumentOpener[Any]]:
    """Return a game's editors, of which the last is its pack editor."""
    packs = PackOpener(game_title, game)
    game.levels.open_pack_menu = packs.open_menu
    return [*filter(None, (game.levels, game.parties)), packs]


class PackOpener(DocumentOpener[PackDocument]):
    doc_type: PackType

    def __init__(self, game_title: str, game: GameParts) -> None:
        super().__init__(PackType(game.frontend.kit, game_title), partial(PackEditor, game=game))
        self.level_noun = game.levels.noun

    def open_menu(self, shell: Shell) -> None:
        shell.push(PackMenu(shell, self))

    def open_file(self, shell: Shell, path: Path) -> None:
        """Edit a folder or its manifest. A missing pack is begun, and a finished one is copied."""
        path = Path(os.path.normpath(path.absolute()))
        folder = path.parent if folded(path.name) == MANIFEST else path
        if is_built_in(path) or folder.is_file() or path.suffix == self.files.suffix:
            pack = pack_library.open_pack(path)
            pack.table().choice("game", [self.doc_type.game])
            self.open_menu(shell)
            self.open_copy(shell, pack)
        elif os.path.lexists(manifest := pack_library.manifest_in(folder)):
            super().open_file(shell, path_within(folder, manifest.name))
        else:
            self.open_menu(shell)
            self.open_new(shell, manifest)

    def open_new(self, shell: Shell, path: Path | None = None) -> None:
        def ask(blank: PackDocument) -> None:
            def write(folder: Path, title: str) -> None:
                write_new_pack(self.doc_type, folder, blank, title)

            self._ask_title(shell, blank.text("title"), write, path and path.parent)

        self.doc_type.create(shell, ask)

    def open_copy(self, shell: Shell, pack: Pack) -> None:
        def write(folder: Path, title: str) -> None:
            write_copy(self.doc_type, folder, pack, title)

        offer = "My " + pack.title.removeprefix("The ").removeprefix("My ")
        self._ask_title(shell, offer[: limits.NAME_LENGTH], write)

    def _ask_title(
        self, shell: Shell, offer: str, write: WritePack, folder: Path | None = None
    ) -> None:
        def named(answer: str) -> None:
            title = answer or offer
            place = folder or unused_path(self.files.path_for(shell.folder, title).with_suffix(""))
            edit = reporting_errors(shell, partial(self.open_file, shell, place))
            save_or_ask(shell, partial(write, place, title), edit)

        note = "You can change it later."
        shell.push(Prompt(shell, "The new pack's title", offer, named, limits.NAME_LENGTH, note))


class PackMenu(MenuScene):
    width = 70
    remove_hint = "delete"

    def __init__(self, shell: Shell, opener: PackOpener) -> None:
        super().__init__(shell)
        self.title, self._opener = opener.title, opener
        self.on_uncovered()

    def on_uncovered(self) -> None:
        self.shell.writer.finish()
        folders = pack_library.own_folders(self.shell.folder, self._opener.doc_type.game)
        self._packs = [self._item(folder) for folder in folders]

    def items(self) -> Sequence[Item]:
        copying = "Change a copy of an example, or of a pack that you have."
        return [
            Item("New pack", partial(self._opener.open_new, self.shell), note=self._opener.blurb),
            *self._packs,
            Item("Start from a copy…", self._ask_source, note=copying),
            Item("Back", self.back),
        ]

    def _item(self, folder: Path) -> Item:
        shell, opener, manifest = self.shell, self._opener, pack_library.manifest_in(folder)
        try:
            document = opener.doc_type.read_data(MANIFEST, read_bytes(manifest))
        except BadFile:
            title, size = folder.name, ""
        else:
            title = document.text("title") or folder.name
            size = counted(len(document.levels), opener.level_noun)
        return Item(
            title,
            reporting_errors(shell, partial(opener.open_file, shell, folder)),
            size or "can't be read",
            "" if shell.hosted else str(folder)[-190:],
            remove=partial(ask_to_delete, shell, folder, title, self.on_uncovered),
            alarm=not size,
        )

    def _ask_source(self) -> None:
        shell, opener = self.shell, self._opener
        rows = [
            FormRow(pack.title, partial(opener.open_copy, shell, pack), kind)
            for kind, found in pack_library.packs_by_kind(
                shell.folder, opener.doc_type.game
            ).items()
            for pack in pack_library.readable(found)
        ]
        if rows:
            ask_choice(shell, "Start from", rows)
        else:
            shell.notify("There is no pack to copy yet.")
