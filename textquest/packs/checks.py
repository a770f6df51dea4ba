"""Checking that all of a pack loads, so that a player never meets a broken level halfway."""

import contextlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from textquest.audio.notation import read_tune
from textquest.core import replay
from textquest.core.errors import BadFile, UnknownName, unknown
from textquest.core.game import Content, Setup
from textquest.core.pack import SOUND, TABLES, Pack, folded
from textquest.kit import G, Kit
from textquest.packs.proofs import replay_names
from textquest.packs.tunes import tune_names
from textquest.store.built_in_content import read_built_in


def check_pack(kit: Kit[Any], pack: Pack) -> None:
    """Raise `BadFile` at a pack's first mistake. The quickest checks come first."""
    if pack.party and not kit.has_town:
        raise pack.table().error("party", f"'party' doesn't go with {kit.name}, which has none")
    if pack.loose:
        raise pack.table().error("loose", "'loose' is only for numbered files; take it out")
    for level in pack.levels:
        if folded(level) in (*kit.generated_ids, *kit.task_ids):
            raise pack.level_error(level, f"the game keeps the name {level!r}; rename that file")
    _check_file_names(kit, pack)
    kit.load_tables(Content.of(pack))
    for name in tune_names(pack):
        read_tune(*pack.files.read(name))
    for level in pack.levels:
        begin_level(kit, pack, level)
    for name in replay_names(pack):
        replay.loads(*pack.files.read(name))


def pack_warnings(kit: Kit[Any], pack: Pack) -> Iterator[str]:
    for level, file in pack.levels.items():
        yield from (f"{file}: {text}" for text in kit.warnings(begin_level(kit, pack, level)))


def begin_level(kit: Kit[G], pack: Pack, level: str) -> G:
    try:
        return kit.begin(Setup(kit.name, level, content=Content.of(pack)))
    except UnknownName as error:
        raise pack.level_error(level, f"{pack.levels[level]!r} can't be begun: {error}") from None


def own_tables(kit: Kit[Any], pack: Pack) -> list[str]:
    """Return the names of a pack's tables, without any unchanged copies of the built-in ones."""
    return [name for name in pack.files.table_names() if not _is_built_in_copy(kit, pack, name)]


def _check_file_names(kit: Kit[Any], pack: Pack) -> None:
    """Refuse a table or a tune that would never be used, since its author meant it to be."""
    tables = [TABLES + table for table in kit.pack_tables]
    known = {folded(name) for name in (*tables, *tune_names(pack), *pack.levels.values())}
    for name in pack.files:
        path, label = PurePosixPath(folded(name)), f"{pack.files.place}/{name}"
        if str(path) in known or path.suffix not in (".csv", ".toml"):
            continue
        if str(path) in kit.pack_tables:
            raise BadFile(label, f"a table must be in the pack's folder {TABLES}")
        if str(path).startswith(TABLES) and not _is_built_in_copy(kit, pack, name):
            raise BadFile(label, f"a pack can't use this: {unknown('table', name, tables)}")
        if str(path).startswith(SOUND) and not _is_built_in_copy(kit, pack, name):
            problem = "a tune must be called tune.toml, or be named after its level"
            raise BadFile(label, f"{problem}; a pack can't change the sound effects")


def _is_built_in_copy(kit: Kit[Any], pack: Pack, name: str) -> bool:
    with contextlib.suppress(OSError):
        return read_built_in(kit.name, folded(name))[1] == pack.files.read(name)[1]
    return False
