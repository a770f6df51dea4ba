"""Checking any kind of Textquest file by loading it as the games would."""

import contextlib
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from textquest.api_files import load_game
from textquest.app.content_checks import identify_format, identify_table, table_owners
from textquest.app.replay.verification import levels_played, verify
from textquest.bots.bot_file import BotFile
from textquest.bots.scripts.name_checks import check_names
from textquest.bots.scripts.script_file import read_script
from textquest.canvas.packed_frames import PackedFrames
from textquest.chargen.file_checks import check_generator_file
from textquest.chargen.own_files import GAME as GENERATOR
from textquest.chargen.own_files import is_generator_file
from textquest.core.errors import BadFile, NewerFile
from textquest.core.game import Content
from textquest.core.pack import MANIFEST, TABLES, Pack, folded
from textquest.core.pack import SUFFIX as PACK_SUFFIX
from textquest.core.text import counted
from textquest.core.toml_document import TomlTable
from textquest.games import LISTINGS, kit_of_pack, load_kit, load_scheme
from textquest.kit import Kit
from textquest.packs.checks import begin_level, check_pack, pack_warnings
from textquest.packs.deep_check import LevelReport, check_level, check_levels
from textquest.packs.proofs import find_proofs
from textquest.store import replay_files
from textquest.store.atomic_files import backup_path
from textquest.store.drafts import DRAFTS, read_draft
from textquest.store.pack_library import open_pack, pack_holding
from textquest.store.save_file import read_save
from textquest.store.scores import read_scores
from textquest.store.settings import Settings, read_settings
from textquest.store.text_files import read_text

BACKUP_SUFFIX = re.compile(r"(\.previous|(-\d+)?\.damaged)$")


class FileReport(NamedTuple):
    kind: str
    summary: str


def inspect_file(path: Path) -> FileReport:
    name = BACKUP_SUFFIX.sub("", path.name.lower())
    suffix = Path(name).suffix
    if _is_pack(path):
        return _inspect_pack(open_pack(path))
    if report := _inspect_part_of_pack(path):
        return report
    if suffix == replay_files.SUFFIX:
        return _inspect_replay(path)
    if suffix == ".records":
        return FileReport("records", read_save(path).summary)
    if suffix == DRAFTS.suffix:
        return FileReport("draft", read_draft(path).name)
    if suffix == ".csv":
        return _inspect_table(path, name)
    if is_generator_file(path, suffix):
        return FileReport(*check_generator_file(path, suffix))
    if suffix == ".py":
        BotFile.read(path)
        return FileReport("bot", "it is valid Python; only `textquest bot` runs it")
    if suffix == ".sqlite":
        return FileReport("scores", counted(len(read_scores(path)), "run"))
    if suffix == ".save":
        return _inspect_save(path)
    for kit in map(load_kit, LISTINGS):
        if suffix in kit.suffixes:
            return FileReport(*kit.check_file(path, suffix))
    # The name doesn't say what kind of file this is, so the contents decide.
    text = read_text(path)
    if text.startswith("{"):
        return _inspect_save(path)
    table = TomlTable.parse(path, text)
    if "actions" in table and "digest" in table:
        return _inspect_replay(path)
    if "steps" in table or "step" in table:
        check_names(script := read_script(path))
        steps = counted(len(script.steps), "step")
        return FileReport("script", f"{steps}; only `textquest script` plays them")
    if "game" not in table:
        if name in table_owners():
            return _inspect_table(path, name)
        if name.startswith("settings.") or {*table.names()} & {*Settings._fields}:
            settings = read_settings(path, load_scheme)
            return FileReport("settings", f"{settings.theme} theme, {settings.preset} keys")
        if text.strip() and (content := identify_format(path, table)):
            return FileReport(content.kind, content.check(path, text))
    if not text.strip():
        raise BadFile(path, "the file is empty")
    kit = load_kit(table.choice("game", LISTINGS))
    if kit.suffixes:
        return FileReport(*kit.check_file(path, suffix))
    warnings = kit.warnings(kit.new_game(path, 0, kit.difficulties[0]))
    summary = f"{table.get('title', str)}, for {LISTINGS[kit.name].title}"
    return FileReport("level", "; warning: ".join([summary, *warnings]))


