"""Listing a pack's files, in a folder or a zip, and refusing any that is unsafe or too large."""

import contextlib
import io
import os
import stat
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.core.pack import MANIFEST, OUTSIDE, SUFFIX, PackFiles, folded, inner_path
from textquest.store import replay_files
from textquest.store.atomic_files import reporting_os_errors
from textquest.store.text_files import decode, normalised, read_text

if TYPE_CHECKING:
    import zipfile

# Operating systems, editors and Textquest leave these beside people's files.
LITTER_NAMES = ("__macosx", "thumbs.db", "desktop.ini")
LITTER_BEGINNINGS = (".", "~$")
LITTER_ENDINGS = (".previous", ".damaged", "~", SUFFIX)
DIRECTORY_ENTRY = b"PK\x01\x02"  # Each entry of a zip's list of files begins with this.
# `pack` marks the entries that it writes, whose encoding then needs no library to find it.
AS_WRITTEN = b"UTF-8"
ENCRYPTED, UTF8_NAME = 0x1, 0x800  # These are flags of a zip's entry.
MOST_ENTRIES = 3 * limits.PACK_FILES  # A listing also has folders, and files that are ignored.


class FileStamp(NamedTuple):
    name: str
    size: int
    changed: int = 0


def folder_stamps(folder: Path) -> tuple[FileStamp, ...]:
    """List a folder's files, at any depth. The result differs whenever one of them has changed."""
    stamps: list[FileStamp] = []
    root = Path(os.path.realpath(folder))
    with reporting_os_errors(folder, "could not be read"):
        for count, entry in enumerate(_walk(folder), 1):
            if count > MOST_ENTRIES:
                raise _too_many(folder)
            if entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(root):
                raise BadFile(entry.path, f"this link {OUTSIDE}")
            if entry.is_file():
                name, status = Path(entry).relative_to(folder).as_posix(), entry.stat()
                stamps.append(FileStamp(name, status.st_size, status.st_mtime_ns))
    return tuple(sorted(stamps))


def folder_files(folder: Path, stamps: tuple[FileStamp, ...]) -> PackFiles:
    _check_listing(folder, stamps)
    readers = {name: partial(read_text, folder / name, _size_limit(name)) for name, *_ in stamps}
    return PackFiles(str(folder), readers)


def zip_files(path: Path, data: bytes) -> PackFiles:
    """Return the files beside and under the `pack.toml` in a zip. None is unpacked yet."""
    if not data:
        raise BadFile(path, "the file is empty")
    # A zip made by macOS has a second entry for each file. Counting is quicker than parsing.
    if data.count(DIRECTORY_ENTRY) > MOST_ENTRIES:
        raise _too_many(path)
    with _opened_zip(path, data) as archive:
        entries = [(_checked_name(path, entry), entry) for entry in archive.infolist()]
    if sum(entry.file_size for _, entry in entries) > limits.PACK_BYTES:
        raise _too_large(path, [FileStamp(name, entry.file_size) for name, entry in entries])
    files = [(name, entry) for name, entry in entries if name and not _is_litter(name)]
    top = _top_folder(path, [name for name, _ in files])
    inside = [(name[len(top) :], entry) for name, entry in files if name.startswith(top)]
    _check_listing(path, tuple(FileStamp(name, entry.file_size) for name, entry in inside))
    readers = {name: partial(_unpack, path / name, data, entry) for name, entry in inside}
    return PackFiles(str(path), readers)


def zip_bytes(texts: Mapping[str, str]) -> bytes:
    """Return a zip of text files. It holds no dates, so the same files give the same bytes."""
    import zipfile

    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in texts.items():
            entry = zipfile.ZipInfo(name)
            entry.comment = AS_WRITTEN
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, text.encode(errors="replace"), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _walk(folder: Path) -> Iterator[os.DirEntry[str]]:
    waiting = [folder]
    while waiting:
        with os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if not _is_litter(entry.name):
                    yield entry
                    waiting += [Path(entry)] * entry.is_dir(follow_symlinks=False)


