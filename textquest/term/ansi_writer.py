"""Tracking the terminal's cursor and colours, and writing the shortest sequence to change each."""

import re

from textquest.canvas.appearance import Appearance
from textquest.core.lazy_dict import LazyDict
from textquest.term import cell_encoding
from textquest.term.capabilities import Capabilities
from textquest.term.cell_encoding import DEFAULT_BG, DEFAULT_FG, REVERSED_BG, Background, Foreground

LOST = -1  # This stands for a cursor row or column that is not known.
SHORTEST_JUMP = len("\x1b[2H")
SHORTEST_ERASE = " " * 4  # Fewer spaces than these are quicker written than erased.
WORTH_ERASING = re.compile("( {11,}| {4,}$)")  # In mid-line, erasing also needs a cursor move.
# Lines, blocks and shapes take three bytes each, so repeating them pays soonest.
REPEATABLE = frozenset(map(chr, range(0x2500, 0x25FD)))
WORTH_REPEATING = re.compile(r"([\u2500-\u25fc])\1{2,}|([ -~\xb7\xd7])\2{5,}")


def csi(number: int, final: str) -> str:
    """Return a control sequence with one parameter, which is left out when it is the default, 1."""
    return f"\x1b[{final}" if number == 1 else f"\x1b[{number}{final}"


def _as_repeat(found: re.Match[str]) -> str:
    return found[0][0] + csi(len(found[0]) - 1, "b")


class AnsiWriter:
    """A buffer for a frame's output, which tracks the cursor and colours that the output leaves."""

    def __init__(self, capabilities: Capabilities) -> None:
        self.x = self.y = LOST
        self.width = 0
        self.region = self._all_rows = range(0)  # Only the region's rows scroll, or can be shifted.
        self.encodings = cell_encoding.cell_encodings(Appearance())
        self.bg: Background = DEFAULT_BG
        self.fg: Foreground = DEFAULT_FG
        self._output: list[str] = []
        self.send = self._output.append
        self.adapt(capabilities)

    def adapt(self, capabilities: Capabilities) -> None:
        self.capabilities = capabilities
        self._jumps = LazyDict(self._jump)
        self._vertical_moves = LazyDict(self._vertical_move)
        self._horizontal_moves = LazyDict(self._horizontal_move)

    def reset(self, width: int, height: int) -> None:
        """Put the terminal in a known state, with autowrap off so that no text can scroll it."""
        self.send("\x1b[?7l\x1b[m")
        self.x = self.y = LOST
        self.width = width
        self.bg, self.fg = DEFAULT_BG, DEFAULT_FG
        self.clear_region()
        self.region = self._all_rows = range(height)

    def set_region(self, rows: range) -> None:
        """Set the scroll region. It is left set, since one scroll is usually followed by more."""
        if rows != self.region:
            whole = rows == self._all_rows
            self.send("\x1b[r" if whole else f"\x1b[{rows.start + 1};{rows.stop}r")
            self.region, self.x, self.y = rows, LOST, LOST

    def clear_region(self) -> None:
        self.set_region(self._all_rows)

    def take_output(self) -> bytes:
        """Return everything written since the last call."""
        output = "".join(self._output).encode(errors="replace")
        self._output.clear()
        return output

    def set_colours(self, bg: Background, fg: Foreground | None = None) -> None:
        """Change the background, and also the foreground if one is given."""
        fg = fg or self.fg
        if bg != self.bg or fg != self.fg:
            self.send(cell_encoding.colour_change(self.bg, self.fg, bg, fg))
            self.bg, self.fg = bg, fg

    def erases_to(self, bg: Background) -> bool:
        """Return whether erasing while `bg` is the background leaves cells of that colour."""
        if bg == REVERSED_BG:
            return False
        return bg == DEFAULT_BG or self.capabilities.erases_in_colour

    def move(self, x: int, y: int) -> None:
        # A move by steps would stop at the edge of the scroll region, or scroll it.
        if y == self.y:
            best = self._horizontal_moves[self.x, x]
        elif y in self.region and self.y in self.region:
            best = self._vertical_moves[self.y, y] + self._horizontal_moves[self.x, x]
        else:
            best = self._jumps[x, y]
        if len(best) > SHORTEST_JUMP and len(jump := self._jumps[x, y]) <= len(best):
            best = jump
        self.send(best)
        self.x, self.y = x, y

    def write(self, x: int, y: int, text: str, end: int) -> None:
        """Put `text`, in the current colours, in the columns from `x` up to `end`."""
        if x != self.x or y != self.y:
            self.move(x, y)
        if not 2 < len(text) == end - x:  # It is short, or has accents.
            self.send(text)
        elif SHORTEST_ERASE in text and self.erases_to(self.bg):
            self._write_or_erase(x, y, text)
            return
        else:
            self._send_text(text)
        # After the last column, some terminals leave the cursor on it and some beyond it.
        self.x = end if end < self.width else LOST

    def _send_text(self, text: str) -> None:
        self.send(WORTH_REPEATING.sub(_as_repeat, text) if self.capabilities.repeats else text)

    def _write_or_erase(self, x: int, y: int, text: str) -> None:
        for piece in filter(None, WORTH_ERASING.split(text)):
            self.move(x, y)
            x += len(piece)
            blank = not piece.strip(" ")
            if blank and x == self.width and len(piece) >= len(SHORTEST_ERASE):
                self.send("\x1b[K")
            elif blank and self.capabilities.erase_cells and len(piece) > len(SHORTEST_ERASE):
                self.send(csi(len(piece), "X"))
            else:
                self._send_text(piece)
                self.x = x if x < self.width else LOST

    def _jump(self, target: tuple[int, int]) -> str:
        x, y = target
        return f"\x1b[{y + 1 if y else ''};{x + 1}H" if x else csi(y + 1, "H")

    def _vertical_move(self, rows: tuple[int, int]) -> str:
        old, new = rows
        if new >= old:
            ways = ["\n" * (new - old), csi(new - old, "B")]
        else:
            ways = [csi(old - new, "A")]
            if self.capabilities.scroll_region:
                ways.append("\x1bM" * (old - new))
        if self.capabilities.go_to_row:
            ways.append(csi(new + 1, "d"))
        return min(ways, key=len)

    def _horizontal_move(self, columns: tuple[int, int]) -> str:
        old, new = columns
        if new == old:
            return ""
        ways = ["\r" + csi(new, "C") if new else "\r"]
        if old > new:
            ways += "\b" * (old - new), csi(old - new, "D")
        elif old != LOST:
            ways.append(csi(new - old, "C"))
        if self.capabilities.go_to_column:
            ways.append(csi(new + 1, "G"))
        return min(ways, key=len)