def deep_reports(
    path: Path, on_step: Callable[[], object]
) -> tuple[Kit[Any], Iterable[LevelReport]]:
    """Return the kit of a pack, level or quest that loads, and the slow check of each level."""
    if _is_pack(path):
        kit = kit_of_pack(pack := open_pack(path))
        return kit, check_levels(kit, pack, on_step)
    if (holder := pack_holding(path)) and (level := holder[0].level_in(holder[1])):
        game = begin_level(kit := kit_of_pack(holder[0]), holder[0], level)
    else:
        owners = [name for name in LISTINGS if load_kit(name).suffixes]  # Their files omit `game`.
        table = TomlTable.parse(path, read_text(path))
        kit = load_kit(table.choice("game", LISTINGS, default=owners[0]))
        game = kit.new_game(path, 0, "normal")
    return kit, [check_level(kit, game, on_step)]


def previous_version_note(error: BadFile) -> str:
    """Return a line that names the bad file's backup, or an empty string if no backup loads."""
    path = Path(error.file)
    with contextlib.suppress(BadFile, OSError, ValueError):
        if not isinstance(error, NewerFile) and backup_path(path).is_file():
            inspect_file(backup_path(path))
            return f"The version before it loads, and is kept as {backup_path(path)}"
    return ""


def _is_pack(path: Path) -> bool:
    name = BACKUP_SUFFIX.sub("", path.name.lower())
    is_manifest = name == MANIFEST or name.endswith(f".{MANIFEST}")
    return is_manifest or name.endswith((PACK_SUFFIX, ".zip")) or os.path.isdir(path)  # noqa: PTH112


def _inspect_pack(pack: Pack) -> FileReport:
    check_pack(kit := kit_of_pack(pack), pack)
    unproved = len(pack.levels) - len(find_proofs(kit, pack))
    size = replace(pack, proved=not unproved).summary(kit.level_noun)
    summary = f"{pack.title}, for {LISTINGS[kit.name].title}, {size}"
    summary += f", {unproved} with no winning replay" * bool(unproved)
    return FileReport("pack", "; warning: ".join([summary, *pack_warnings(kit, pack)]))


def _inspect_part_of_pack(path: Path) -> FileReport | None:
    """Check a level, a table or a party in a pack's folder, with the pack's own rows."""
    if not (holder := pack_holding(path)) or not holder[0].files.table_names():
        return None
    pack, name = holder
    kit, summary = kit_of_pack(pack), f"{name}, in {pack.title}"
    if level := pack.level_in(name):
        warnings = kit.warnings(begin_level(kit, pack, level))
        kind = "quest" if kit.has_town else "level"
        return FileReport(kind, "; warning: ".join([summary, *warnings]))
    if folded(name) == folded(pack.party):
        begin_level(kit, pack, pack.first_level)
        return FileReport("party", summary)
    if folded(name).removeprefix(TABLES) in kit.pack_tables:
        kit.load_tables(Content.of(pack))
        return FileReport("table", summary)
    return None


def _inspect_table(path: Path, name: str) -> FileReport:
    if not (text := read_text(path)).strip():
        raise BadFile(path, "the file is empty")
    owner, name = identify_table(path, name, text)
    if owner == GENERATOR:
        return FileReport(*check_generator_file(path, ".csv"))
    load_kit(owner).check_table(name, path, text)
    return FileReport("table", f"{name}, for {LISTINGS[owner].title}")


def _inspect_replay(path: Path) -> FileReport:
    replay = replay_files.read_replay(path)
    if replay.frames:
        PackedFrames(path, replay.frames)
    run, error = verify(path, replay)
    if error:
        raise error
    ticks = counted(run.report()["ticks"], "tick")
    return FileReport("replay", f"{levels_played(run)} {run.status} after {ticks}")


def _inspect_save(path: Path) -> FileReport:
    load_game(path)
    return FileReport("save", read_save(path).summary)
