"""Finding each level's title, whether it loads, and whether it has a winning replay."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from textquest.core.errors import BadFile
from textquest.core.game import Content
from textquest.core.pack import Pack, folded, inner_path
from textquest.core.toml_document import TomlTable
from textquest.editor.levels.level_document import value_or
from textquest.kit import Kit
from textquest.packs.checks import begin_level
from textquest.packs.proofs import find_proofs
from textquest.ui.background_jobs import ReportProgress

MISSING = "missing"


class LevelStatus(NamedTuple):
    title: str = ""
    word: str = "…"  # The list of levels shows this.
    note: str = ""
    is_broken: bool = False
    is_proved: bool = False


class PackStatus(NamedTuple):
    levels: Mapping[str, LevelStatus]  # Each key is a folded path within the pack.
    problem: str = ""  # This is a mistake that is in no one level.

    def of(self, entry: str) -> LevelStatus:
        return self.levels.get(folded(inner_path(entry) or ""), LevelStatus())


def find_status(kit: Kit[Any], pack: Pack, report: ReportProgress) -> PackStatus:
    proofs, problem = {}, ""
    try:
        kit.load_tables(Content.of(pack))
        proofs = find_proofs(kit, pack, lambda: report(0, ""))
    except BadFile as error:
        problem = without_folder(error, pack.files.place)
    levels = {}
    for level, file in pack.levels.items():
        report(0, "")
        levels[folded(file)] = _level_status(kit, pack, level, level in proofs)
    return PackStatus(levels, problem)


def without_folder(error: Exception, folder: Path | str) -> str:
    """Return an error's message, with its files named as they are within the pack."""
    return str(error).replace(f"{folder}/", "")


def _level_status(kit: Kit[Any], pack: Pack, level: str, is_proved: bool) -> LevelStatus:
    file, title = pack.levels[level], ""
    if file not in pack.files:
        return LevelStatus("", MISSING, f"There is no {file}. Make it anew, or take it out.", True)
    try:
        title = value_or(TomlTable.parse(*pack.files.read(file)).values(), "title", "")
        begin_level(kit, pack, level)
    except BadFile as error:
        return LevelStatus(title, "must fix", without_folder(error, pack.files.place), True)
    if is_proved:
        return LevelStatus(title, "proved", f"{file} has a winning replay.", is_proved=True)
    return LevelStatus(title, "not won", f"{file} has no winning replay. Win it to prove it.")
