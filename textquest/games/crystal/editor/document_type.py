"""Crystal's level files, as the editor reads and writes them."""

from collections.abc import Sequence

from textquest.core.geometry import Point
from textquest.editor.levels.document_type import LevelDocumentType
from textquest.editor.levels.level_document import LevelDocument, LevelMap
from textquest.games.crystal import level_loader
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules.level import Level
from textquest.games.crystal.rules.terrain import SKY

WIDTH, HEIGHT, GROUND = 80, 19, 3  # A new map just fills the smallest screen.


class CrystalLevelType(LevelDocumentType):
    game, kit = KIT.name, KIT
    title, blurb = "Crystal levels", "Hills, ladders and monsters, with a crystal at the end."
    version, map_noun, max_maps = level_loader.FORMAT, "map", level_loader.MAX_MAPS

    def __init__(self) -> None:
        self.label_lists = {"signs": level_loader.SIGN}

    def blank(self) -> LevelDocument:
        floor = HEIGHT - GROUND - 1
        level_map = self.blank_map(level_loader.FIRST_MAP_NAME).put(
            [(5, floor)], level_loader.START
        )
        keys = {"format": self.version, "game": self.game, "title": "My Level"}
        keys["boss_patterns"] = True
        return LevelDocument(keys, (level_map.put([(WIDTH - 7, floor)], level_loader.CRYSTAL),))

    def blank_map(self, name: str) -> LevelMap:
        rows = (SKY * WIDTH,) * (HEIGHT - GROUND) + ("#" * WIDTH,) * GROUND
        return LevelMap({"name": name}, rows, {})

    def load(self, source: str) -> Level:
        return level_loader.parse_level("untested", "this level", source, self.content)

    def labelled_cells(self, level_map: LevelMap, mark: str) -> list[list[Point]]:
        return [[cell] for cell in sorted(level_map.find(mark))]

    def rows_read(self, rows: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(row.replace(level_loader.VISIBLE_SKY, SKY) for row in rows)

    def rows_written(self, rows: tuple[str, ...]) -> Sequence[str]:
        """Return the rows for a file, with a backtick to keep each edge that is only sky."""
        lines, width = [row.rstrip(SKY) for row in rows], len(rows[0])
        if not lines[0] or max(map(len, lines)) < width:
            lines[0] = lines[0].ljust(width - 1) + level_loader.VISIBLE_SKY
        lines[-1] = lines[-1] or level_loader.VISIBLE_SKY
        return lines


DOCUMENT_TYPE = CrystalLevelType()
