"""Opening a pack, and finding one among those that a player has made, installed or been given."""

import contextlib
import json
import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from textquest.core import limits
from textquest.core.errors import BadFile, UnknownName, match_name, unknown
from textquest.core.pack import (
    FORMAT,
    MANIFEST,
    SUFFIX,
    Pack,
    PackFiles,
    folded,
    name_of,
    parse_pack,
)
from textquest.store.atomic_files import reporting_os_errors
from textquest.store.built_in_content import built_in_path, is_built_in
from textquest.store.built_in_packs import built_in_packs
from textquest.store.data_folder import expand_home
from textquest.store.pack_files import FileStamp, folder_files, folder_stamps, zip_files
from textquest.store.text_files import read_bytes, read_text

FOLDER, EXAMPLES = "packs", "examples"
ZIP_OVERHEAD = 1_000_000  # An uncompressed zip may be this much larger than its files.
NUMBERED = re.compile(r"(.*?)([0-9]{1,3})(\.\w+)")

Listing = dict[Path, Pack | BadFile]


def open_pack(path: Path, unfinished: bool = False) -> Pack:
    """Open a zip, a folder or a folder's manifest. Its levels are read only when played.

    An `unfinished` folder, which is for the editors, may list no levels, or missing ones.
    """
    with reporting_os_errors(path, "could not be read"):
        status, is_folder = path.stat(), path.is_dir()
    if is_folder or path.suffix.lower() == ".toml":
        folder, manifest = (path, MANIFEST) if is_folder else (path.parent, path.name)
        names = (folded(each.name) for each in _entries(folder))
        if folded(manifest) not in names:
            raise BadFile(path, f"there is no {MANIFEST} in this folder")
        return _folder_pack(folder, folder.absolute(), manifest, folder_stamps(folder), unfinished)
    stamp = FileStamp(str(path.absolute()), status.st_size, status.st_mtime_ns + status.st_ino)
    return _zipped_pack(path, stamp)


def pack_from_zip(path: Path, data: bytes) -> Pack:
    return _with_its_levels(replace(parse_pack(zip_files(path, data)), path=path.absolute()))


def manifest_in(folder: Path) -> Path:
    """Return the path of a folder's `pack.toml`, in whatever letter case it has."""
    found = (path for path in _entries(folder) if folded(path.name) == MANIFEST)
    return next(found, folder / MANIFEST)


def pack_holding(file: Path, unfinished: bool = False) -> tuple[Pack, str] | None:
    """Return the pack that a file is in, at most two folders up, and the file's name in it."""
    file = Path(os.path.normpath(file.absolute()))
    for folder in file.parents[:2]:
        if os.path.lexists(folder / MANIFEST) and not is_built_in(folder):
            with contextlib.suppress(BadFile):
                return open_pack(folder, unfinished), file.relative_to(folder).as_posix()
    return None


def packs_folder(saves: Path, game: str) -> Path:
    """Return the folder that holds a player's installed files and own packs' folders."""
    return saves / game / FOLDER


def installed_packs(saves: Path, game: str) -> Listing:
    paths = _entries(packs_folder(saves, game))
    return _open_all(game, (path for path in paths if path.suffix.lower() == SUFFIX))


def own_folders(saves: Path, game: str) -> list[Path]:
    return list(filter(os.path.isdir, _entries(packs_folder(saves, game))))


def own_packs(saves: Path, game: str) -> Listing:
    return _open_all(game, own_folders(saves, game))


def example_packs(game: str) -> Listing:
    return _open_all(game, _entries(Path(str(built_in_path(game, EXAMPLES)))))


def packs_by_kind(saves: Path, game: str) -> dict[str, Listing]:
    """Return a game's packs but for the built-in ones, in the order in which menus list them."""
    kinds = {"installed": installed_packs(saves, game), "yours": own_packs(saves, game)}
    return kinds | {"example": example_packs(game)}


def known_packs(saves: Path, game: str) -> Listing:
    """Return the packs that a name or a password may mean. An author's folder comes first."""
    return own_packs(saves, game) | installed_packs(saves, game) | example_packs(game)


def readable(listing: Listing) -> list[Pack]:
    return [pack for pack in listing.values() if isinstance(pack, Pack)]


def find_pack(saves: Path, games: Collection[str], name: str | Path) -> Pack:
    """Open a pack that is given by path, or by its file's name or its title in any letter case."""
    path = expand_home(name)
    is_folder = bool(str(name).strip()) and os.path.lexists(path / MANIFEST)
    if isinstance(name, Path) or is_folder or os.path.isfile(path):  # noqa: PTH113  (never raises)
        return open_pack(path)
    listing: Listing = {}
    for game in games:
        listing |= own_packs(saves, game) | installed_packs(saves, game)
    for game in () if name in map(name_of, listing) else games:  # Opening these takes time.
        listing |= example_packs(game)
        listing |= {pack.path: pack for pack in built_in_packs(game) if pack.path}
    try:
        found = listing[choose_by_name(listing, name)]
    except UnknownName:
        if "/" in name or path.suffix[1:].isalpha() or (name and os.path.lexists(path)):
            return open_pack(path)
        raise
    if isinstance(found, BadFile):
        raise found
    return found


