"""Saying how to install an optional part."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from textquest.core.errors import TextquestError


class MissingExtra(TextquestError, ImportError):
    """A library that only some people need is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        command = f"{shlex.quote(sys.executable)} -m pip install 'textquest[{extra}]'"
        raise MissingExtra(f"this needs {error.name}; install it with: {command}") from None
