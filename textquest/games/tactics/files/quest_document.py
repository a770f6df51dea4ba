"""A quest being edited, with the way that its file spelt it, so that saving changes little."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve, field, frozen

from textquest.core.game import Json
from textquest.core.geometry import Point
from textquest.core.text_map import TextMap
from textquest.core.toml_document import TomlTable
from textquest.games.tactics.files import enemies, file_kinds
from textquest.games.tactics.files.quest_map import PORTAL, TOKEN, Layout, cleared_rows
from textquest.games.tactics.files.quests import OPTIONAL, treasure_data, unfinished_quest_from
from textquest.games.tactics.rules.quest import Box, Placement, Quest
from textquest.games.tactics.rules.terrain import TALL

NOWHERE = (-1, -1)  # The cell of a kind of enemy or box, as against one that has been placed.

Kind = Placement | Box


class Group(NamedTuple):
    """One of a file's [[enemies]] or [[boxes]]."""

    data: Json
    kind: Kind
    cells: tuple[Point, ...]


class Origin(NamedTuple):
    """The file as it was opened."""

    quest: Quest
    data: Json
    rows: tuple[str, ...]  # With their marks. Empty if it uses its background's.
    groups: tuple[Group, ...]


def _in_order(quest: Quest) -> Quest:
    """A file lists its enemies and boxes kind by kind, in whatever order they were placed."""
    foes = sorted(quest.enemies, key=lambda placed: placed.cell)
    return evolve(quest, enemies=tuple(foes), boxes=tuple(sorted(quest.boxes)))


@frozen
class Manuscript:
    quest: Quest = field(eq=_in_order)
    origin: Origin = field(eq=False, repr=False)

    @classmethod
    def parse(cls, file: object, source: str) -> "Manuscript":
        table = file_kinds.parse_document(file, source, "quest")
        quest = unfinished_quest_from(table)
        rows = TextMap.read(table).rows if "rows" in table else ()
        return cls(quest, Origin(quest, table.plain(), rows, tuple(_groups(table, quest))))

    @classmethod
    def blank(cls, quest: Quest) -> "Manuscript":
        """With rows of its own, so that it outlives changes to its background."""
        data: Json = {"background": quest.background, "dense": quest.dense}
        data |= {"rows": _text_of(quest.terrain.rows), "portal": list(quest.portal)}
        return cls.parse("new quest", file_kinds.document_of(data)).holding(quest)

    def holding(self, quest: Quest) -> "Manuscript":
        return evolve(self, quest=quest)

    def data(self) -> Json:
        """The file's own data, but for what has been edited."""
        quest, old = self.quest, self.origin.quest
        data = _amended(self.origin.data, _details(old), _details(quest))
        groups = _regrouped(self.origin.groups, quest)
        marks = self._marks(groups)
        repainted = (quest.terrain, quest.background) != (old.terrain, old.background)
        if self.origin.rows or repainted:
            data |= self._rows(marks)
        _put(data, "portal", [] if quest.portal in marks else list(quest.portal))
        _put(data, "goal", self._goal(marks))
        if quest.reward != old.reward:
            _put(data, "reward", treasure_data(quest.reward) if quest.reward else {})
        for key, sort in (("enemies", Placement), ("boxes", Box)):
            _put(data, key, [_entry(g, marks) for g in groups if isinstance(g.kind, sort)])
        return data

    def _marks(self, groups: Sequence[Group]) -> dict[Point, str]:
        """Those of the file's marks that are still true, and still imply the right ground."""
        quest, rows = self.quest, self.origin.rows
        wanted = {cell: group.data.get("mark") for group in groups for cell in group.cells}
        wanted |= {quest.portal: PORTAL} | ({quest.goal.cell: TOKEN} if quest.goal.cell else {})
        # The map may have grown since the file was read.
        drawn = ((x, y) for x, y in wanted if y < len(rows) and x < len(rows[y]))
        marks = {(x, y): rows[y][x] for x, y in drawn if rows[y][x] == wanted[x, y]}
        while True:
            ground = cleared_rows(_marked(quest.terrain.rows, marks), {"": list(marks)})
            true = {c: m for c, m in marks.items() if ground[c[1]][c[0]] == quest.terrain.tile(c)}
            if true == marks:
                return marks
            marks = true

    def _rows(self, marks: dict[Point, str]) -> Json:
        """A row that was left short, or with blanks for walls, stays so if it is unchanged."""
        old, rows = self.origin.rows, list(_marked(self.quest.terrain.rows, marks))
        for y, row in enumerate(old[: len(rows)]):
            if row.replace(" ", TALL[0]) == rows[y]:
                rows[y] = row
        return {} if tuple(rows) == old else {"rows": _text_of(rows)}

    def _goal(self, marks: dict[Point, str]) -> Json:
        goal, old = self.quest.goal, self.origin.quest.goal
        data: Json = dict(self.origin.data.get("goal", {}))
        if goal.kind != old.kind:
            data = {"kind": goal.kind}
            old = old._replace(name="", picture="")
        if goal.cell:
            data = _amended(data, *({"name": g.name, "picture": g.picture} for g in (old, goal)))
            _put(data, "at", [] if goal.cell in marks else list(goal.cell))
        return data


