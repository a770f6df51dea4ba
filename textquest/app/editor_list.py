"""The menu of editors, and the launcher's item that reopens an unsaved draft."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from textquest.core.errors import BadFile
from textquest.games import LISTINGS, load_frontend
from textquest.store.drafts import Draft, list_drafts
from textquest.ui.dialog import MenuScene, show_error
from textquest.ui.menu import Item
from textquest.ui.shell import Shell


class EditorList(MenuScene):
    needs_screen = "The editors need the screen. Levels and quests are also text files."
    title = "Editors"
    width = 70

    def __init__(self, shell: Shell, games: Iterable[str]) -> None:
        super().__init__(shell)
        self._editors = [editor for game in games for editor in load_frontend(game).editors()]

    def items(self) -> Sequence[Item]:
        return [
            *(Item(c.title, partial(c.open_menu, self.shell), note=c.blurb) for c in self._editors),
            Item("Back", self.back),
        ]


def draft_items(shell: Shell) -> list[Item]:
    """Return a list of one menu item that reopens the latest draft, or an empty list."""
    shell.writer.finish()
    for path, draft in list_drafts(shell.folder).items():
        if draft.game in LISTINGS:
            note = f"A {draft.noun} for {LISTINGS[draft.game].title}, with unsaved changes."
            resume = partial(_resume, shell, path, draft)
            return [Item("Keep editing", resume, draft.name or "Untitled", note)]
    return []


def _resume(shell: Shell, path: Path, draft: Draft) -> None:
    try:
        for editor in load_frontend(draft.game).editors():
            if editor.noun == draft.noun:
                editor.open_draft(shell, path)
    except BadFile as error:
        show_error(shell, "Can't open this draft", error)
