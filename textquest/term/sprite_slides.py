"""Sliding a sprite along its row, which takes fewer bytes than changing to its colours.

Deleting the cell ahead of a sprite and inserting one behind it leaves the rest of the row as it
was. The cell that the sprite has left is then painted, as it would have been anyway.
"""

from textquest.term.ansi_writer import AnsiWriter
from textquest.term.cell_encoding import UNKNOWN
from textquest.term.changed_runs import ChangedRuns, TextRun

DELETE_CELL, INSERT_CELL = "\x1b[P", "\x1b[@"


def slide_sprites(changed: ChangedRuns, writer: AnsiWriter) -> None:
    """Slide each run whose colours nothing else needs, and take it out of `changed`."""
    for bg, group in list(changed.groups.items()):
        for fg, runs in list(group.items()):
            if fg is None or len(runs) > 1 or (fg == writer.fg and bg == writer.bg):
                continue
            start, y, _, end = runs[0]
            if y in writer.region and (ends := _ends(runs[0], changed)):
                ahead, behind = ends
                writer.move(ahead, y)
                writer.send(DELETE_CELL)
                writer.move(behind, y)
                writer.send(INSERT_CELL)
                old, new = changed.rows[y]
                shown = old[:start] + new[start:end] + old[end:]
                shown[behind] = UNKNOWN
                changed.rows[y] = shown, new
                del group[fg]
        if not group:
            del changed.groups[bg]


def _ends(run: TextRun, changed: ChangedRuns) -> tuple[int, int] | None:
    """If a run has moved by one column, return the column that it enters and the one it leaves."""
    start, y, _, end = run
    old, new = changed.rows[y]
    cells = new[start:end]
    if start and old[start - 1 : end - 1] == cells and changed.will_be_painted(y, start - 1, start):
        return end - 1, start - 1
    if old[start + 1 : end + 1] == cells and changed.will_be_painted(y, end, end + 1):
        return start, end
    return None
