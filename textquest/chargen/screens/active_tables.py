"""The tables and texts in force, read afresh for each piece of work so that edits take effect."""

from collections.abc import Callable
from typing import NamedTuple

from textquest.chargen.rules.rule_book import Book
from textquest.chargen.screens.base_screen import choose
from textquest.chargen.tables.loader import load_book
from textquest.chargen.tables.table_files import Shelf
from textquest.chargen.tables.texts import Texts
from textquest.core.errors import BadFile
from textquest.ui.menu import Item
from textquest.ui.shell import Shell


class Study(NamedTuple):
    shelf: Shelf
    book: Book
    texts: Texts

    @classmethod
    def of(cls, shelf: Shelf) -> "Study":
        return cls(shelf, load_book(shelf), Texts(shelf))


def with_study(shell: Shell, then: Callable[[Study], object]) -> None:
    try:
        study = Study.of(Shelf.of(shell.folder))
    except BadFile as fault:
        choose(
            shell,
            "A mistake in one of your tables",
            str(fault),
            Item("I have mended it: try again", lambda: with_study(shell, then)),
            Item("Use the built-in tables this time", lambda: then(Study.of(Shelf()))),
            Item("Cancel"),
        )
    else:
        then(study)
