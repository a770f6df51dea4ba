"""Moving what is already on screen to follow the camera, rather than painting it again."""

from collections import Counter
from itertools import islice

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell
from textquest.term.ansi_writer import AnsiWriter, csi
from textquest.term.cell_encoding import UNKNOWN
from textquest.term.changed_runs import differences

NO_MOVE = (range(0), 0, 0)


def camera_move(old: Canvas, new: Canvas) -> tuple[range, int, int]:
    """Return the rows that show the world in both frames, and the camera's move right and down."""
    before, after = old.viewport, new.viewport
    if before is None or after is None:
        return NO_MOVE
    band = range(max(before.top, after.top, 0), min(before.bottom, after.bottom, new.height))
    right, down = after.x - before.x, (after.y - after.top) - (before.y - before.top)
    if abs(right) > new.width // 2 or abs(down) >= len(band):
        return NO_MOVE
    return band, right, down


def scroll(
    writer: AnsiWriter, front: list[list[Cell]], back: list[list[Cell]], band: range, down: int
) -> range:
    """Scroll the rows of `band`, on screen and in `front`. Return the rows that came into view."""
    top, bottom, count = band.start, band.stop, abs(down)
    fresh = range(bottom - count, bottom) if down > 0 else range(top, top + count)
    # New rows are filled with the current background, so their commonest blank needs no painting.
    [(fill, _)] = Counter(back[fresh.start]).most_common(1)
    _, bg, fg = writer.encodings[fill]
    if fg is None and writer.erases_to(bg):
        writer.set_colours(bg)
    else:
        fill = UNKNOWN
    writer.set_region(band)
    if writer.capabilities.scroll_by:
        writer.send(csi(count, "S" if down > 0 else "T"))
    else:
        writer.move(0, bottom - 1 if down > 0 else top)
        writer.send(("\n" if down > 0 else "\x1bM") * count)
    blank = [[fill] * writer.width] * count
    kept = front[top + count : bottom] if down > 0 else front[top : bottom - count]
    front[top:bottom] = kept + blank if down > 0 else blank + kept
    return fresh


class RowShifter:
    """One frame's sideways scroll, made a row at a time by inserting or deleting characters."""

    def __init__(self, writer: AnsiWriter, right: int, left: int) -> None:
        """Prepare to shift by `right` columns. The columns before `left` stay where they are."""
        self._writer = writer
        self._right = right
        self._left = left if 0 <= left < writer.width - abs(right) else 0
        self._sequence = csi(abs(right), "P" if right > 0 else "@")
        start = writer.width - right if right > 0 else self._left
        self._gap = range(start, start + abs(right))  # Usually no other column needs painting.
        self._kept = slice(start) if right > 0 else slice(self._gap.stop, None)

    def shift_if_cheaper(
        self, y: int, old: list[Cell], new: list[Cell]
    ) -> tuple[list[Cell], list[int]]:
        """Shift a row if that saves painting. Return its cells then, and what still differs."""
        writer, right, left = self._writer, self._right, self._left
        fill = new[-1] if right > 0 else new[left]
        _, bg, fg = writer.encodings[fill]
        if fg is not None or (right > 0 and not writer.erases_to(bg)):
            fill = UNKNOWN
        count = abs(right)
        if right > 0:
            shifted = old[:left] + old[left + count :] + [fill] * count
        else:
            shifted = old[:left] + [fill] * count + old[left:right]
        to_paint = []
        if shifted != new:
            if shifted[self._kept] == new[self._kept] and old[:left] == new[:left]:
                to_paint = [x for x in self._gap if new[x] != fill]
            else:
                to_paint = list(differences(shifted, new))
            # A gap of any width costs about as much as one run.
            cost = len(to_paint) - (count - 1 if fill == UNKNOWN else 0)
            in_place = list(islice(differences(old, new), cost + 1))
            if len(in_place) <= cost:
                return old, in_place
        writer.move(left, y)
        if fill != UNKNOWN and bg != writer.bg:
            writer.set_colours(bg)
        writer.send(self._sequence)
        # Terminfo promises the colour of erased cells, not of inserted ones.
        if fill != UNKNOWN and right < 0:
            writer.write(left, y, " " * count, left + count)
        return shifted, to_paint
