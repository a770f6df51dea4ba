"""Writing files so that no failure, at any step, loses what was there."""

import contextlib
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from textquest.core.errors import BadFile


def previous(path: Path) -> Path:
    """Where the version before the latest is kept."""
    return path.with_name(path.name + ".previous")


def write_atomically(path: Path, data: bytes, keep_previous: bool = True) -> None:
    """Replace `path`. At every moment it holds either all of the old data or all of the new."""
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(data)  # A pipe or a device, which renaming would destroy.
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        # The new data is safely down first, so that a full disk costs neither older version.
        with _drafted(target, data, like=target) as draft:
            if keep_previous and target.exists():
                with _drafted(previous(path), target.read_bytes(), like=target) as copy:
                    _rename(copy, previous(path))
            _rename(draft, target)
    except OSError as error:
        raise BadFile(path, f"could not be written: {cause(error)}") from None


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name of its own, and return that."""
    aside = unused(path.with_name(path.name + ".damaged"))
    try:
        path.rename(aside)
    except OSError as error:
        raise BadFile(path, f"is damaged and could not be moved aside: {cause(error)}") from None
    return aside


def restore_previous(path: Path) -> Path:
    """Put the version before in a damaged file's place, and return where that is now kept."""
    try:
        # The copy is safely down first, so that a full disk leaves things as they were.
        with _drafted(path, previous(path).read_bytes(), like=previous(path)) as draft:
            aside = set_aside(path)
            _rename(draft, path)
    except OSError as error:
        raise BadFile(path, f"could not be restored: {cause(error)}") from None
    return aside


def unused(path: Path) -> Path:
    """`path`, numbered if need be so that it names no existing file."""
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextlib.contextmanager
def _drafted(path: Path, data: bytes, like: Path) -> Iterator[Path]:
    """A temporary file beside `path`, synced to disk, with the permissions of `like`."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            with contextlib.suppress(OSError):  # It is new, or the disk keeps no permissions.
                draft.chmod(stat.S_IMODE(like.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _rename(draft: Path, path: Path) -> None:
    draft.replace(path)
    with contextlib.suppress(OSError):  # Some file systems can't sync a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
