"""Reading a level file as a plan, and writing it back."""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from textquest.core.errors import BadFile
from textquest.core.game import Json
from textquest.core.geometry import Point
from textquest.core.text import sentence
from textquest.core.text_map import TextMap
from textquest.core.toml_document import TomlTable
from textquest.editor.document_type import Craft, Starter
from textquest.editor.levels.level_document import Plan, Sheet, setting, with_key
from textquest.editor.levels.merging import merged_plans
from textquest.editor.merging import MergeConflict
from textquest.editor.undo_history import Spot
from textquest.editor.warning_list import Caution
from textquest.kit import Kit
from textquest.store.built_in_content import read_built_in
from textquest.ui.shell import Shell

TITLE = re.compile(r'^title = "(.*)"$', re.MULTILINE)
COLUMN = re.compile(r"column (\d+): ")


class LevelCraft(Craft[Plan]):
    noun, folder_name, suffix = "level", "levels", ".toml"
    kit: Kit[Any]
    version: int  # Of the file format.
    sheet_noun: str  # "map". The file lists them under its plural.
    most_sheets: int
    lists: Mapping[str, str]  # For each list that a map has, the mark that its entries go with.

    @abstractmethod
    def blank(self) -> Plan:
        """A level to begin from, which can already be won."""

    @abstractmethod
    def blank_sheet(self, name: str) -> Sheet: ...

    @abstractmethod
    def load(self, source: str) -> Any:
        """The level, by the game's own loader."""

    @abstractmethod
    def in_order(self, sheet: Sheet, mark: str) -> list[list[Point]]:
        """For each entry of a list, the cells that it labels."""

    def rows_read(self, rows: tuple[str, ...]) -> tuple[str, ...]:
        return rows

    def rows_written(self, rows: tuple[str, ...]) -> Sequence[str]:
        return rows

    def read(self, file: object, source: str) -> Plan:
        table, plural = TomlTable.parse(file, source), f"{self.sheet_noun}s"
        table.check_format(self.version)
        table.choice("game", [self.game])
        tables = table.tables(plural)
        if not 1 <= len(tables) <= self.most_sheets:
            problem = f"there are {len(tables)} [[{plural}]]; expected 1 to {self.most_sheets}"
            raise table.error(plural, problem)
        return Plan(with_key(table.values(), plural, ""), tuple(map(self._read_sheet, tables)))

    def data(self, document: Plan) -> Json:
        return {**document.keys, f"{self.sheet_noun}s": [*map(self._sheet_data, document.sheets)]}

    def merged(self, base: Plan, ours: Plan, theirs: Plan) -> Plan:
        """Changes also conflict if together they break the level, as two moved starts would."""
        plan = merged_plans(base, ours, theirs)
        is_broken = plan not in (ours, theirs) and not self._loads(plan)
        if len(plan.sheets) > self.most_sheets or (
            is_broken and self._loads(ours) and self._loads(theirs)
        ):
            raise MergeConflict
        return plan

    def name_of(self, document: Plan) -> str:
        return setting(document.keys, "title", "")

    def create(self, shell: Shell, then: Callable[[Plan], None]) -> None:
        then(self.blank())

    def starters(self) -> Sequence[Starter]:
        readers = {
            level: partial(read_built_in, self.game, "maps", level + self.suffix)
            for level in self.kit.level_ids()
        }
        return [
            Starter(level, read, "".join(TITLE.findall(read()[1])[:1]))
            for level, read in readers.items()
        ]

    def refusal(self, plan: Plan, fault: BadFile) -> Caution:
        """What the loader said of this plan, and the place that it meant."""
        lines = self.source_of(plan).split("\n")[: fault.line or 0]
        number = lines.count(f"[[{self.sheet_noun}s]]") - 1
        problem, spot = fault.problem, Spot(number, 0, 0) if number >= 0 else None
        if (column := COLUMN.match(problem)) and "rows = '''" in lines:
            problem = problem[column.end() :]
            spot = Spot(number, int(column[1]) - 1, lines[::-1].index("rows = '''") - 1)
        return Caution(sentence(problem), spot, fatal=True)

    def _loads(self, plan: Plan) -> bool:
        try:
            self.load(self.source_of(plan))
        except BadFile:
            return False
        return True

    def _read_sheet(self, table: TomlTable) -> Sheet:
        """Entries past the last of their marks wait among the keys, so that none is lost."""
        labels: dict[Point, str] = {}
        keys, rows = with_key(table.values(), "rows", ""), self.rows_read(TextMap.read(table).rows)
        for key, mark in self.lists.items():
            entries, groups = table.items(key, str), self.in_order(Sheet({}, rows, {}), mark)
            keys = with_key(keys, key, entries[len(groups) :])
            for cells, entry in zip(groups, entries, strict=False):
                labels |= dict.fromkeys(cells, entry)
        return Sheet(keys, rows, labels)

    def _sheet_data(self, sheet: Sheet) -> Json:
        data = sheet.keys
        for key, mark in self.lists.items():
            entries = [sheet.labels.get(cells[0]) for cells in self.in_order(sheet, mark)]
            while entries and entries[-1] is None:
                entries.pop()
            data = with_key(data, key, [entry or "" for entry in entries] + data.get(key, []))
        return {**data, "rows": "".join(f"{row}\n" for row in self.rows_written(sheet.rows))}
