"""The "Packs" menu of a game, which opens, installs, makes and removes packs."""

import contextlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from textquest.core.errors import BadFile, TextquestError
from textquest.core.pack import SUFFIX, Pack, name_of
from textquest.core.text import counted
from textquest.play.frontend import Frontend
from textquest.store import pack_library
from textquest.store.atomic_files import erase
from textquest.store.user_files import UserFiles
from textquest.ui.dialog import Dialog, MenuScene, reporting_errors, show_error
from textquest.ui.menu import Item
from textquest.ui.prompts import Prompt
from textquest.ui.shell import Shell

LONGEST_PATH = 1_000


class PackList(MenuScene):
    title = "Packs"
    width = 76
    remove_hint = "uninstall"

    def __init__(self, shell: Shell, frontend: Frontend[Any]) -> None:
        super().__init__(shell)
        self._frontend, self._kit = frontend, frontend.kit
        self._editor = frontend.pack_editor()
        self.on_uncovered()

    def on_uncovered(self) -> None:
        self.shell.writer.finish()
        kinds = pack_library.packs_by_kind(self.shell.folder, self._kit.name)
        self._packs = [self._item(kind, *each) for kind in kinds for each in kinds[kind].items()]

    def text(self) -> str:
        return "A pack is a whole campaign, with its own story and passwords."

    def items(self) -> Sequence[Item]:
        installing = Item("Install a pack…", self._ask_path, note=f"A friend's {SUFFIX} file.")
        items = [*self._packs] if self.shell.hosted else [*self._packs, installing]
        if self._editor:
            make = partial(self._editor.open_menu, self.shell)
            items.append(Item("Make a pack…", make, note="Or change one that you have made."))
        return [*items, Item("Back", self.back)]

    def _item(self, kind: str, path: Path, pack: Pack | BadFile) -> Item:
        title = name_of(path) if isinstance(pack, BadFile) else pack.title
        remove = partial(self._ask_to_remove, path, title) if kind == "installed" else None
        if isinstance(pack, BadFile):
            if kind == "yours" and (unfinished := self._unfinished_item(path)):
                return unfinished
            why = partial(show_error, self.shell, "Can't open this pack", pack)
            return Item(title, why, "can't be read", "Choose it to see why.", None, remove, True)
        noun = self._kit.level_noun
        value = f"{counted(len(pack.levels), noun)}, {kind}"
        play = partial(self._frontend.open_title, self.shell, pack)
        return Item(title, play, value, f"{pack.summary(noun)}.", remove=remove)

    def _unfinished_item(self, folder: Path) -> Item | None:
        """Return the item of a pack that lacks only levels, which leads to the pack editor."""
        with contextlib.suppress(BadFile):
            pack = pack_library.open_pack(folder, unfinished=True)
            if self._editor and pack.game == self._kit.name:
                edit = reporting_errors(
                    self.shell, partial(self._editor.open_file, self.shell, folder)
                )
                state = "a level is missing" if pack.levels else "no levels yet"
                return Item(pack.title, edit, f"{state}, yours", "Choose it to go on making it.")
        return None

    def _ask_path(self) -> None:
        note = f"Type or paste its path, such as ~/Downloads/gift{SUFFIX}"
        self.shell.push(Prompt(self.shell, "Install a pack", "", self._install, LONGEST_PATH, note))

    def _install(self, typed: str) -> None:
        from textquest.packs.packing import install

        if not typed:
            return
        files = UserFiles("", SUFFIX, pack_library.open_pack)
        pack = files.read(files.typed_path(Path(), typed))
        if pack.game != self._kit.name:
            raise TextquestError(f"that pack is for {pack.game}; install it from that game's menu")
        installed, replaced = install(self._kit, pack, self.shell.folder)
        self.on_uncovered()
        self.menu.index = [item.label for item in self._packs].index(installed.title)
        self.shell.notify(f"{installed.title} is {'updated' if replaced else 'installed'}")

    def _ask_to_remove(self, path: Path, title: str) -> None:
        def remove() -> None:
            try:
                erase(path)
            except BadFile as error:
                show_error(self.shell, "Can't remove this pack", error)
            self.on_uncovered()

        text = f"Remove {title}? Its saves are kept, and go on if it is installed again."
        answers = Item("Keep it"), Item("Uninstall it", remove)
        self.shell.push(Dialog(self.shell, "Uninstall?", text, *answers))
