"""A description of a kind of built-in TOML file, by which `textquest check` recognises a copy."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class ContentFormat(NamedTuple):
    kind: str  # What `check` calls such a file.
    pattern: str  # How the path of a built-in one ends, such as `acts/*.toml`.
    keys: tuple[str, ...]  # All its top-level keys, which identify a copy under any other path.
    check: Callable[[Path, str], str]  # Loads a file's text, and returns a summary.
