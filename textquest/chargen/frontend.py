"""The launcher's entries for the generator. The screens are imported only when one is chosen."""

from functools import partial
from pathlib import Path

from textquest.chargen.own_files import character_drafts
from textquest.ui.menu import Item
from textquest.ui.shell import Shell


def launcher_item(shell: Shell) -> Item:
    note = "Make a character for the tabletop game."
    return Item("Powers & Perils", partial(open_generator, shell), note=note)


def latest_draft_items(shell: Shell) -> list[Item]:
    """Return a menu item for the latest unfinished character, or no items."""
    for path, draft in character_drafts(shell).items():
        note = "An unfinished character for Powers & Perils."
        return [Item("Finish character", partial(open_generator, shell, path), draft.name, note)]
    return []


def open_generator(shell: Shell, draft: Path | None = None) -> None:
    from textquest.chargen.screens.title import GeneratorTitle

    shell.push(title := GeneratorTitle(shell))
    if draft:
        title.resume(draft)
