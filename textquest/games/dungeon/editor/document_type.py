"""The dungeon's level files, as the editor reads and writes them."""

from textquest.core.geometry import Point
from textquest.core.grid import connected_groups
from textquest.editor.levels.document_type import LevelCraft
from textquest.editor.levels.level_document import Plan, Sheet
from textquest.editor.open_document import Work
from textquest.games.dungeon import level_loader
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.level import Level
from textquest.games.dungeon.rules.terrain import FLOOR, ROCK, SLAB, SWITCH
from textquest.ui.shell import Scene, Shell

WIDTH, HEIGHT = 40, 19  # A new cavern just fills the smallest screen.
INSETS = (WIDTH // 2, WIDTH // 2, 9, 6, 4, 3)  # The rock at each end of its rows, from the top.


class DungeonCraft(LevelCraft):
    game, kit = KIT.name, KIT
    title, blurb = "Caverns of Serpentile levels", "Caverns, traps and treasure, and hidden stairs."
    version, sheet_noun, most_sheets = level_loader.FORMAT, "cavern", level_loader.MOST_CAVERNS

    def __init__(self) -> None:
        self.lists = {
            "signs": level_loader.SIGN,
            "items": level_loader.ITEM,
            "switches": SWITCH,
            "slabs": SLAB,
        }

    def blank(self) -> Plan:
        sheet = self.blank_sheet("Cavern 1").put([(6, HEIGHT // 2)], level_loader.START)
        keys = {"format": self.version, "game": self.game, "title": "My Level"}
        return Plan(keys, (sheet.put([(WIDTH - 7, HEIGHT // 2)], level_loader.STAIRS),))

    def blank_sheet(self, name: str) -> Sheet:
        insets = (INSETS[min(y, HEIGHT - 1 - y, len(INSETS) - 1)] for y in range(HEIGHT))
        rows = tuple((FLOOR * (WIDTH - 2 * inset)).center(WIDTH, ROCK) for inset in insets)
        return Sheet({"name": name}, rows, {})

    def load(self, source: str) -> Level:
        return level_loader.parse_level("untested", "this level", source)

    def in_order(self, sheet: Sheet, mark: str) -> list[list[Point]]:
        cells = sheet.find(mark)
        return list(connected_groups(cells)) if mark == SLAB else [[cell] for cell in cells]

    def rows_read(self, rows: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(row.replace(" ", ROCK) for row in rows)

    def editor(self, shell: Shell, work: Work[Plan]) -> Scene:
        from textquest.games.dungeon.editor.level_editor import DungeonEditor

        return DungeonEditor(shell, work)


CRAFT = DungeonCraft()
