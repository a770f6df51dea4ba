"""The repairs that a cavern needs after its terrain has changed."""

from textquest.editor.levels.level_document import LevelDocument
from textquest.games.dungeon.editor import locks
from textquest.games.dungeon.level_loader import DOORS
from textquest.games.dungeon.rules.terrain import ROCK

EDGE_TILES = f"#%&T/~_!{DOORS}"  # Only these may be on a cavern's edge.


def tidied_cavern(document: LevelDocument, number: int) -> LevelDocument:
    """Return the level with a cavern walled in and all of its slabs named."""
    cavern = document.maps[number]
    width, height = cavern.size
    rim = [(x, y) for y in (0, height - 1) for x in range(width)]
    rim += ((x, y) for x in (0, width - 1) for y in range(height))
    cavern = cavern.put((cell for cell in rim if cavern.at(*cell) not in EDGE_TILES), ROCK)
    return locks.with_slabs_named(document.with_map(number, cavern), number)
