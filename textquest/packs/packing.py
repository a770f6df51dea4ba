"""Zipping a pack as one file, and installing and removing such files."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from textquest.core import replay
from textquest.core.errors import BadFile
from textquest.core.pack import MANIFEST, SUFFIX, Pack, folded
from textquest.core.toml_lines import normalise_key
from textquest.kit import Kit
from textquest.packs.checks import check_pack, own_tables
from textquest.packs.proofs import find_proofs
from textquest.packs.tunes import tune_names
from textquest.store import pack_library
from textquest.store.atomic_files import erase, numbered_names, write_atomically
from textquest.store.pack_files import zip_bytes
from textquest.store.user_files import UserFiles

NOTICES = re.compile(r"(readme|licen[cs]e|credits)(\.(txt|md))?")  # These are packed too.


class Packed(NamedTuple):
    data: bytes  # This is the `.tqpack` file.
    unproved: list[str]  # These levels have no winning replay.


class Installed(NamedTuple):
    pack: Pack
    replaced: bool  # It took the place of another copy.


def used_files(kit: Kit[Any], pack: Pack) -> list[str]:
    """Return the names of the files that belong to a pack, but for its manifest and replays."""
    names = [*pack.levels.values(), pack.party, *own_tables(kit, pack), *tune_names(pack)]
    names += (name for name in pack.files if NOTICES.fullmatch(folded(name)))
    return [pack.files.spelling(name) for name in names if name in pack.files]


def zip_pack(kit: Kit[Any], pack: Pack, on_step: Callable[[], object] = lambda: None) -> Packed:
    """Check a pack, and zip the files that it uses. Any others, such as notes, are left out."""
    check_pack(kit, pack)
    proofs = find_proofs(kit, pack, on_step)
    unproved = [level for level in pack.levels if level not in proofs]
    texts = {MANIFEST: _marked_manifest(pack, proved=not unproved)}
    texts |= {name: pack.files.read(name)[1] for name in used_files(kit, pack)}
    for name in proofs.values():  # Frames would make up most of the file.
        texts[name] = replay.dumps(replay.loads(*pack.files.read(name))._replace(frames=b""))
    data = zip_bytes(texts)
    pack_library.pack_from_zip(pack.path or Path(pack.name), data)  # It must fit the limits too.
    return Packed(data, unproved)


def install(
    kit: Kit[Any], pack: Pack, saves: Path, on_step: Callable[[], object] = lambda: None
) -> Installed:
    """Check a pack, and put it in the saves folder in place of any other copy of it."""
    data = zip_pack(kit, pack, on_step).data
    installed = pack_library.readable(pack_library.installed_packs(saves, kit.name))
    older = [each.path for each in installed if each.id == pack.id and each.path]
    known = [
        *pack_library.readable(pack_library.known_packs(saves, kit.name)),
        *kit.built_in_packs(),
    ]
    others = [each for each in known if each.id != pack.id]
    for other in others:
        if other.number == pack.number and not other.built_in:
            problem = f"its passwords would be those of “{other.title}”; give it another 'id'"
            raise BadFile(pack.path or pack.title, problem)
    path = _free_path(saves, pack, others)
    # Any other file of this name can't be read, and is kept as the previous version.
    write_atomically(path, data, keep_previous=path not in older)
    for each in older:
        if each != path:
            erase(each)
    return Installed(pack_library.open_pack(path), bool(older))


def _free_path(saves: Path, pack: Pack, others: list[Pack]) -> Path:
    """Return where to install a pack, so that its name in commands is none of the others'."""
    files = UserFiles(f"{pack.game}/{pack_library.FOLDER}", SUFFIX, pack_library.open_pack)
    first = files.path_for(saves, pack.name).absolute()
    taken = {files.path_for(saves, other.name).stem for other in others}
    taken |= {folded(other.name) for other in others}
    return first.with_stem(next(stem for stem in numbered_names(first.stem) if stem not in taken))


def _marked_manifest(pack: Pack, proved: bool) -> str:
    document = tomlkit.parse(pack.files.read(pack.manifest)[1])
    for key in [key for key in document if normalise_key(key) == "proved"]:
        del document[key]
    if proved:
        document["proved"] = True
    return document.as_string()
