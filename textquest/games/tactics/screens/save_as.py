"""The dialogs for saving a party or a game under a name."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from attrs import evolve

from textquest.canvas.canvas import Canvas
from textquest.core.errors import BadFile
from textquest.core.geometry import Rect
from textquest.core.limits import NAME_LENGTH
from textquest.games.tactics.files import file_kinds
from textquest.games.tactics.files.parties import (
    USER_PARTIES,
    parse_party,
    party_data,
    party_file_data,
)
from textquest.games.tactics.files.saved_games import USER_GAMES, game_text
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.rules.items import id_of
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.screens.descriptions import quest_title
from textquest.games.tactics.screens.dialogs import CANCEL, Popup, show_popup
from textquest.input.events import Input, Key, Paste
from textquest.store.user_files import UserFiles
from textquest.ui.decorations import Hints
from textquest.ui.menu import Item
from textquest.ui.overwrite_prompt import NamedFile, save_or_ask_to_replace
from textquest.ui.shell import Shell
from textquest.ui.text_field import TextField

MENU_KEYS = ("up", "down", "enter", "esc", "tab", "shift+tab")


class NameDialog(Popup):
    """A popup that asks for a name. It starts filled in, so that a mouse or a pad is enough."""

    takes_all_keys = True

    def __init__(self, shell: Shell, title: str, name: str, take: Callable[[str], None]) -> None:
        self._field = field = TextField(NAME_LENGTH)
        field.insert(name)
        save = Item("Save", lambda: take(field.text.strip() or name))
        super().__init__(shell, title, "Name\n", save, CANCEL)

    def hints(self) -> Hints:
        return [("Type", "a name"), ("Enter", "choose"), ("Esc", "back")]

    def active_text(self) -> TextField:
        return self._field

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        super().draw_text(canvas, inside, lines)
        self._field.draw(canvas, inside._replace(y=inside.y + 1, height=1))

    def handle(self, event: Input) -> None:
        typed = isinstance(event, Key) and not event.name.startswith(("pad:", *MENU_KEYS))
        self._field.handle(event)
        if not typed and not isinstance(event, Paste):
            super().handle(event)


def save_party(shell: Shell, party: Party) -> None:
    def contents(name: str, replaced: bytes | None) -> bytes:
        from textquest.editor.toml_patching import rewritten

        named = evolve(party, name=name)
        if not replaced:
            return file_kinds.document_text(party_data(named)).encode(errors="replace")
        # The old file's comments and layout are kept.
        old = parse_party(name, file_kinds.decode_source(name, replaced, "party"))
        before, after = party_file_data(old), party_file_data(named)
        text = rewritten(replaced, before, after, partial(parse_party, ""))
        return replaced if old == named else text.encode(errors="replace")

    def losses(path: Path) -> str:
        # A hero may have been added to the file since this party was loaded from it.
        ours = {hero.name for hero in party.heroes}
        lost = [hero.name for hero in USER_PARTIES.read(path).heroes if hero.name not in ours]
        return f" Replacing it would lose {', '.join(lost)}." * bool(lost)

    _ask_name(shell, "Save the party", USER_PARTIES, party.name, contents, losses)


def save_game(shell: Shell, progress: Progress) -> None:
    def contents(name: str, replaced: bytes | None) -> bytes:
        return game_text(progress).encode(errors="replace")

    def losses(path: Path) -> str:
        return f"\n\n{USER_GAMES.read(path).summary}"

    name = quest_title(progress.level, progress.quest)
    _ask_name(shell, "Save the game", USER_GAMES, name, contents, losses)


def _ask_name(
    shell: Shell,
    title: str,
    files: UserFiles[Any],
    usual: str,
    contents: Callable[[str, bytes | None], bytes],
    losses: Callable[[Path], str],
) -> None:
    def take(name: str) -> None:
        path = files.folder(shell.folder) / ((id_of(name) or "unnamed") + files.suffix)

        def ask(replace: Callable[[], None] | None) -> None:
            text = f"There is already a file called {path.name}."
            try:
                text += losses(path)
            except BadFile:
                text += " It can't be opened."
            other = Item(
                "Use another name", lambda: shell.push(NameDialog(shell, title, name, take))
            )
            answers = *[Item("Replace it", replace)] * bool(replace), other, CANCEL
            show_popup(shell, title, text, *answers)

        file = NamedFile(path, partial(contents, name), files.read)
        save_or_ask_to_replace(shell, file, partial(shell.notify, f"Saved as {path.name}"), ask)

    shell.push(NameDialog(shell, title, usual, take))
