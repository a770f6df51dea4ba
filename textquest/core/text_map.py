"""Reading a map that is drawn as text in a TOML file."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.core.geometry import Point
from textquest.core.toml_document import TomlTable

Marks = dict[str, list[Point]]  # Where each character that isn't terrain was drawn.


class TextMap(NamedTuple):
    table: TomlTable
    key: str
    blank_rows: int  # The number of blank lines before the first row.
    rows: tuple[str, ...]  # The rows are padded with spaces to one width.

    @classmethod
    def read(cls, table: TomlTable, key: str = "rows") -> "TextMap":
        text = table.get(key, str).rstrip("\n")
        rows = text.lstrip("\n").split("\n")
        width, height, side = max(map(len, rows)), len(rows), limits.MAP_SIDE
        if not 0 < width <= side or height > side:
            problem = f"the map is {width:,} × {height:,}; the limit is {side:,} × {side:,}"
            raise table.error(key, problem)
        padded = tuple(row.ljust(width) for row in rows)
        return cls(table, key, text.count("\n") + 1 - height, padded)

    def error(self, cell: Point, problem: str) -> BadFile:
        x, y = cell
        return self.table.error(self.key, f"column {x + 1}: {problem}", self.blank_rows + y)

    def marks(
        self, terrain: Collection[str], known: Collection[str] = (), topic: str = ""
    ) -> Marks:
        """Return the cells of each non-terrain character, in reading order. Refuse unknown ones.

        `topic` is the page of the manual that explains the characters, if there is one.
        """
        marks: Marks = defaultdict(list)
        for y, row in enumerate(self.rows):
            for mark in dict.fromkeys(row):
                if mark in terrain:
                    continue
                if mark not in known:
                    problem = _describe_unknown_mark(mark, {*terrain, *known}, topic)
                    raise self.error((row.index(mark), y), problem)
                marks[mark] += ((x, y) for x, character in enumerate(row) if character == mark)
        if (count := sum(map(len, marks.values()))) > limits.MAP_ACTORS:
            problem = f"the map has {count:,} actors; the limit is {limits.MAP_ACTORS:,}"
            raise self.table.error(self.key, problem)
        return marks


def find_single_mark(
    maps: Sequence[tuple[TextMap, Marks]], mark: str, meaning: str
) -> tuple[int, int, int]:
    """Return the map number, column and row of a mark that a level must have exactly once."""
    places = [(number, x, y) for number, (_, marks) in enumerate(maps) for x, y in marks[mark]]
    if not places:
        first = maps[0][0]
        raise first.table.error(first.key, f"the level has no {meaning}; draw one as {mark!r}")
    if len(places) > 1:
        number, x, y = places[1]
        raise maps[number][0].error((x, y), f"a second {meaning} {mark!r}; a level has just one")
    return places[0]


def _describe_unknown_mark(mark: str, legend: set[str], topic: str) -> str:
    if mark == "\t":
        return "a tab could be any width; use spaces"
    if mark.swapcase() in legend:
        return f"unknown map character {mark!r}; did you mean {mark.swapcase()!r}?"
    if topic:
        return f"unknown map character {mark!r}; `textquest help {topic}` explains the known ones"
    expected = "a space or " * (" " in legend) + "one of " + "".join(sorted(legend - {" "}))
    return f"unknown map character {mark!r}; expected {expected}"
