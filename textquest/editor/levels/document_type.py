"""Converting between a real-time game's level file and the document that its editor changes."""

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
from textquest.editor.document_type import BuiltInDocument, DocumentType
from textquest.editor.levels.level_document import (
    LevelDocument,
    LevelMap,
    value_or,
    with_key,
)
from textquest.editor.levels.merging import merged_levels
from textquest.editor.merging import MergeConflict
from textquest.editor.undo_history import MapSpot
from textquest.editor.warning_list import EditorWarning
from textquest.store.built_in_content import read_built_in
from textquest.store.text_files import can_read
from textquest.ui.shell import Shell

TITLE = re.compile(r'^title = "(.*)"$', re.MULTILINE)
COLUMN = re.compile(r"column (\d+): ")


class LevelDocumentType(DocumentType[LevelDocument]):
    noun, folder_name, suffix = "level", "levels", ".toml"
    version: int  # This is the version of the file format.
    map_noun: str  # The game's word for a map. Its plural is the file's key for the maps.
    max_maps: int
    label_lists: Mapping[str, str]  # For each list in a map, the mark that its entries label.

    @abstractmethod
    def blank(self) -> LevelDocument:
        """Return a new level that can already be won."""

    @abstractmethod
    def blank_map(self, name: str) -> LevelMap: ...

    @abstractmethod
    def load(self, source: str) -> Any:
        """Return the playable level that the game's own loader makes from TOML text."""

    @abstractmethod
    def labelled_cells(self, level_map: LevelMap, mark: str) -> list[list[Point]]:
        """Return the cells that each entry of a mark's list labels, in the list's order."""

    def rows_read(self, rows: tuple[str, ...]) -> tuple[str, ...]:
        return rows

    def rows_written(self, rows: tuple[str, ...]) -> Sequence[str]:
        return rows

    def read(self, file: object, source: str) -> LevelDocument:
        table, plural = TomlTable.parse(file, source), f"{self.map_noun}s"
        table.check_format(self.version)
        table.choice("game", [self.game])
        tables = table.tables(plural)
        if not 1 <= len(tables) <= self.max_maps:
            problem = f"there are {len(tables)} [[{plural}]]; expected 1 to {self.max_maps}"
            raise table.error(plural, problem)
        keys = with_key(table.values(), plural, "")
        return LevelDocument(keys, tuple(map(self._read_map, tables)))

    def data(self, document: LevelDocument) -> Json:
        return {**document.keys, f"{self.map_noun}s": [*map(self._map_data, document.maps)]}

    def merged(
        self, base: LevelDocument, ours: LevelDocument, theirs: LevelDocument
    ) -> LevelDocument:
        """Merge two edited levels. They conflict if each loads alone, but the result doesn't."""
        document = merged_levels(base, ours, theirs)
        is_broken = document not in (ours, theirs) and not self._loads(document)
        is_too_large = len(document.maps) > self.max_maps
        if is_too_large or (is_broken and self._loads(ours) and self._loads(theirs)):
            raise MergeConflict
        return document

    def name_of(self, document: LevelDocument) -> str:
        return value_or(document.keys, "title", "")

    def create(self, shell: Shell, then: Callable[[LevelDocument], None]) -> None:
        then(self.blank())

    def built_in_documents(self) -> Sequence[BuiltInDocument]:
        readers = {
            level: partial(read_built_in, self.game, "maps", level + self.suffix)
            for level in self.kit.level_ids()
        }
        return [
            BuiltInDocument(level, read, "".join(TITLE.findall(read()[1])[:1]))
            for level, read in readers.items()
        ]

    def loader_warning(self, document: LevelDocument, error: BadFile) -> EditorWarning:
        """Turn the game loader's error into a warning that points at a map cell."""
        lines = self.source_of(document).split("\n")[: error.line or 0]
        number = lines.count(f"[[{self.map_noun}s]]") - 1
        problem, spot = error.problem, MapSpot(number, 0, 0) if number >= 0 else None
        if (column := COLUMN.match(problem)) and "rows = '''" in lines:
            problem = problem[column.end() :]
            spot = MapSpot(number, int(column[1]) - 1, lines[::-1].index("rows = '''") - 1)
        return EditorWarning(sentence(problem), spot, fatal=True)

    def _loads(self, document: LevelDocument) -> bool:
        return can_read(self.load, self.source_of(document))

    def _read_map(self, table: TomlTable) -> LevelMap:
        """Read one map. Labels that have no mark stay among its keys, so that none is lost."""
        labels: dict[Point, str] = {}
        keys, rows = with_key(table.values(), "rows", ""), self.rows_read(TextMap.read(table).rows)
        for key, mark in self.label_lists.items():
            entries = table.items(key, str)
            groups = self.labelled_cells(LevelMap({}, rows, {}), mark)
            keys = with_key(keys, key, entries[len(groups) :])
            for cells, entry in zip(groups, entries, strict=False):
                labels |= dict.fromkeys(cells, entry)
        return LevelMap(keys, rows, labels)

    def _map_data(self, level_map: LevelMap) -> Json:
        data = level_map.keys
        for key, mark in self.label_lists.items():
            groups = self.labelled_cells(level_map, mark)
            entries = [level_map.labels.get(cells[0]) for cells in groups]
            while entries and entries[-1] is None:
                entries.pop()
            data = with_key(data, key, [entry or "" for entry in entries] + data.get(key, []))
        return {**data, "rows": "".join(f"{row}\n" for row in self.rows_written(level_map.rows))}
