"""The "Your levels" menu, which lists the player's own levels and plays them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from textquest.core.errors import BadFile
from textquest.core.rng import fresh_seed
from textquest.play.frontend import Frontend
from textquest.ui.dialog import MenuScene, show_dialog, show_error
from textquest.ui.menu import Item
from textquest.ui.restore_backup import offer_backup
from textquest.ui.shell import Shell


class LevelList(MenuScene):
    title = "Your levels"
    width = 70

    def __init__(
        self,
        shell: Shell,
        frontend: Frontend[Any],
        play: Callable[[Shell, Any], None],
        record: Callable[[Path], str] = lambda path: "",
    ) -> None:
        """List the levels. `play` starts a game, and `record` gives a level's best result."""
        super().__init__(shell)
        self._kit, self._editor = frontend.kit, frontend.editors()[0]
        self._start, self._record = play, record
        self.on_uncovered()

    def on_uncovered(self) -> None:
        self.shell.writer.finish()
        names = self._editor.files.read_all(self.shell.folder)
        self._levels = [self._item(path, name) for path, name in names.items()]

    def text(self) -> str:
        return "" if self._levels else "There are none yet. What you make will be here to play."

    def items(self) -> Sequence[Item]:
        editor = Item("Level editor", partial(self._editor.open_menu, self.shell))
        return [*self._levels, editor, Item("Back", self.back)]

    def _item(self, path: Path, title: str | BadFile) -> Item:
        play = partial(self._play, path)
        if isinstance(title, BadFile):
            return Item(path.stem, play, "can't be read", alarm=True)
        record = self._record(path)
        return Item(title or path.stem, play, record or path.name, note=record and path.name)

    def _play(self, path: Path) -> None:
        try:
            game = self._kit.new_game(path, fresh_seed(), "normal")
        except BadFile as error:
            if offer_backup(self.shell, path, self._editor.files.read, partial(self._play, path)):
                return
            text = str(BadFile(path.name, error.problem, error.line))
            edit = Item("Open it in the editor", partial(self._open_in_editor, path))
            show_dialog(self.shell, "It can't be played yet", text, edit, Item("Back"))
            return
        self.shell.pop()
        self._start(self.shell, game)

    def _open_in_editor(self, path: Path) -> None:
        try:
            self._editor.open_file(self.shell, path)
        except BadFile as error:
            show_error(self.shell, "This needs a text editor", error)
