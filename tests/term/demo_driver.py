"""Running demo.py on a pty, and checking what it shows."""

import sys

from tests.support.pty_program import PtyProgram
from tests.term.sample_world import frame
from textquest.canvas.appearance import Appearance

DEMO = [sys.executable, "-m", "tests.term.demo"]
APPEARANCE = Appearance(colours=256)


def demo(display: str = "ansi", *arguments: str, **options) -> PtyProgram:
    return PtyProgram([*DEMO, display, *arguments], **options)


def shows(
    program: PtyProgram, last: str, camera=(0, 0), size=(80, 24), appearance=APPEARANCE
) -> None:
    """Wait until every cell is as the demo draws it."""
    status = "{}x{} at {},{} {}".format(*size, *camera, last)
    canvas = frame(size, *camera, status=status)
    program.wait_for(status[: size[0]])
    program.wait_until(
        lambda: not program.emulator.differences(canvas, appearance), "the whole frame"
    )


def ends_cleanly(program: PtyProgram, status: int = 0) -> bool:
    assert program.wait_for_exit() == status, program.text
    assert program.left_changed() == []
    return True
