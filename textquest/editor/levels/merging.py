"""Merging two edited versions of a level, cell by cell."""

from collections.abc import Mapping

from textquest.core.geometry import Point
from textquest.editor.levels.level_document import Plan, Sheet
from textquest.editor.merging import MergeConflict, merged, merged_lists, merged_tables

RowsAndLabels = tuple[tuple[str, ...], Mapping[Point, str]]


def merged_plans(base: Plan, ours: Plan, theirs: Plan) -> Plan:
    sheets = merged_lists(base.sheets, ours.sheets, theirs.sheets, _merged_sheets)
    return Plan(merged_tables(base.keys, ours.keys, theirs.keys), tuple(sheets))


def _merged_sheets(base: Sheet, ours: Sheet, theirs: Sheet) -> Sheet:
    if not base.name == ours.name == theirs.name:  # Another map may have taken this one's place.
        raise MergeConflict
    before, one, other = ((sheet.rows, sheet.labels) for sheet in (base, ours, theirs))
    rows, labels = merged(before, one, other, _merged_drawings)
    return Sheet(merged_tables(base.keys, ours.keys, theirs.keys), rows, labels)


def _merged_drawings(*versions: RowsAndLabels) -> RowsAndLabels:
    rows, labels = zip(*versions, strict=True)
    if len({(len(version), len(version[0])) for version in rows}) > 1:  # It has been resized.
        raise MergeConflict
    merged_rows = (merged(a, b, c, _merged_row) for a, b, c in zip(*rows, strict=True))
    return tuple(merged_rows), merged_tables(*labels)


def _merged_row(base: str, ours: str, theirs: str) -> str:
    return "".join(map(merged, base, ours, theirs))
