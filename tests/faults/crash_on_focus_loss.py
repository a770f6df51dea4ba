"""Textquest with a bug put in: losing the focus raises, whatever is on screen."""

from textquest.cli import main
from textquest.input.events import Focus
from textquest.term.terminal import Terminal

wait = Terminal.wait


def wait_or_crash(terminal, timeout):
    events = wait(terminal, timeout)
    if any(isinstance(event, Focus) for event in events):
        raise RuntimeError("a bug on this screen")
    return events


if __name__ == "__main__":
    Terminal.wait = wait_or_crash
    main()
