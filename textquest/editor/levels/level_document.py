"""An immutable level as its editor holds it, which may be unfinished."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple, TypeVar

from textquest.core.game import Json
from textquest.core.geometry import Point
from textquest.editor.undo_history import MapSpot

T = TypeVar("T")


class LevelMap(NamedTuple):
    keys: Json  # The map's TOML keys, except its rows and labels.
    rows: tuple[str, ...]  # Rows are equally wide. An object's mark replaces the terrain's.
    labels: Mapping[Point, str]  # A label is a mark's text, such as a sign's words.

    @property
    def size(self) -> Point:
        return len(self.rows[0]), len(self.rows)

    @property
    def name(self) -> str:
        return value_or(self.keys, "name", "") or "Unnamed"

    def at(self, x: int, y: int) -> str:
        """Return the mark in a cell, or an empty string if the cell is off the map."""
        return self.rows[y][x : x + 1] if 0 <= y < len(self.rows) and x >= 0 else ""

    def find(self, marks: str) -> list[Point]:
        """Return the cells that hold any character of `marks`, grouped by character."""
        return [
            (found.start(), y)
            for pattern in (re.compile(re.escape(mark)) for mark in marks)
            for y, row in enumerate(self.rows)
            for found in pattern.finditer(row)
        ]

    def put(self, cells: Iterable[Point], mark: str, label: str | None = None) -> "LevelMap":
        rows, labels = list(self.rows), dict(self.labels)
        for y, run in groupby(sorted(cells, key=lambda cell: cell[1]), lambda cell: cell[1]):
            row = list(rows[y])
            for cell in run:
                row[cell[0]] = mark
                if label is None:
                    labels.pop(cell, None)
                else:
                    labels[cell] = label
            rows[y] = "".join(row)
        return self._replace(rows=tuple(rows), labels=labels)

    def with_key(self, key: str, value: object) -> "LevelMap":
        return self._replace(keys=with_key(self.keys, key, value))


class LevelDocument(NamedTuple):
    keys: Json  # The level's TOML keys, except its maps.
    maps: tuple[LevelMap, ...]

    def at(self, spot: MapSpot) -> str:
        return self.maps[spot.map_index].at(spot.x, spot.y)

    def label(self, spot: MapSpot) -> str | None:
        return self.maps[spot.map_index].labels.get(spot.cell)

    def find(self, marks: str) -> list[MapSpot]:
        return [MapSpot(n, *cell) for n, each in enumerate(self.maps) for cell in each.find(marks)]

    def put(self, spot: MapSpot, mark: str, label: str | None = None) -> "LevelDocument":
        level_map = self.maps[spot.map_index].put([spot.cell], mark, label)
        return self.with_map(spot.map_index, level_map)

    def with_map(self, number: int, level_map: LevelMap) -> "LevelDocument":
        return self._replace(maps=(*self.maps[:number], level_map, *self.maps[number + 1 :]))

    def with_key(self, key: str, value: object) -> "LevelDocument":
        return self._replace(keys=with_key(self.keys, key, value))

    def describe_spot(self, spot: MapSpot, seen_from: int) -> str:
        """Return words such as "at 3,4", with the map's name unless it is map `seen_from`."""
        elsewhere = f" in {self.maps[spot.map_index].name}" * (spot.map_index != seen_from)
        return f"at {spot.x},{spot.y}{elsewhere}"


def value_or(keys: Json, key: str, default: T) -> T:
    """Return a key's value, or `default` if it is missing or mistyped. The loader reports that."""
    value = keys.get(key)
    return value if isinstance(value, type(default)) else default


def with_key(keys: Json, key: str, value: object) -> Json:
    """Return a copy of `keys` with one key set, or removed if its value is empty."""
    if value in ("", []):
        return {other: held for other, held in keys.items() if other != key}
    return {**keys, key: value}
