"""Checking the types of the arguments that programs pass to the public API."""

import operator
import os
import reprlib
from pathlib import Path
from typing import Any

from textquest.core.errors import BadRequest


def bad_argument(name: str, value: object, expected: str) -> BadRequest:
    return BadRequest(f"{name} is {reprlib.repr(value)}; expected {expected}")


def require(name: str, value: object, kind: type, expected: str) -> None:
    """Raise `BadRequest` unless the argument `value` is an instance of `kind`."""
    if not isinstance(value, kind):
        raise bad_argument(name, value, expected)


def as_integer(name: str, value: Any, expected: str = "an integer") -> int:
    """Return anything that has `__index__`, such as a NumPy integer, as a plain `int`."""
    try:
        return operator.index(value)
    except TypeError:
        raise bad_argument(name, value, expected) from None


def as_name_or_path(name: str, value: object, expected: str) -> str | Path:
    """Return a path object as a `Path`, and text unchanged, since it may be a name or a path."""
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str) or "\0" in text:
        raise bad_argument(name, value, expected)
    return Path(text) if isinstance(value, os.PathLike) else text


def as_level(value: object) -> str | Path:
    """Return a level's id or path. An id such as the dungeon's `3` may be given as an integer."""
    expected = "an id or a path"
    if isinstance(value, str | os.PathLike):
        return as_name_or_path("level", value, expected)
    return str(as_integer("level", value, expected))
