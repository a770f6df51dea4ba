"""A quest being edited, kept with its original file so that saving changes few lines."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve, field, frozen

from textquest.core.game import Content, Json
from textquest.core.geometry import Point
from textquest.core.text_map import TextMap
from textquest.core.toml_document import TomlTable
from textquest.games.tactics.files import enemies, file_kinds, parties
from textquest.games.tactics.files.quest_events import event_data
from textquest.games.tactics.files.quest_goal import goal_data
from textquest.games.tactics.files.quest_map import PORTAL, TOKEN, QuestMap, rows_without_marks
from textquest.games.tactics.files.quests import (
    OPTIONAL_KEYS,
    behaviour_data,
    box_data,
    treasure_data,
    unfinished_quest_from,
)
from textquest.games.tactics.rules.quest import Ally, Box, Goal, Placement, Quest
from textquest.games.tactics.rules.terrain import TALL

NOWHERE = (-1, -1)  # An enemy or a box that hasn't been placed has this cell.

Placed = Placement | Box | Ally
TABLES = {"enemies": Placement, "boxes": Box, "allies": Ally}


class FileEntry(NamedTuple):
    """One of the `TABLES` of a quest file, with the cells that it fills."""

    data: Json
    kind: Placed
    cells: tuple[Point, ...]


class OriginalFile(NamedTuple):
    """A quest file as it was when it was opened."""

    quest: Quest
    data: Json
    rows: tuple[str, ...]  # The rows include marks, and are empty if the background's are used.
    entries: tuple[FileEntry, ...]


def _sorted_by_cell(quest: Quest) -> Quest:
    """Return the quest with its objects sorted, so that comparisons ignore their order."""
    foes = sorted(quest.enemies, key=lambda placed: placed.cell)
    allies = tuple(sorted(quest.allies, key=lambda ally: ally.cell))
    return evolve(quest, enemies=tuple(foes), boxes=tuple(sorted(quest.boxes)), allies=allies)


@frozen
class QuestDocument:
    quest: Quest = field(eq=_sorted_by_cell)
    origin: OriginalFile = field(eq=False, repr=False)

    @classmethod
    def parse(cls, file: object, source: str, content: Content | None = None) -> "QuestDocument":
        table = file_kinds.parse_document(file, source, "quest")
        quest = unfinished_quest_from(table, content)
        rows = TextMap.read(table).rows if "rows" in table else ()
        entries = tuple(_read_entries(table, quest))
        return cls(quest, OriginalFile(quest, table.to_dict(), rows, entries))

    @classmethod
    def blank(cls, quest: Quest) -> "QuestDocument":
        """Return a new document with its own rows, so changes to its place can't alter it."""
        data: Json = {"background": quest.background, "dense": quest.dense}
        data |= {"rows": _join_rows(quest.terrain.rows), "portal": list(quest.portal)}
        return cls.parse("new quest", file_kinds.document_text(data)).with_quest(quest)

    def with_quest(self, quest: Quest) -> "QuestDocument":
        return evolve(self, quest=quest)

    def data(self) -> Json:
        """Return the original file's data with the edits applied."""
        quest, old = self.quest, self.origin.quest
        data = _with_changes(self.origin.data, _details_data(old), _details_data(quest))
        entries = _updated_entries(self.origin.entries, quest)
        marks = self._valid_marks(entries)
        repainted = (quest.terrain, quest.background) != (old.terrain, old.background)
        if self.origin.rows or repainted:
            data |= self._rows_data(marks)
        _set_or_remove(data, "portal", [] if quest.portal in marks else list(quest.portal))
        _set_or_remove(data, "goal", self._goal_data(marks))
        if quest.reward != old.reward:
            _set_or_remove(data, "reward", treasure_data(quest.reward) if quest.reward else {})
        for key, sort in TABLES.items():
            listed = [_entry_data(e, marks) for e in entries if isinstance(e.kind, sort)]
            _set_or_remove(data, key, listed)
        as_written = dict(zip(old.events, self.origin.data.get("events", []), strict=True))
        _set_or_remove(data, "events", [as_written.get(e) or event_data(e) for e in quest.events])
        return data

    def _valid_marks(self, entries: Sequence[FileEntry]) -> dict[Point, str]:
        """Return the file's marks that still match their objects and imply the right ground."""
        quest, rows = self.quest, self.origin.rows
        wanted = {cell: entry.data.get("mark") for entry in entries for cell in entry.cells}
        wanted |= {quest.portal: PORTAL} | ({quest.goal.cell: TOKEN} if quest.goal.cell else {})
        # The map may have grown since the file was read.
        drawn = ((x, y) for x, y in wanted if y < len(rows) and x < len(rows[y]))
        marks = {(x, y): rows[y][x] for x, y in drawn if rows[y][x] == wanted[x, y]}
        while True:
            ground = rows_without_marks(_with_marks(quest.terrain.rows, marks), {"": list(marks)})
            true = {c: m for c, m in marks.items() if ground[c[1]][c[0]] == quest.terrain.tile(c)}
            if true == marks:
                return marks
            marks = true

    def _rows_data(self, marks: dict[Point, str]) -> Json:
        """Return the `rows` key if the map changed. Unchanged rows keep their original blanks."""
        old, rows = self.origin.rows, list(_with_marks(self.quest.terrain.rows, marks))
        for y, row in enumerate(old[: len(rows)]):
            if row.replace(" ", TALL[0]) == rows[y]:
                rows[y] = row
        return {} if tuple(rows) == old else {"rows": _join_rows(rows)}

    def _goal_data(self, marks: dict[Point, str]) -> Json:
        goal, old = self.quest.goal, self.origin.quest.goal
        data: Json = dict(self.origin.data.get("goal", {}))
        if goal.kind != old.kind:
            data = {"kind": goal.kind}
            old = Goal(goal.kind)
        if goal.turns or goal.area:
            data = _with_changes(data, goal_data(old), goal_data(goal))
        if goal.cell:
            before, after = ({"name": g.name, "picture": g.picture} for g in (old, goal))
            data = _with_changes(data, before, after)
            _set_or_remove(data, "at", [] if goal.cell in marks else list(goal.cell))
        return data


