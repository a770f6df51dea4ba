"""The ways into the generator. The launcher imports this, so it loads the rest only when asked."""

from functools import partial
from pathlib import Path

from textquest.store.drafts import Draft, list_drafts
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

GAME = "chargen"
FILE_SUFFIXES = (".pnp", ".ppc")
FILE_NAMES = ("sheet.txt", "sheet.html", "texts.toml", "roster.sqlite")


def launcher_item(shell: Shell) -> Item:
    note = "Make a character for the tabletop game."
    return Item("Powers & Perils", partial(open_generator, shell), note=note)


def unfinished_character(shell: Shell) -> list[Item]:
    """An item for the latest draft, if there is one."""
    for path, draft in drafts(shell).items():
        note = "An unfinished character for Powers & Perils."
        return [Item("Finish character", partial(open_generator, shell, path), draft.name, note)]
    return []


def drafts(shell: Shell) -> dict[Path, Draft]:
    shell.writer.finish()
    return {path: one for path, one in list_drafts(shell.folder).items() if one.game == GAME}


def open_generator(shell: Shell, draft: Path | None = None) -> None:
    from textquest.chargen.screens.title import GeneratorTitle

    shell.push(title := GeneratorTitle(shell))
    if draft:
        title.resume(draft)


def is_ours(path: Path, suffix: str) -> bool:
    """Whether `textquest check` should ask the generator about this file."""
    return suffix in (*FILE_SUFFIXES, ".csv") or path.name.lower() in FILE_NAMES
