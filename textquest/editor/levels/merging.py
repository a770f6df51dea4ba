"""Merging two edited versions of a level, cell by cell."""

from collections.abc import Mapping

from textquest.core.geometry import Point
from textquest.editor.levels.level_document import LevelDocument, LevelMap
from textquest.editor.merging import MergeConflict, merged, merged_lists, merged_tables

RowsAndLabels = tuple[tuple[str, ...], Mapping[Point, str]]


def merged_levels(base: LevelDocument, ours: LevelDocument, theirs: LevelDocument) -> LevelDocument:
    maps = merged_lists(base.maps, ours.maps, theirs.maps, _merged_maps)
    return LevelDocument(merged_tables(base.keys, ours.keys, theirs.keys), tuple(maps))


def _merged_maps(base: LevelMap, ours: LevelMap, theirs: LevelMap) -> LevelMap:
    if not base.name == ours.name == theirs.name:  # Another map may have taken this one's place.
        raise MergeConflict
    before, one, other = ((level_map.rows, level_map.labels) for level_map in (base, ours, theirs))
    rows, labels = merged(before, one, other, _merged_drawings)
    return LevelMap(merged_tables(base.keys, ours.keys, theirs.keys), rows, labels)


def _merged_drawings(*versions: RowsAndLabels) -> RowsAndLabels:
    rows, labels = zip(*versions, strict=True)
    if len({(len(each), len(each[0])) for each in rows}) > 1:  # One side has resized the map.
        raise MergeConflict
    merged_rows = (merged(a, b, c, _merged_row) for a, b, c in zip(*rows, strict=True))
    return tuple(merged_rows), merged_tables(*labels)


def _merged_row(base: str, ours: str, theirs: str) -> str:
    return "".join(map(merged, base, ours, theirs))
