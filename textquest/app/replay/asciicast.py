"""Exporting frames as an asciicast v2 recording."""

import json
from collections.abc import Iterable

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH
from textquest.core.limits import TICKS_PER_SECOND
from textquest.term.ansi_display import AnsiDisplay
from textquest.term.capabilities import Capabilities

HIDE_CURSOR = "\x1b[?25l"
RESET_TERMINAL = "\x1b[m\x1b[r\x1b[?7h\x1b[?25h"


def to_asciicast(frames: Iterable[Canvas], appearance: Appearance) -> str:
    display = AnsiDisplay(Capabilities(scroll_region=True, shift_rows=True))
    lines: list[object] = [{"version": 2, "width": WIDTH, "height": HEIGHT}, [0, "o", HIDE_CURSOR]]
    seconds = 0.0
    for tick, canvas in enumerate(frames):
        seconds = round(tick / TICKS_PER_SECOND, 3)
        if output := display.render(canvas, appearance):
            lines.append([seconds, "o", output.decode()])
    lines.append([seconds, "o", RESET_TERMINAL])
    return "".join(json.dumps(line) + "\n" for line in lines)