def kind_of(placed: Kind) -> Kind:
    return placed._replace(cell=NOWHERE)


def _groups(table: TomlTable, quest: Quest) -> Iterator[Group]:
    layout, standing = Layout(table, quest.background, quest.dense), _kinds(quest)
    for entry in table.tables("enemies") + table.tables("boxes"):
        cells = tuple(layout.place(entry, ""))
        yield Group(entry.plain(), standing[cells[0]], cells)


def _kinds(quest: Quest) -> dict[Point, Kind]:
    standing: list[Kind] = [*quest.enemies, *quest.boxes]
    return {placed.cell: kind_of(placed) for placed in standing}


def _regrouped(old: Sequence[Group], quest: Quest) -> list[Group]:
    """Each enemy and box stays in its table, or joins its like, or else begins a new one."""
    kinds = _kinds(quest)
    groups = [g._replace(cells=tuple(c for c in g.cells if kinds.get(c) == g.kind)) for g in old]
    housed = {cell for group in groups for cell in group.cells}
    homes = {cell: at for at, group in enumerate(old) for cell in group.cells}
    for cell, kind in kinds.items():
        if cell in housed:
            continue
        at = next((at for at, group in enumerate(groups) if group.kind == kind), None)
        home = homes.get(cell)
        if at is None and home is not None and type(old[home].kind) is type(kind):
            data = _respelt(old[home], kind)
            if groups[home].kind not in kinds.values():
                at, groups[home] = home, Group(data, kind, ())
            else:  # It parts from others that are unchanged, and they keep the mark.
                at = len(groups)
                groups.append(Group({k: v for k, v in data.items() if k != "mark"}, kind, ()))
        elif at is None:
            at = len(groups)
            groups.append(Group(_spelling(kind), kind, ()))
        groups[at] = groups[at]._replace(cells=(*groups[at].cells, cell))
    return [group for group in groups if group.cells]


def _spelling(kind: Kind) -> Json:
    if isinstance(kind, Box):
        return treasure_data(kind.treasure)
    return enemies.enemy_data(kind.enemy) | _manner(kind)


def _respelt(group: Group, kind: Kind) -> Json:
    """A preset that is changed stays a preset, with its changes beside it."""
    old = group.kind
    if isinstance(kind, Box) or isinstance(old, Box):
        return _amended(group.data, _spelling(old), _spelling(kind))
    data = _amended(group.data, _manner(old), _manner(kind))
    if "preset" in (spelt := enemies.enemy_data(kind.enemy)):
        return spelt | {key: value for key, value in data.items() if key not in enemies.KEYS}
    data = _amended(data, enemies.spelt_out(old.enemy), enemies.spelt_out(kind.enemy))
    # Left unsaid, a custom enemy's gold would follow its strength.
    return data if "preset" in data else data | {"gold": kind.enemy.gold}


def _manner(placed: Placement) -> Json:
    return {"behaviour": placed.behaviour} | ({"boss": True} if placed.boss else {})


def _details(quest: Quest) -> Json:
    return {key: getattr(quest, key) for key in (*OPTIONAL, "background") if getattr(quest, key)}


def _entry(group: Group, marks: dict[Point, str]) -> Json:
    data = dict(group.data)
    listed = [list(cell) for cell in group.cells if cell not in marks]
    if len(listed) == len(group.cells):
        data.pop("mark", None)
    if listed != data.get("at"):
        _put(data, "at", listed[0] if len(listed) == 1 else listed)
    return data


def _amended(data: Json, before: Json, after: Json) -> Json:
    """`data`, changed as `before` was to make `after`."""
    changes = {key: value for key, value in after.items() if value != before.get(key)}
    return {
        key: value for key, value in data.items() if key in after or key not in before
    } | changes


def _put(data: Json, key: str, value: object) -> None:
    """What has become empty is left out."""
    if value:
        data[key] = value
    elif data.get(key):
        del data[key]


def _marked(rows: Sequence[str], marks: dict[Point, str]) -> tuple[str, ...]:
    marked = list(rows)
    for (x, y), mark in marks.items():
        marked[y] = marked[y][:x] + mark + marked[y][x + 1 :]
    return tuple(marked)


def _text_of(rows: Sequence[str]) -> str:
    return "".join(f"{row.rstrip()}\n" for row in rows)
