"""The changed cells of a frame, joined into runs and sorted by colour.

Changing colour costs more bytes than moving the cursor, so each colour is used once if it can be.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress, count
from operator import ne

from textquest.canvas.cell import Cell
from textquest.core.lazy_dict import LazyDict
from textquest.term.ansi_writer import AnsiWriter
from textquest.term.cell_encoding import Background, EncodedCell, Foreground

LONGEST_BRIDGE = 3  # Past this many unchanged cells, moving the cursor is cheaper than rewriting.

TextRun = tuple[int, int, str, int]  # The arguments of `AnsiWriter.write`: x, y, text and end.


def differences(old: list[Cell], new: list[Cell]) -> Iterator[int]:
    """Yield the columns in which two rows differ, without running any Python for each column."""
    return compress(count(), map(ne, old, new))


class RunGroup:
    """The runs of text that share one background, grouped by foreground."""

    __slots__ = ("_by_fg", "_latest", "bg", "last_row")

    def __init__(self, bg: Background) -> None:
        self.bg = bg
        self.last_row = 0
        self._latest: list[TextRun] = []
        self._by_fg: dict[Foreground, list[TextRun]] = {}

    def add(self, fg: Foreground | None, run: TextRun) -> None:
        """Add a run. Spaces have no foreground, so they follow the last run, likely a near one."""
        if fg is not None:
            self._latest = self._by_fg.setdefault(fg, [] if self._by_fg else self._latest)
        self._latest.append(run)
        self.last_row = run[1]

    def paint(self, writer: AnsiWriter) -> None:
        by_fg = self._by_fg or {writer.fg: self._latest}
        if writer.fg in by_fg:  # The current foreground goes first, which saves a colour change.
            by_fg = {writer.fg: by_fg[writer.fg]} | by_fg
        for fg, runs in by_fg.items():
            writer.set_colours(self.bg, fg)
            for run in runs:
                writer.write(*run)


class ChangedRuns:
    """A collector of one frame's changed cells. Rows must be added from the top down."""

    def __init__(self, encodings: Mapping[Cell, EncodedCell]) -> None:
        self._encodings = encodings
        self._groups = LazyDict(RunGroup)

    def add_row(self, y: int, old: list[Cell], new: list[Cell], columns: Iterable[int]) -> None:
        encodings = self._encodings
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
                self._groups[bg].add(fg, (start, y, text, end))
            text, bg, fg = encoded
            start, end = x, x + 1
        if text:
            self._groups[bg].add(fg, (start, y, text, end))

    def groups(self) -> list[RunGroup]:
        """Return the groups of runs, ordered by the last row that each one touches."""
        return sorted(self._groups.values(), key=lambda group: group.last_row)

    def _bridge(self, gap: list[Cell], bg: Background, fg: Foreground | None) -> str | None:
        """Return the text of unchanged cells if it is cheap to rewrite in these colours."""
        bridge = ""
        for cell in gap:
            text, its_bg, its_fg = self._encodings[cell]
            if its_bg != bg or its_fg not in (None, fg) or not text.isascii():
                return None
            bridge += text
        return bridge
