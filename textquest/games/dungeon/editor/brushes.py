"""The dungeon editor's brushes: the terrain, things, creatures and items that can be placed."""

from functools import lru_cache

from textquest.core.game import Content
from textquest.editor.brush_palette import Brush
from textquest.games.dungeon import level_loader
from textquest.games.dungeon.regions import read_region
from textquest.games.dungeon.rules import terrain
from textquest.games.dungeon.rules.tables import CONTAINER, Consumable, Relic, Weapon
from textquest.games.dungeon.table_loader import load_tables

DOOR, KEY = level_loader.DOORS[0], "k"
GUARDIAN_NOTE = "A guardian. It wards the cavern's nearest key, heart container or staircase."
TERRAIN_NOTES = {
    **dict.fromkeys(terrain.WALLS, "Stops feet and sight."),
    **dict.fromkeys(terrain.FLOORS, "To walk on."),
    terrain.SHALLOWS: "Wading through it halves speed.",
    **dict.fromkeys(terrain.GULFS, "Stops feet, but not sight, shots or bats."),
}
FIXTURES = (
    (terrain.BRAZIER, "Brazier", "Lights four tiles round, and is seen from afar."),
    (terrain.SPIKES, "Spikes", "They rise every three seconds, and hurt walking creatures too."),
    (terrain.POISON, "Poison pool", "Poisons for four seconds."),
    (terrain.DART_HOLE, "Dart hole", "Put it in a wall. It shoots the way that has most room."),
    (terrain.GATE, "Gate", "Opens to a key. A level needs one key for each gate."),
    (terrain.SLAB, "Slab", "Lifts when all its switches are pressed. Edit it to choose them."),
    (terrain.CRACKED, "Cracked wall", "Falls to a bomb. Put a bomb bed near it."),
    (terrain.FALSE_WALL, "False wall", "Opens when it is walked into."),
)
THINGS = (
    (level_loader.START, "Start", "Where the hero begins. Placing it again moves it."),
    (level_loader.STAIRS, "Staircase", "The way out. It shows only as a draught until he is near."),
    (DOOR, "Door", "Place it by a side wall, and then its other end, in any cavern."),
    (terrain.SWITCH, "Switch", "Put it in a wall. It lifts a slab: edit it to choose which."),
    (level_loader.SIGN, "Sign", "Shows its words as the hero passes."),
    (KEY, "Key", "Opens any one gate."),
    ("h", "Small heart", "Heals a little."),
    ("p", "Potion", "Heals a lot."),
    ("q", "Piece of heart", "Enough of them make a heart."),
    ("a", "Arrows", "For a bow."),
    ("b", "Bombs", "For cracked walls, and for crowds."),
    (level_loader.BED, "Bomb bed", "Bombs grow back here, so the hero is never stuck without one."),
    ("o", "Powder keg", "A blow or a shot lights it. It opens cracked walls."),
    ("c", "Golden candleholder", "Treasure, worth 1,000."),
    ("d", "Gem", "Treasure, worth 1,500."),
    ("u", "Golden chalice", "Treasure, worth 2,500."),
)


@lru_cache(maxsize=16)
def lasting_items(content: Content | None) -> dict[str, str]:
    """Return the description of each item that is placed by name."""
    tables = load_tables(content=content)
    known: list[Weapon | Relic | Consumable] = [
        *tables.weapons.values(),
        *tables.charms.values(),
        *tables.consumables.values(),
    ]
    return {CONTAINER: "One more heart, for good.", **{item.name: item.about for item in known}}


@lru_cache(maxsize=16)
def brushes(region: str, content: Content | None) -> list[Brush]:
    tiles, kinds = read_region(region).tiles, load_tables(content=content).creatures.values()
    return [
        *(
            Brush("Terrain", tiles[mark].name.capitalize(), (mark, None), note, terrain=True)
            for mark, note in TERRAIN_NOTES.items()
        ),
        *(Brush("Fittings", name, (mark, None), note, True) for mark, name, note in FIXTURES),
        *(Brush("Things", name, (mark, None), note) for mark, name, note in THINGS),
        *(
            Brush("Creatures", k.name, (k.mark, None), GUARDIAN_NOTE if k.guardian else k.about)
            for k in kinds
            if k.mark
        ),
        *(
            Brush("Items", name, (level_loader.ITEM, name), about)
            for name, about in lasting_items(content).items()
        ),
    ]
