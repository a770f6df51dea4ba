"""Removing leftover temporary files and backups from the saves folder."""

import contextlib
from pathlib import Path

from textquest.games import LISTINGS
from textquest.store.atomic_files import remove_stale_temporaries

# `--saves` may name a folder that holds other things too, so only these are searched in depth.
SUBFOLDERS = (*LISTINGS, "chargen", "crashes", "drafts", "screenshots")


def remove_stale_files(saves: Path, hosted: bool = False) -> None:
    for pattern in (".*.tmp", *(f"{folder}/**/.*.tmp" for folder in SUBFOLDERS)):
        remove_stale_temporaries(saves, pattern)
    if hosted:
        _remove_orphaned_backups(saves)


def _remove_orphaned_backups(saves: Path) -> None:
    """Delete the backups of deleted files, which use up a hosted player's quota.

    A local player's backups stay, because one may be all that is left of a file deleted by mistake.
    """
    with contextlib.suppress(OSError):
        for kept in saves.glob("*/*/*.previous"):
            path = kept.with_suffix("")
            if not path.exists() and not path.with_name(f"{path.name}.damaged").exists():
                kept.unlink()