def kind_of(placed: Placed) -> Placed:
    return placed._replace(cell=NOWHERE)


def _read_entries(table: TomlTable, quest: Quest) -> Iterator[FileEntry]:
    quest_map, standing = QuestMap(table, quest.background, quest.dense), _kinds_by_cell(quest)
    for section in (section for key in TABLES for section in table.tables(key)):
        cells = tuple(quest_map.place(section, ""))
        yield FileEntry(section.to_dict(), standing[cells[0]], cells)


def _kinds_by_cell(quest: Quest) -> dict[Point, Placed]:
    standing: list[Placed] = [*quest.enemies, *quest.boxes, *quest.allies]
    return {placed.cell: kind_of(placed) for placed in standing}


def _updated_entries(old: Sequence[FileEntry], quest: Quest) -> list[FileEntry]:
    """Return the entries after the edits. A new object joins a matching entry or starts one."""
    kinds = _kinds_by_cell(quest)
    entries = [e._replace(cells=tuple(c for c in e.cells if kinds.get(c) == e.kind)) for e in old]
    assigned = {cell for entry in entries for cell in entry.cells}
    old_indexes = {cell: at for at, entry in enumerate(old) for cell in entry.cells}
    for cell, kind in kinds.items():
        if cell in assigned:
            continue
        at = next((at for at, entry in enumerate(entries) if entry.kind == kind), None)
        old_index = old_indexes.get(cell)
        if at is None and old_index is not None and type(old[old_index].kind) is type(kind):
            data = _changed_entry_data(old[old_index], kind, quest.content)
            if entries[old_index].kind not in kinds.values():
                at, entries[old_index] = old_index, FileEntry(data, kind, ())
            else:  # The other objects of the entry are unchanged, so they keep the mark.
                at = len(entries)
                entries.append(FileEntry({k: v for k, v in data.items() if k != "mark"}, kind, ()))
        elif at is None:
            at = len(entries)
            entries.append(FileEntry(_new_entry_data(kind, quest.content), kind, ()))
        entries[at] = entries[at]._replace(cells=(*entries[at].cells, cell))
    return [entry for entry in entries if entry.cells]


def _new_entry_data(kind: Placed, content: Content | None) -> Json:
    if isinstance(kind, Box):
        return box_data(kind)
    if isinstance(kind, Ally):
        return parties.hero_data(kind.hero, content) | ({"vital": True} if kind.vital else {})
    return enemies.enemy_data(kind.enemy, content) | behaviour_data(kind)


def _changed_entry_data(entry: FileEntry, kind: Placed, content: Content | None) -> Json:
    """Return an entry's data changed to describe `kind`. A changed preset stays a preset."""
    old = entry.kind
    if isinstance(kind, Ally):
        return _new_entry_data(kind, content) | {
            k: v for k, v in entry.data.items() if k in ("mark", "at")
        }
    if not (isinstance(kind, Placement) and isinstance(old, Placement)):
        return _with_changes(
            entry.data, _new_entry_data(old, content), _new_entry_data(kind, content)
        )
    data = _with_changes(entry.data, behaviour_data(old), behaviour_data(kind))
    if "preset" in (fresh := enemies.enemy_data(kind.enemy, content)):
        return fresh | {key: value for key, value in data.items() if key not in enemies.KEYS}
    data = _with_changes(data, *map(enemies.custom_enemy_data, (old.enemy, kind.enemy)))
    # Without a `gold` key, a custom enemy's gold would follow its strength.
    return data if "preset" in data else data | {"gold": kind.enemy.gold}


def _details_data(quest: Quest) -> Json:
    keys = *OPTIONAL_KEYS, "background"
    return {key: getattr(quest, key) for key in keys if getattr(quest, key)}


def _entry_data(entry: FileEntry, marks: dict[Point, str]) -> Json:
    data = dict(entry.data)
    listed = [list(cell) for cell in entry.cells if cell not in marks]
    if len(listed) == len(entry.cells):
        data.pop("mark", None)
    if listed != data.get("at"):
        _set_or_remove(data, "at", listed[0] if len(listed) == 1 else listed)
    return data


def _with_changes(data: Json, before: Json, after: Json) -> Json:
    """Return `data` with the same changes that turn `before` into `after`."""
    changes = {key: value for key, value in after.items() if value != before.get(key)}
    kept = {key: value for key, value in data.items() if key in after or key not in before}
    return kept | changes


def _set_or_remove(data: Json, key: str, value: object) -> None:
    """Set `key` to `value`, or remove the key if its value has become empty."""
    if value:
        data[key] = value
    elif data.get(key):
        del data[key]


def _with_marks(rows: Sequence[str], marks: dict[Point, str]) -> tuple[str, ...]:
    marked = list(rows)
    for (x, y), mark in marks.items():
        marked[y] = marked[y][:x] + mark + marked[y][x + 1 :]
    return tuple(marked)


def _join_rows(rows: Sequence[str]) -> str:
    return "".join(f"{row.rstrip()}\n" for row in rows)
