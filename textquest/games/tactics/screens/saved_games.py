"""The "Load a game" screen, which lists both autosaves and games saved under a name."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textquest.canvas.text_width import clip
from textquest.core.errors import BadFile
from textquest.games.tactics.files.saved_games import USER_GAMES
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.screens.palette import DAWN
from textquest.games.tactics.screens.user_files import open_user_file
from textquest.store.atomic_files import erase
from textquest.store.slots import Slot, used_slots
from textquest.ui.dialog import show_dialog, show_error
from textquest.ui.menu import Item
from textquest.ui.shell import Shell
from textquest.ui.slots_screen import SlotsScene

NAME_COLUMNS = 20


class SavedGameList(SlotsScene):
    sky = DAWN
    width = 78

    def __init__(
        self, shell: Shell, take_slot: Callable[[Slot], None], take: Callable[[Progress], None]
    ) -> None:
        super().__init__(shell, KIT.name, take_slot, new=False)
        self._take_progress = take

    def on_uncovered(self) -> None:
        super().on_uncovered()
        self._named = USER_GAMES.read_all(self.shell.folder)
        self._any_slots = bool(used_slots(self.shell.folder, KIT.name))

    def text(self) -> str:
        if self._any_slots or self._named:
            return ""
        folder = USER_GAMES.folder(self.shell.folder)
        return f"None yet. Your .gam files appear here if put in\n{folder}"

    def items(self) -> Sequence[Item]:
        items = list(super().items()) if self._any_slots else []
        for path, game in self._named.items():
            label = clip(path.name, NAME_COLUMNS)
            if isinstance(game, BadFile):
                why = partial(open_user_file, self.shell, USER_GAMES, "game", path.name, self._open)
                item = Item(label, why, "(can't be opened)", "Choose it to see why.", alarm=True)
            else:
                note = "It plays on in a new slot, and the file stays as it is."
                item = Item(label, partial(self._open, game), game.summary, note)
            items.append(item._replace(remove=partial(self._ask_to_erase, path)))
        return [*items, Item("Back", self.back)]

    def _ask_to_erase(self, path: Path) -> None:
        def remove() -> None:
            try:
                erase(path)
            except BadFile as error:
                show_error(self.shell, "Can't erase this save", error)
            self.on_uncovered()

        answers = Item("Keep it"), Item("Erase it for good", remove)
        show_dialog(self.shell, "Erase this save?", path.name, *answers)

    def _open(self, progress: Progress) -> None:
        self.shell.pop()
        self._take_progress(progress)
