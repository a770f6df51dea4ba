"""Writing files so that no failure, at any step, loses what was there."""

import contextlib
import fcntl
import os
import re
import stat
import time
from collections.abc import Iterator
from itertools import count, filterfalse, islice
from pathlib import Path

from textquest.core.errors import BadFile

TEMPORARY_NAME = re.compile(r"\.(?P<target>.+)\.(?P<pid>[1-9]\d{0,6})\.tmp")
STALE_SECONDS = 3600  # An older temporary file is stale, whoever has its process id now.
MOST_SCANNED = 1000  # A write scans at most this many entries, so a big folder isn't slow.


class FileChanged(BadFile):
    """The error for a file that has changed since its writer last read it."""


def backup_path(path: Path) -> Path:
    """Return the path at which a file's previous version is kept."""
    return path.with_name(path.name + ".previous")


def write_atomically(path: Path, data: bytes, keep_previous: bool = True) -> None:
    """Replace a file so that it always holds either all of the old data or all of the new."""
    with reporting_os_errors(path, "could not be written"):
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(data)  # Renaming would destroy a pipe or a device.
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_temporaries_of(path)
        # The new data reaches the disk first, so that a full disk loses neither older version.
        with _temporary_file(target, data, like=target) as temporary:
            if keep_previous and target.exists():
                with _temporary_file(backup_path(path), target.read_bytes(), like=target) as copy:
                    _rename(copy, backup_path(path))
            _rename(temporary, target)


def write_if_unchanged(
    path: Path, data: bytes, seen: bytes | None, keep_previous: bool = True, damaged: bool = False
) -> None:
    """Replace `path` if it still holds `seen`, and raise `FileChanged` if it doesn't.

    `seen` is None for a file that didn't exist. A file that has since been deleted is written.
    A `damaged` file is set aside, so that it doesn't push out the sound version before it.
    """
    with folder_locked(path):
        found = contents_or_none(path)
        if found not in (seen, None):
            raise FileChanged(path, "another program has changed it")
        if damaged and found is not None:
            set_aside(path)
        write_atomically(path, data, keep_previous)


def contents_or_none(path: Path) -> bytes | None:
    """Return what the file holds, or None if there is no regular file at `path`."""
    with reporting_os_errors(path, "could not be read"):
        return path.read_bytes() if os.path.isfile(path) else None  # noqa: PTH113  (never raises)


def erase(path: Path) -> None:
    """Delete a file, its backup and its stale temporary files."""
    with reporting_os_errors(path, "could not be erased"):
        backup_path(path).unlink(missing_ok=True)
        path.unlink(missing_ok=True)
    _remove_temporaries_of(path)


def remove_stale_temporaries(folder: Path, pattern: str) -> None:
    """Delete the temporary files of killed writes, among those in `folder` that match a glob."""
    with contextlib.suppress(OSError):
        for path in folder.glob(pattern):
            _remove_if_stale_temporary(path)


def _remove_if_stale_temporary(path: Path) -> None:
    """Delete `path` if it is a temporary file that a killed `write_atomically` left behind."""
    if not (match := TEMPORARY_NAME.fullmatch(path.name)):
        return
    with contextlib.suppress(OSError):
        status = path.lstat()
        is_recent = time.time() - status.st_mtime < STALE_SECONDS
        if not stat.S_ISREG(status.st_mode) or (is_recent and _is_running(int(match["pid"]))):
            return
        with path.open("rb") as file:
            # A writer holds a lock, which shows even if it is suspended or in another container.
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            path.unlink()


def set_aside(path: Path) -> Path:
    """Rename a damaged file to an unused `.damaged` name, and return its new path."""
    aside = unused_path(path.with_name(path.name + ".damaged"))
    with reporting_os_errors(path, "is damaged and could not be moved aside"):
        path.rename(aside)
    return aside


def restore_backup(path: Path) -> Path:
    """Replace a damaged file with its backup, and return the path that the damaged one now has."""
    backup = backup_path(path)
    with (
        reporting_os_errors(path, "could not be restored"),
        # The copy reaches the disk first, so that a full disk leaves things as they were.
        _temporary_file(path, backup.read_bytes(), like=backup) as temporary,
    ):
        aside = set_aside(path)
        _rename(temporary, path)
    return aside


def unused_path(path: Path) -> Path:
    """Return `path`, numbered if necessary so that it names no existing file."""
    return next(filterfalse(os.path.lexists, map(path.with_stem, numbered_names(path.stem))))


def numbered_names(name: str) -> Iterator[str]:
    """Yield `name`, and then `name-2`, `name-3` and so on."""
    yield name
    yield from (f"{name}-{number}" for number in count(2))


@contextlib.contextmanager
def reporting_os_errors(path: Path, problem: str) -> Iterator[None]:
    """Turn an `OSError` into a `BadFile` that gives `problem` and then the system's reason."""
    try:
        yield
    except OSError as error:
        raise BadFile(path, f"{problem}: {error_reason(error)}") from None


def error_reason(error: OSError) -> str:
    if isinstance(error, FileExistsError):  # A folder could not be made.
        return "a file is in the way"
    return (error.strerror or str(error)).lower()


def _remove_temporaries_of(path: Path) -> None:
    """Delete one file's stale temporaries. Others in the folder may belong to other programs."""
    target = Path(os.path.realpath(path))
    for written in (target, backup_path(path)):
        with contextlib.suppress(OSError), os.scandir(written.parent) as entries:
            for entry in islice(entries, MOST_SCANNED):
                match = TEMPORARY_NAME.fullmatch(entry.name)
                if match and match["target"] == written.name:
                    _remove_if_stale_temporary(Path(entry.path))


def _is_running(pid: int) -> bool:
    with contextlib.suppress(PermissionError):  # The process is another user's.
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            return False
    return True


@contextlib.contextmanager
def folder_locked(path: Path) -> Iterator[None]:
    """Lock a file's folder against other copies of the program. This needs no lock file."""
    folder = Path(os.path.realpath(path)).parent
    with contextlib.ExitStack() as stack:
        # Either the file system has no locks, or the write will fail too and say why.
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


@contextlib.contextmanager
def _temporary_file(path: Path, data: bytes, like: Path) -> Iterator[Path]:
    """Yield a temporary file beside `path` that holds `data` and has the permissions of `like`."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            with contextlib.suppress(OSError):  # Some file systems have no locks.
                fcntl.flock(file, fcntl.LOCK_EX)
            with contextlib.suppress(OSError):  # `like` is missing, or the disk keeps no modes.
                temporary.chmod(stat.S_IMODE(like.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            yield temporary
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _rename(temporary: Path, path: Path) -> None:
    temporary.replace(path)
    with contextlib.suppress(OSError):  # Some file systems can't sync a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