def choose_by_name(listing: Listing, name: str) -> Path:
    """Return the path of the listed pack whose file has this name or, failing that, this title."""
    stems = {path: name_of(path) for path in listing}
    titles = {path: pack.title for path, pack in listing.items() if isinstance(pack, Pack)}
    for names in (stems, titles):
        with contextlib.suppress(UnknownName):
            spelt = match_name("pack", name.removesuffix(SUFFIX), names.values())
            paths = [path for path in names if names[path] == spelt]
            break
    else:
        known = dict.fromkeys((*stems.values(), *titles.values()))
        raise UnknownName(unknown("pack", name, known) if known else "no pack is installed")
    packs = {(p.game, p.id): p for p in readable({path: listing[path] for path in paths})}
    if len(packs) > 1:
        choices = " or ".join(f"{pack.name!r} for {pack.game}" for pack in packs.values())
        raise UnknownName(f"several packs are called {name!r}; give the name and game of {choices}")
    return paths[0]


def numbered_pack(game: str, path: Path) -> Pack | None:
    """Return the pack that a file such as `mine02.qst` makes with those numbered like it."""
    if not (own := NUMBERED.fullmatch(path.name)):
        return None
    found: list[tuple[int, FileStamp]] = []
    for other in _entries(path.parent):
        match = NUMBERED.fullmatch(other.name)
        if match and folded(match[1] + match[3]) == folded(own[1] + own[3]):
            with contextlib.suppress(OSError):
                status = other.stat()
                stamp = FileStamp(other.name, status.st_size, status.st_mtime_ns)
                found.append((int(match[2]), stamp))
    numbers = sorted(number for number, _ in found)
    stamps = tuple(stamp for _, stamp in sorted(found))[: limits.PACK_LEVELS]
    # Files that don't count up from 1, such as copies or years, are unrelated.
    is_series = len(set(numbers)) == len(numbers) > 1 and numbers[0] == 1
    if not is_series or path.name not in (each.name for each in stamps):
        return None
    with contextlib.suppress(BadFile):  # A file's name may be unfit for a manifest.
        return _numbered_pack(game, path.parent, path.parent.absolute(), own[1], stamps)
    return None


@lru_cache(maxsize=32)
def _numbered_pack(
    game: str, folder: Path, absolute: Path, stem: str, stamps: tuple[FileStamp, ...]
) -> Pack:
    title = re.sub(r"[\s_-]+", " ", stem).strip().title()[: limits.NAME_LENGTH] or "Your Quests"
    names = [each.name for each in stamps]
    keys = {"format": FORMAT, "game": game, "title": title, "loose": True, "levels": names}
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items())
    readers = {name: partial(read_text, folder / name) for name in names}
    pack = parse_pack(PackFiles(str(folder), {MANIFEST: "\n".join(lines), **readers}))
    return replace(pack, id=f"./{pack.id}", path=absolute / names[0])


@lru_cache(maxsize=32)
def _folder_pack(
    folder: Path, absolute: Path, manifest: str, stamps: tuple[FileStamp, ...], unfinished: bool
) -> Pack:
    pack = parse_pack(folder_files(folder, stamps), manifest, unfinished)
    path = Path(os.path.normpath(absolute if folded(manifest) == MANIFEST else absolute / manifest))
    # Only `pack` and `install` can mark a pack as proved, since a folder's levels may change.
    pack = replace(pack, path=path, proved=False)
    return pack if unfinished else _with_its_levels(pack)


@lru_cache(maxsize=32)
def _zipped_pack(path: Path, stamp: FileStamp) -> Pack:
    if stamp.size > limits.PACK_BYTES + ZIP_OVERHEAD:
        limit = limits.PACK_BYTES // 1_000_000
        raise BadFile(path, f"the file is larger than the limit of {limit} MB for a pack")
    return pack_from_zip(path, read_bytes(path, limits.PACK_BYTES + ZIP_OVERHEAD))


def _with_its_levels(pack: Pack) -> Pack:
    for level, file in pack.levels.items():
        if file not in pack.files:
            others = [name for name in pack.files if name != pack.manifest]
            problem = unknown("file", file, others) if others else f"unknown file {file!r}"
            raise pack.level_error(level, f"a level is missing from the pack: {problem}")
    return pack


def _entries(folder: Path) -> Iterator[Path]:
    with contextlib.suppress(OSError):
        paths = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
        yield from (path for path in paths if path.name[0] not in "._")


def _open_all(game: str, paths: Iterable[Path]) -> Listing:
    """Return each pack, or its error, so that a bad one hides no other."""
    listing: Listing = {}
    for path in paths:
        try:
            listing[path] = pack = open_pack(path)
            pack.table().choice("game", [game])
        except BadFile as error:
            listing[path] = error
    return listing
