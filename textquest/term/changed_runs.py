"""The changed cells of a frame, joined into runs and grouped by colour."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress, count
from operator import ne

from textquest.canvas.cell import Cell
from textquest.term.cell_encoding import Background, EncodedCell, Foreground

LONGEST_BRIDGE = 3  # Past this many unchanged cells, moving the cursor is cheaper than rewriting.

TextRun = tuple[int, int, str, int]  # The arguments of `AnsiWriter.write`: x, y, text and end.
# A background's runs, by foreground. The key is None only if all of them are spaces.
RunGroup = dict[Foreground | None, list[TextRun]]


def differences(old: Iterable[object], new: Iterable[object]) -> Iterator[int]:
    """Yield the indexes at which two lists differ, without running any Python for each item."""
    return compress(count(), map(ne, old, new))


class ChangedRuns:
    """A collector of one frame's changed cells. Rows must be added from the top down."""

    def __init__(self, encodings: Mapping[Cell, EncodedCell]) -> None:
        self.groups: dict[Background, RunGroup] = {}  # Each is removed when its painting begins.
        self._encodings = encodings
        self._latest: dict[Background, list[TextRun]] = {}
        self.rows: dict[int, tuple[list[Cell], list[Cell]]] = {}  # Cells shown, and wanted.

    def add_row(self, y: int, old: list[Cell], new: list[Cell], columns: Iterable[int]) -> None:
        """Add the runs of a row. `columns` must be all those in which `old` and `new` differ."""
        encodings = self._encodings
        self.rows[y] = old, new
        text, bg, fg = "", "", None
        start = end = 0
        for x in columns:
            encoded = encodings[new[x]]
            if encoded == encodings[old[x]]:  # Different cells may look alike on this terminal.
                continue
            next_text, next_bg, next_fg = encoded
            if (
                text
                and next_bg == bg
                and x - end <= LONGEST_BRIDGE
                and (fg is None or next_fg is None or next_fg == fg)
            ):
                bridge = self._bridge(new[end:x], bg, fg or next_fg) if x > end else ""
                if bridge is not None:
                    text += bridge + next_text
                    fg, end = fg or next_fg, x + 1
                    continue
            if text:
                self._add(bg, fg, (start, y, text, end))
            text, bg, fg = encoded
            start, end = x, x + 1
        if text:
            self._add(bg, fg, (start, y, text, end))

    def will_be_painted(self, y: int, start: int, end: int) -> bool:
        """Return whether all of some columns of a row belong to groups that are still to come."""
        encodings, (old, new) = self._encodings, self.rows[y]
        for x in range(start, end):
            encoded = encodings[new[x]]
            if encoded.bg not in self.groups or encoded == encodings[old[x]]:
                return False
        return True

    def _add(self, bg: Background, fg: Foreground | None, run: TextRun) -> None:
        """Add a run. Spaces have no foreground, so they follow the last run, likely a near one."""
        group = self.groups.get(bg)
        if group is None:
            self._latest[bg] = []
            self.groups[bg] = {fg: self._latest[bg]}
        elif fg is not None:
            if fg not in group:
                group[fg] = group.pop(None, [])
            self._latest[bg] = group[fg]
        self._latest[bg].append(run)

    def _bridge(self, gap: list[Cell], bg: Background, fg: Foreground | None) -> str | None:
        """Return the text of unchanged cells if it is cheap to rewrite in these colours."""
        bridge = ""
        for cell in gap:
            text, its_bg, its_fg = self._encodings[cell]
            if its_bg != bg or its_fg not in (None, fg) or not text.isascii():
                return None
            bridge += text
        return bridge
