"""The in-process server that the soak's trials talk to, and a check of what it sends."""

import contextlib
import logging
from collections.abc import Iterator
from importlib import import_module
from typing import Any
from unittest.mock import patch

from textquest.core.text import UNSAFE
from textquest.remote.server.rate_limit import RateLimit

from .file_guard import guarded_folder
from .trials import require


@contextlib.contextmanager
def running_server() -> Iterator[Any]:
    """Yield the tests' server, which fails on any traceback. It has no rate limits."""
    logging.getLogger("textquest.remote").propagate = False
    with (
        guarded_folder() as home,
        patch.object(RateLimit, "allows", lambda *_: True),
        import_module("tests.remote.runs").quick_server(home) as server,
    ):
        yield server


def require_plain_text(value: object, name: str) -> None:
    if isinstance(value, str):
        require(not UNSAFE.search(value.replace("\n", "")), f"{name} passed on a control character")
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            require_plain_text(each, name)
