"""A small program on a Terminal: arrows move the camera, and the top line shows the last event."""

import sys

from tests.term.sample_world import frame
from textquest.canvas.appearance import Appearance
from textquest.core.errors import TextquestError
from textquest.input.events import Key, Paste
from textquest.term.terminal import Terminal
from textquest.term.terminal_events import TerminalEvent

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def describe(event: object) -> str:
    match event:
        case Key(name, _, phase):
            return f"{name} {phase.value}"
        case Paste(text, cut_short):
            return f"paste {len(text)} {cut_short}"
        case TerminalEvent():
            return event.value
    return " ".join(map(str, event))


def run(terminal: Terminal) -> None:
    x = y = 0
    last = "slow imports" if {"blessed", "wcwidth"} & sys.modules.keys() else "started"
    flooding = False
    while True:
        capabilities = terminal.capabilities
        terminal.appearance = Appearance("default", capabilities.colours, capabilities.unicode)
        if terminal.ready:
            status = "{}x{} at {},{} {}".format(*terminal.size, x, y, last)
            terminal.present(frame(terminal.size, x, y, status=status))
        if flooding:  # Ignores pacing, so as to fill the tty.
            terminal.redraw()
            terminal.present(frame(terminal.size, x, y, status="flooding"))
        for event in terminal.wait(0.001 if flooding else None):
            last = describe(event)
            if event is TerminalEvent.QUIT or last == "q press":
                return
            if last == "x press":
                raise RuntimeError("a bug in the game")
            if last in ("k press", "l press"):
                terminal.report_releases(last == "k press")
            if last == "b press":
                terminal.bell()
            if last == "ctrl+l press":
                terminal.redraw()
            flooding |= last == "f press"
            if isinstance(event, Key) and event.name in STEPS:
                x, y = max(0, x + STEPS[event.name][0]), max(0, y + STEPS[event.name][1])


def main() -> None:
    try:
        with Terminal(sys.argv[1]) as terminal:
            run(terminal)
    except TextquestError as error:
        sys.exit(str(error))
    if "--facts" in sys.argv:
        for name, value in terminal.describe():
            print(f"{name}: {value}")


if __name__ == "__main__":
    main()
