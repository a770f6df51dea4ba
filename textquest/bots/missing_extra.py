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
        # Textquest is on no package index, so its name there could be someone else's package.
        command = f"{shlex.quote(sys.executable)} -m pip install '.[{extra}]'"
        raise MissingExtra(
            f"this needs {error.name}; in Textquest's checkout, run: {command}"
        ) from None
