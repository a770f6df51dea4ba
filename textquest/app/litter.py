"""Removing the temporary files that a killed program left in the saves folder."""

import contextlib
import threading
from pathlib import Path

from textquest.games import LISTINGS
from textquest.store.files import remove_if_stale_temporary
from textquest.ui.shell import Shell

# `--saves` may name a folder that holds other things too, so only these are searched in depth.
SUBFOLDERS = (*LISTINGS, "chargen", "crashes", "drafts", "screenshots")


def remove_litter_in_background(shell: Shell) -> None:
    """Use a thread of its own, because menus wait for the background writer."""
    threading.Thread(target=remove_litter, args=(shell.folder,), daemon=True).start()


def remove_litter(saves: Path) -> None:
    for pattern in (".*.tmp", *(f"{folder}/**/.*.tmp" for folder in SUBFOLDERS)):
        with contextlib.suppress(OSError):
            for path in saves.glob(pattern):
                remove_if_stale_temporary(path)
