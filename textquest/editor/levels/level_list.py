"""A player's own levels, to be played."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from textquest.core.errors import BadFile
from textquest.core.rng import fresh_seed
from textquest.editor.levels.document_type import LevelCraft
from textquest.ui.dialog import Dialog, MenuScene, show_error
from textquest.ui.menu import Item
from textquest.ui.restore_backup import offer_backup
from textquest.ui.shell import Shell


class Shelf(MenuScene):
    title = "Your levels"
    width = 70

    def __init__(
        self,
        shell: Shell,
        craft: LevelCraft,
        play: Callable[[Shell, Any], None],
        record: Callable[[Path], str] = lambda path: "",
    ) -> None:
        """`play` starts a new game of a level, and `record` gives the player's best on it."""
        super().__init__(shell)
        self._craft, self._start, self._record = craft, play, record
        self.on_uncovered()

    def on_uncovered(self) -> None:
        self.shell.writer.finish()
        self._levels = [
            Item(path.stem, partial(self._play, path), "can't be read", alarm=True)
            if isinstance(name, BadFile)
            else self._item(path, name)
            for path, name in self._craft.own(self.shell.folder).items()
        ]

    def text(self) -> str:
        return "" if self._levels else "There are none yet. What you make will be here to play."

    def items(self) -> Sequence[Item]:
        editor = Item("Level editor", partial(self._craft.enter, self.shell))
        return [*self._levels, editor, Item("Back", self.back)]

    def _item(self, path: Path, title: str) -> Item:
        record = self._record(path)
        play = partial(self._play, path)
        return Item(title or path.stem, play, record or path.name, note=record and path.name)

    def _play(self, path: Path) -> None:
        kit = self._craft.kit
        try:
            game = kit.new_game(path, fresh_seed(), "normal")
        except BadFile as fault:
            if offer_backup(self.shell, path, self._craft.read_file, partial(self._play, path)):
                return
            text = str(BadFile(path.name, fault.problem, fault.line))
            mend = Item("Open it in the editor", partial(self._mend, path))
            self.shell.push(Dialog(self.shell, "It can't be played yet", text, mend, Item("Back")))
            return
        self.shell.pop()
        self._start(self.shell, game)

    def _mend(self, path: Path) -> None:
        try:
            self._craft.enter(self.shell, path)
        except BadFile as fault:
            show_error(self.shell, "This needs a text editor", fault)
