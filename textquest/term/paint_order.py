"""Painting a frame's runs in an order that needs few bytes.

Changing colour costs more than moving the cursor, so each background is used once, beginning with
the one that the last frame left. After that, whatever is cheapest to reach is painted next.
"""

import math

from textquest.core.lazy_dict import LazyDict
from textquest.term.ansi_writer import REPEATABLE, AnsiWriter, csi
from textquest.term.cell_encoding import Background, Foreground
from textquest.term.changed_runs import LONGEST_BRIDGE, ChangedRuns, RunGroup, TextRun

FOREGROUND_BYTES = 9  # This is about what a new foreground adds to a change of background.
RUNS_COMPARED = 8  # The next run is the nearest of this many, which bounds the time taken.


def _step_bytes(steps: int, each: int) -> int:
    """Return the length of a move along one axis, given the bytes of a single step."""
    return min(steps * each, len(csi(steps, "C")))


ACROSS = LazyDict[int, int](lambda right: _step_bytes(abs(right), 3 if right > 0 else 1))
DOWN = LazyDict[int, int](lambda down: _step_bytes(abs(down), 1 if down > 0 else 2))


def paint(changed: ChangedRuns, writer: AnsiWriter) -> None:
    groups = changed.groups
    while groups:
        bg = writer.bg if writer.bg in groups else _cheapest_background(groups, writer)
        group = groups.pop(bg)
        for fg in group if len(group) == 1 else _foreground_order(group, groups, writer.fg):
            writer.set_colours(bg, fg)
            runs = group[fg]
            if len(runs) > 1:
                runs = _join_over_later_cells(runs, changed, writer.capabilities.repeats)
            while len(runs) > 1:
                x, y = writer.x, writer.y
                moves = [ACROSS[run[0] - x] + DOWN[run[1] - y] for run in runs[:RUNS_COMPARED]]
                writer.write(*runs.pop(moves.index(min(moves))))
            writer.write(*runs[0])


def _cheapest_background(groups: dict[Background, RunGroup], writer: AnsiWriter) -> Background:
    x, y, fg = writer.x, writer.y, writer.fg
    cheapest, least = "", math.inf
    for bg, group in groups.items():
        for its_fg, runs in group.items():
            left, row, _, _ = runs[0]
            cost = ACROSS[left - x] + DOWN[row - y] + (0 if its_fg == fg else FOREGROUND_BYTES)
            if cost < least:
                cheapest, least = bg, cost
    return cheapest


def _foreground_order(
    group: RunGroup, later: dict[Background, RunGroup], current: Foreground
) -> list[Foreground | None]:
    """Return a group's foregrounds: the current one first, and last any that a later group has."""
    return sorted(group, key=lambda fg: (fg != current, any(fg in each for each in later.values())))


def _join_over_later_cells(
    runs: list[TextRun], changed: ChangedRuns, can_repeat: bool
) -> list[TextRun]:
    """Join runs by writing through cells that another colour will cover, where that is shorter."""
    joined = runs[:1]
    for run in runs[1:]:
        x, y, text, end = run
        start, row, before, gap_start = joined[-1]
        filler = row == y and _filler(before, x - gap_start, text, can_repeat)
        if filler and changed.will_be_painted(y, gap_start, x):
            joined[-1] = start, y, before + filler + text, end
        else:
            joined.append(run)
    return joined


def _filler(before: str, gap: int, after: str, can_repeat: bool) -> str:
    """Return text to put between two runs that costs less than a cursor move, or else ""."""
    last, first = before[-1], after[0]
    if can_repeat and last in REPEATABLE and (last == first or before.endswith(last * 3)):
        return last * gap
    if can_repeat and first in REPEATABLE and after.startswith(first * 3):
        return first * gap
    return " " * gap if gap <= LONGEST_BRIDGE else ""
