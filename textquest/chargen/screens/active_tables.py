"""Loading the generator's tables and texts anew for each task, so that edits take effect."""

from collections.abc import Callable
from typing import NamedTuple

from textquest.chargen.rules.rule_book import RuleBook
from textquest.chargen.tables.loader import load_book
from textquest.chargen.tables.table_files import TableFiles
from textquest.chargen.tables.texts import Texts
from textquest.core.errors import BadFile
from textquest.ui.dialog import show_dialog
from textquest.ui.menu import Item
from textquest.ui.shell import Shell


class ActiveTables(NamedTuple):
    files: TableFiles
    book: RuleBook
    texts: Texts

    @classmethod
    def of(cls, files: TableFiles) -> "ActiveTables":
        return cls(files, load_book(files), Texts(files))


def with_active_tables(shell: Shell, then: Callable[[ActiveTables], object]) -> None:
    try:
        tables = ActiveTables.of(TableFiles.of(shell.folder))
    except BadFile as error:
        show_dialog(
            shell,
            "A mistake in one of your tables",
            str(error),
            Item("I have mended it: try again", lambda: with_active_tables(shell, then)),
            Item("Use the built-in tables this time", lambda: then(ActiveTables.of(TableFiles()))),
            Item("Cancel"),
        )
    else:
        then(tables)
