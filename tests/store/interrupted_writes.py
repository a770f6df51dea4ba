"""Stopping a write at one of its steps. As a program, it is killed there: PATH STEP."""

import io
import os
import signal
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from textquest.store.atomic_files import write_atomically

OLDER, OLD, NEW = b"older " * 3000, b"old " * 3000, b"new " * 3000


@contextmanager
def interrupted_at(step, interrupt):
    """Call `interrupt` at this step, counted from 0. Yield a list of the steps reached."""
    steps = []

    def reach(name):
        steps.append(name)
        if len(steps) == step + 1:
            interrupt()

    def before(name, call):
        def watched(*arguments, **options):
            reach(name)
            return call(*arguments, **options)

        return watched

    class File(io.FileIO):
        def write(self, data):
            half = super().write(data[: len(data) // 2])
            reach("write")
            return half + super().write(data[half:])

    with (
        mock.patch.object(Path, "open", before("open", lambda path, mode: File(path, mode))),
        mock.patch.object(os, "fsync", before("fsync", os.fsync)),
        mock.patch.object(os, "replace", before("rename", os.replace)),
    ):
        yield steps


if __name__ == "__main__":
    with interrupted_at(int(sys.argv[2]), lambda: os.kill(os.getpid(), signal.SIGKILL)):
        write_atomically(Path(sys.argv[1]), NEW)
