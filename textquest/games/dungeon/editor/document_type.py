"""The dungeon's level files, as the editor reads and writes them."""

from textquest.core.geometry import Point
from textquest.core.grid import connected_groups
from textquest.editor.levels.document_type import LevelDocumentType
from textquest.editor.levels.level_document import LevelDocument, LevelMap
from textquest.games.dungeon import level_loader
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.level import Level
from textquest.games.dungeon.rules.terrain import FLOOR, ROCK, SLAB

WIDTH, HEIGHT = 40, 19  # A new cavern just fills the smallest screen.
INSETS = (WIDTH // 2, WIDTH // 2, 9, 6, 4, 3)  # Rows end in this much rock, from the top.


class DungeonLevelType(LevelDocumentType):
    game, kit = KIT.name, KIT
    title, blurb = "Caverns of Serpentile levels", "Caverns, traps and treasure, and hidden stairs."
    version, map_noun, max_maps = level_loader.FORMAT, "cavern", level_loader.MAX_CAVERNS
    label_lists = level_loader.LABEL_LISTS

    def blank(self) -> LevelDocument:
        cavern = self.blank_map("Cavern 1").put([(6, HEIGHT // 2)], level_loader.START)
        keys = {"format": self.version, "game": self.game, "title": "My Level"}
        keys |= {"bracing": True, "sneaking": True}
        return LevelDocument(keys, (cavern.put([(WIDTH - 7, HEIGHT // 2)], level_loader.STAIRS),))

    def blank_map(self, name: str) -> LevelMap:
        insets = (INSETS[min(y, HEIGHT - 1 - y, len(INSETS) - 1)] for y in range(HEIGHT))
        rows = tuple((FLOOR * (WIDTH - 2 * inset)).center(WIDTH, ROCK) for inset in insets)
        return LevelMap({"name": name}, rows, {})

    def load(self, source: str) -> Level:
        return level_loader.parse_level("untested", "this level", source, self.content)

    def labelled_cells(self, cavern: LevelMap, mark: str) -> list[list[Point]]:
        cells = cavern.find(mark)
        return list(connected_groups(cells)) if mark == SLAB else [[cell] for cell in cells]

    def rows_read(self, rows: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(row.replace(" ", ROCK) for row in rows)


DOCUMENT_TYPE = DungeonLevelType()
