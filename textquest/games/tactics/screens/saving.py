"""Saving a party or a game under a name."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from attrs import evolve

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.core.limits import NAME_LENGTH
from textquest.games.tactics.files.games import write_game
from textquest.games.tactics.files.parties import write_party
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.screens.boxes import CANCEL, Popup
from textquest.games.tactics.screens.shelves import GAMES, PARTIES, Shelf
from textquest.games.tactics.screens.words import title_of
from textquest.input.events import Input, Key, Paste
from textquest.ui.field import Field
from textquest.ui.frame import Hints
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

MENU_KEYS = ("up", "down", "enter", "esc", "tab", "shift+tab")


class NameBox(Popup):
    """It comes filled in, so that a mouse or a pad is enough."""

    takes_all_keys = True

    def __init__(self, shell: Shell, title: str, name: str, take: Callable[[str], None]) -> None:
        self._field = field = Field(NAME_LENGTH)
        field.insert(name)
        save = Item("Save", lambda: take(field.text.strip() or name))
        super().__init__(shell, title, "Name\n", save, CANCEL)

    def hints(self) -> Hints:
        return [("Type", "a name"), ("Enter", "choose"), ("Esc", "back")]

    def writing(self) -> Field:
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
    def write(path: Path, name: str) -> None:
        write_party(path, evolve(party, name=name))

    _ask_name(shell, "Save the party", PARTIES, party.name, write)


def save_game(shell: Shell, progress: Progress) -> None:
    name = title_of(progress.level, progress.quest)
    _ask_name(shell, "Save the game", GAMES, name, lambda path, _: write_game(path, progress))


def _ask_name(
    shell: Shell, title: str, shelf: Shelf[Any], usual: str, write: Callable[[Path, str], None]
) -> None:
    def take(name: str) -> None:
        path = shelf.path_for(shell, name)

        def store() -> None:
            shell.scribe.submit(lambda: write(path, name))
            shell.say(f"Saved as {path.name}")

        if os.path.lexists(path):
            text = f"There is already a file called {path.name}."
            other = Item("Use another name", lambda: shell.push(NameBox(shell, title, name, take)))
            shell.push(Popup(shell, title, text, Item("Replace it", store), other, CANCEL))
        else:
            store()

    shell.push(NameBox(shell, title, usual, take))
