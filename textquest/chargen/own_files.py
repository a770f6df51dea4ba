"""Which of a player's files belong to the generator. The launcher imports this module."""

from pathlib import Path

from textquest.store.drafts import Draft, list_drafts
from textquest.ui.shell import Shell

GAME = "chargen"
FILE_SUFFIXES = (".pnp", ".ppc")
EXPORTS_FOLDER = f"{GAME}/exports"
EXPORT_SUFFIXES = {"text": ".txt", "html": ".html", "json": ".json"}
FILE_NAMES = ("sheet.txt", "sheet.html", "texts.toml", "roster.sqlite")


def character_drafts(shell: Shell) -> dict[Path, Draft]:
    shell.writer.finish()
    return {path: one for path, one in list_drafts(shell.folder).items() if one.game == GAME}


def is_generator_file(path: Path, suffix: str) -> bool:
    """Return whether `textquest check` should pass this file to the generator."""
    return suffix in (*FILE_SUFFIXES, ".csv") or path.name.lower() in FILE_NAMES
