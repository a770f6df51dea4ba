"""The changed cells of a frame, joined into runs and sorted by colour.

Changing colour costs more bytes than moving the cursor, so each colour is used once if it can be.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress, count
from operator import ne

from textquest.canvas.cell import Cell
from textquest.term.cell_encoding import Ink, Mark, Paper
from textquest.term.cursor_state import Pen

LONGEST_BRIDGE = 3  # Stepping over more unchanged cells is quicker than writing them again.

Stroke = tuple[int, int, str, int]  # What `Pen.write` takes: x, y, text and end.


def differences(old: list[Cell], new: list[Cell]) -> Iterator[int]:
    """The columns in which two rows differ, found without running any Python for each."""
    return compress(count(), map(ne, old, new))


class Sheet:
    """The strokes that share one paper, by ink."""

    __slots__ = ("_by_ink", "_latest", "bg", "last_row")

    def __init__(self, bg: Paper) -> None:
        self.bg = bg
        self.last_row = 0
        self._latest: list[Stroke] = []
        self._by_ink: dict[Ink, list[Stroke]] = {}

    def add(self, fg: Ink | None, stroke: Stroke) -> None:
        """Spaces need no ink, so they go with the stroke before them, which is likely near."""
        if fg is not None:
            self._latest = self._by_ink.setdefault(fg, [] if self._by_ink else self._latest)
        self._latest.append(stroke)
        self.last_row = stroke[1]

    def paint(self, pen: Pen) -> None:
        by_ink = self._by_ink or {pen.fg: self._latest}
        if pen.fg in by_ink:  # The ink already in the pen goes first.
            by_ink = {pen.fg: by_ink[pen.fg]} | by_ink
        for fg, strokes in by_ink.items():
            pen.dip(self.bg, fg)
            for stroke in strokes:
                pen.write(*stroke)


class Strokes:
    """Takes a frame's rows from the top down."""

    def __init__(self, marks: Mapping[Cell, Mark]) -> None:
        self._marks = marks
        self._sheets: dict[Paper, Sheet] = {}

    def add_row(self, y: int, old: list[Cell], new: list[Cell], columns: Iterable[int]) -> None:
        marks = self._marks
        text, bg, fg = "", "", None
        start = end = 0
        for x in columns:
            mark = marks[new[x]]
            if mark == marks[old[x]]:  # Cells can differ in ways that this look doesn't show.
                continue
            next_text, next_paper, next_ink = mark
            if (
                text
                and next_paper == bg
                and x - end <= LONGEST_BRIDGE
                and (fg is None or next_ink is None or next_ink == fg)
            ):
                bridge = self._bridge(new[end:x], bg, fg or next_ink) if x > end else ""
                if bridge is not None:
                    text += bridge + next_text
                    fg, end = fg or next_ink, x + 1
                    continue
            if text:
                self._add(bg, fg, (start, y, text, end))
            text, bg, fg = mark
            start, end = x, x + 1
        if text:
            self._add(bg, fg, (start, y, text, end))

    def sheets(self) -> list[Sheet]:
        """In the order in which they end, going down the screen."""
        return sorted(self._sheets.values(), key=lambda sheet: sheet.last_row)

    def _add(self, bg: Paper, fg: Ink | None, stroke: Stroke) -> None:
        sheet = self._sheets.get(bg)
        if sheet is None:
            sheet = self._sheets[bg] = Sheet(bg)
        sheet.add(fg, stroke)

    def _bridge(self, gap: list[Cell], bg: Paper, fg: Ink | None) -> str | None:
        """The text of some unchanged cells, if it is cheap to write again in these colours."""
        bridge = ""
        for cell in gap:
            text, its_paper, its_ink = self._marks[cell]
            if its_paper != bg or its_ink not in (None, fg) or not text.isascii():
                return None
            bridge += text
        return bridge
