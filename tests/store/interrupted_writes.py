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
def mishap_at(step, mishap):
    """Call `mishap` at the step of this number, counted from 0. Yields the steps as they come."""
    steps = []

    def reach(name):
        steps.append(name)
        if len(steps) == step + 1:
            mishap()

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
    with mishap_at(int(sys.argv[2]), lambda: os.kill(os.getpid(), signal.SIGKILL)):
        write_atomically(Path(sys.argv[1]), NEW)
