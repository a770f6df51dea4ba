"""The geometry of copying, moving or mirroring a rectangle, and the words for what comes of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple

from textquest.core.geometry import Point, Rect
from textquest.editor.undo_history import D

MOST_NAMED = 3
OPEN_WEIGHT = 3  # Open ground outvotes this many walls, so that a move doesn't block a corridor.


class Transfer(NamedTuple):
    """A rectangle of one map, where it goes, and which way round."""

    source_map: int
    source: Rect
    target_map: int
    corner: Point  # The target's top left cell.
    copies: bool = False
    left_right: bool = False
    top_bottom: bool = False

    @property
    def target(self) -> Rect:
        return Rect(*self.corner, self.source.width, self.source.height)

    @property
    def is_in_place(self) -> bool:
        return (self.source_map, self.source) == (self.target_map, self.target)

    def destination(self, cell: Point) -> Point:
        """Return the cell of the target that a cell of the source goes to."""
        (x, y), source = cell, self.source
        dx = source.right - 1 - x if self.left_right else x - source.x
        dy = source.bottom - 1 - y if self.top_bottom else y - source.y
        return self.corner[0] + dx, self.corner[1] + dy

    def after_move(self, cell: Point) -> Point:
        """Return where something on the source's map ends up. A copy leaves it in its cell."""
        return self.destination(cell) if self.source.contains(*cell) and not self.copies else cell

    def pasted(self, source_rows: Sequence[str], target_rows: Sequence[str]) -> tuple[str, ...]:
        """Return the target map's rows with the source's rectangle on them."""
        source, step = self.source, -1 if self.left_right else 1
        cut = [
            row[source.x : source.right][::step] for row in source_rows[source.y : source.bottom]
        ]
        return _overwritten(target_rows, self.corner, cut[::-1] if self.top_bottom else cut)

    def vacated(self, rows: Sequence[str], grounds: str, walls: str = "") -> tuple[str, ...]:
        """Return the source map's rows, with the rectangle filled by what is commonest round it.

        Only `grounds` and `walls` are used, and the first of `grounds` if none is beside it.
        """
        x, y, width, height = source = self.source
        lines = [rows[at][x : source.right] for at in (y - 1, source.bottom) if 0 <= at < len(rows)]
        lines += (row[:x][-1:] + row[source.right :][:1] for row in rows[y : source.bottom])
        around = Counter("".join(lines))
        filler = max(grounds + walls, key=lambda t: around[t] * (1 if t in walls else OPEN_WEIGHT))
        return _overwritten(rows, (x, y), [filler * width] * height)


class Outcome(NamedTuple, Generic[D]):
    """A document after a transfer, with whatever the player should be told."""

    document: D
    notes: Sequence[str] = ()
    problems: Sequence[str] = ()  # With any of these, the document is only fit to be previewed.


def loss_notes(replaced: Sequence[str], not_copied: Sequence[str]) -> list[str]:
    """Return sentences that name the objects which are pasted over, and those left out."""
    notes = [f"It replaces: {_listed(replaced)}."] if replaced else []
    return notes + [f"Not copied, being unique: {_listed(not_copied)}."] * bool(not_copied)


def would_bury(name: str, cell: Point) -> str:
    return f"It can't go here, since it would bury {name} at {cell[0]},{cell[1]}."


def _listed(names: Iterable[str]) -> str:
    counts = Counter(names).most_common()
    named = [f"{name} ({count})" if count > 1 else name for name, count in counts[:MOST_NAMED]]
    others = sum(count for _, count in counts[MOST_NAMED:])
    return ", ".join(named) + f" and {others} more" * bool(others)


def _overwritten(rows: Sequence[str], corner: Point, lines: Sequence[str]) -> tuple[str, ...]:
    (x, top), result = corner, list(rows)
    for y, line in enumerate(lines, top):
        result[y] = rows[y][:x] + line + rows[y][x + len(line) :]
    return tuple(result)
