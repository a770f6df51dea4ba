"""Finding the content that comes with the games."""

import os
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from textquest.store.text_files import decode_own

CONTENT_ROOTS = ("levels", "saves")


@cache
def content_root(name: str) -> Traversable:
    """Return a folder of built-in content, in the installed package or beside it in a checkout."""
    checkout = Path(__file__).parents[2]
    if (checkout / "setup.cfg").is_file() and (checkout / name).is_dir():
        return checkout / name
    return resources.files(f"textquest.{name}")


def is_built_in(path: Path) -> bool:
    roots = (os.path.realpath(str(content_root(name))) for name in CONTENT_ROOTS)
    return any(map(Path(os.path.realpath(path)).is_relative_to, roots))


def built_in_path(*parts: str) -> Traversable:
    return content_root("levels").joinpath("/".join(parts))


def read_built_in(*parts: str) -> tuple[str, str]:
    """Return a built-in file's name, for error messages, and its text."""
    name = "/".join(("levels", *parts))
    return name, decode_own(name, built_in_path(*parts).read_bytes())


def list_built_in(*parts: str, suffix: str) -> list[str]:
    """Return the sorted stems of the files in a built-in folder. Hidden files are left out."""
    names = (entry.name for entry in built_in_path(*parts).iterdir() if entry.name[0] != ".")
    return sorted(name.removesuffix(suffix) for name in names if name.endswith(suffix))
