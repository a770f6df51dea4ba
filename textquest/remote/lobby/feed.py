"""Showing the feed of wins, deaths and records."""

import time
from collections.abc import Sequence

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import wrap
from textquest.core.geometry import Rect
from textquest.core.text import counted
from textquest.remote.messages import FeedLine
from textquest.remote.player.hosted_shell import HostedShell
from textquest.ui import styles
from textquest.ui.pager import Pager

EMPTY = "Wins, deaths and records will show here."
UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


def draw_feed(canvas: Canvas, area: Rect, feed: Sequence[FeedLine]) -> None:
    """Draw as many whole entries as fit, the latest first."""
    if not feed:
        canvas.text(area.x, area.y, EMPTY, styles.MUTED)
    y = area.y
    for line in feed:
        name = line.player.short_label()
        first, *rest = wrap(f"{name} {line.text}", area.width - 1)
        if y + len(rest) >= area.bottom:
            break
        canvas.text(area.x, y, first, styles.TEXT)
        canvas.text(area.x, y, name, styles.VALUE)
        for below, text in enumerate(rest, y + 1):
            canvas.text(area.x + 1, below, text, styles.TEXT)
        y += 1 + len(rest)


def show_whole_feed(shell: HostedShell) -> None:
    feed = shell.server.ask(list[FeedLine], "lobby.feed")
    lines = (f"{_age(line.time)}\t{line.player.label} {line.text}" for line in feed)
    shell.push(Pager(shell, "News", "\n".join(lines) or EMPTY))


def _age(then: float) -> str:
    seconds = int(time.time() - then)
    ages = (f"{counted(seconds // size, unit)} ago" for unit, size in UNITS if seconds >= size)
    return next(ages, "Just now")
