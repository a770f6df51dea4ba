"""The named pipe through which `textquest admin` tells a running server to reload its records."""

import asyncio
import os
from collections.abc import AsyncGenerator
from contextlib import suppress
from pathlib import Path

FILE_NAME = "admin.pipe"


async def admin_changes(home: Path) -> AsyncGenerator[None, None]:
    """Yield once at the start, and then after each `wake_server`."""
    path, changed, loop = home / FILE_NAME, asyncio.Event(), asyncio.get_running_loop()
    path.unlink(missing_ok=True)
    os.mkfifo(path, 0o600)
    pipe = os.open(path, os.O_RDWR | os.O_NONBLOCK)  # With a writer of its own, it never ends.

    def on_readable() -> None:
        os.read(pipe, 4096)
        changed.set()

    loop.add_reader(pipe, on_readable)
    try:
        while True:
            yield
            await changed.wait()
            changed.clear()
    finally:
        loop.remove_reader(pipe)
        os.close(pipe)
        path.unlink(missing_ok=True)


def wake_server(home: Path) -> bool:
    """Tell the server in `home` to reload, and return whether one is running."""
    try:
        pipe = os.open(home / FILE_NAME, os.O_WRONLY | os.O_NONBLOCK)
    except OSError:  # Opening fails unless a server is reading.
        return False
    with suppress(OSError):
        os.write(pipe, b"!")
    os.close(pipe)
    return True
