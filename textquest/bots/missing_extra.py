"""The error that gives the install command for a missing optional dependency."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from textquest.core.errors import TextquestError


class MissingExtra(TextquestError, ImportError):
    """The error raised when an optional library is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        command = f"{shlex.quote(sys.executable)} -m pip install 'textquest[{extra}]'"
        raise MissingExtra(f"this needs {error.name}; install it with: {command}") from None
