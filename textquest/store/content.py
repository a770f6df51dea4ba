"""Finding the content that comes with the games."""

from importlib import resources
from importlib.resources.abc import Traversable

from textquest.store.text import decode


def built_in(*route: str) -> Traversable:
    return resources.files("textquest.levels").joinpath("/".join(route))


def read_built_in(*route: str) -> tuple[str, str]:
    """A built-in file's name, for messages, and its text."""
    name = "/".join(("levels", *route))
    return name, decode(name, built_in(*route).read_bytes())


def list_built_in(*route: str, suffix: str) -> list[str]:
    """The stems of the files in a built-in folder, in order, bar the hidden ones editors leave."""
    names = (entry.name for entry in built_in(*route).iterdir() if entry.name[0] != ".")
    return sorted(name.removesuffix(suffix) for name in names if name.endswith(suffix))