def _is_litter(name: str) -> bool:
    parts = folded(name).split("/")
    return parts[-1].endswith(LITTER_ENDINGS) or any(
        part.startswith(LITTER_BEGINNINGS) or part in LITTER_NAMES for part in parts
    )


def _check_listing(place: Path, stamps: tuple[FileStamp, ...]) -> None:
    if len(stamps) > limits.PACK_FILES:
        raise _too_many(place)
    if sum(each.size for each in stamps) > limits.PACK_BYTES:
        raise _too_large(place, list(stamps))
    seen: set[str] = set()
    for name, *_ in stamps:
        if folded(name) in seen:
            raise BadFile(place / name, "the pack has two files of this name, in any letter case")
        seen.add(folded(name))


def _too_many(place: Path) -> BadFile:
    return BadFile(place, f"it has more than the limit of {limits.PACK_FILES:,} files for a pack")


def _too_large(place: Path, stamps: list[FileStamp]) -> BadFile:
    total, largest = sum(each.size for each in stamps), max(stamps, key=lambda each: each.size)
    problem = (
        f"it is {total / 1e6:,.1f} MB unpacked, and the limit is {limits.PACK_BYTES // 10**6} MB; "
        f"its largest file is {largest.name!r}"
    )
    return BadFile(place, problem)


@contextlib.contextmanager
def _opened_zip(label: Path, data: bytes) -> Iterator["zipfile.ZipFile"]:
    import zipfile  # A built-in campaign doesn't wait for this slow import.
    import zlib

    faults = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except faults:
        if data.startswith(b"PK"):
            raise BadFile(label, "it is damaged or cut short; fetch the pack again") from None
        problem = f"this is not a pack; expected a zip, or a folder with a {MANIFEST} in it"
        raise BadFile(label, problem) from None


def _checked_name(path: Path, entry: "zipfile.ZipInfo") -> str:
    """Return an entry's path within the zip, or "" for a folder. Refuse an unsafe entry."""
    import zipfile

    typed = entry.filename
    if not entry.flag_bits & UTF8_NAME:  # macOS writes UTF-8 without saying so.
        with contextlib.suppress(UnicodeError):
            typed = typed.encode("cp437").decode()
    if (name := inner_path(typed)) is None:
        raise BadFile(path, f"its file {typed[:80]!r} {OUTSIDE}")
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise BadFile(path / name, "this is a link, which could lead outside the pack")
    if entry.flag_bits & ENCRYPTED:
        raise BadFile(path / name, "it is locked with a password; zip it again without one")
    # Other methods can't be stopped at the size that the entry claims.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadFile(path / name, "it is compressed in an unusual way; zip it again plainly")
    return "" if typed.endswith(("/", "\\")) else name


def _top_folder(path: Path, names: list[str]) -> str:
    """Return the folder of the zip's `pack.toml`, with a slash at its end, or "" for the top."""
    found = [name for name in names if folded(name).rpartition("/")[2] == MANIFEST]
    if not found:
        raise BadFile(path, f"there is no {MANIFEST} in it")
    first, *others = sorted(found, key=lambda name: name.count("/"))
    if others and others[0].count("/") == first.count("/") and folded(others[0]) != folded(first):
        raise BadFile(path, f"it has both {first!r} and {others[0]!r}; zip one pack at a time")
    return first[: -len(MANIFEST)]


def _unpack(label: Path, data: bytes, entry: "zipfile.ZipInfo") -> str:
    if entry.file_size > (limit := _size_limit(label.name)):
        raise BadFile(label, f"the file is larger than the limit of {limit // 1_000_000} MB")
    with _opened_zip(label, data) as archive, archive.open(entry) as file:
        data = file.read(limit + 1)
        return normalised(data.decode()) if entry.comment == AS_WRITTEN else decode(label, data)


def _size_limit(name: str) -> int:
    """Return the most bytes that a file may have. A replay's frames can make it large."""
    return limits.PACK_BYTES if folded(name).endswith(replay_files.SUFFIX) else limits.FILE_BYTES
