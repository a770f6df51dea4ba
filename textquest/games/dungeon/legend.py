"""The dungeon's legend for bots, which explains the characters and names in an observation."""

from textquest.array_columns import number_names
from textquest.core.game import Content, Json
from textquest.games.dungeon.event_kinds import EVENTS
from textquest.games.dungeon.rules import alertness, terrain
from textquest.games.dungeon.rules.actions import ACTIONS
from textquest.games.dungeon.rules.damage_dice import TYPES
from textquest.games.dungeon.rules.level import KEG, OFFERS, PICKUPS
from textquest.games.dungeon.rules.tables import CONTAINER
from textquest.games.dungeon.table_loader import load_tables

TILES = {
    " ": "unseen",
    **dict.fromkeys(terrain.FLOORS, "floor"),
    **dict.fromkeys((*terrain.WALLS, terrain.DART_HOLE, terrain.PRESSED), "wall"),
    terrain.DOOR: "door",
    terrain.SHALLOWS: "shallows",
    terrain.SPIKES: "spikes",
    terrain.POISON: "poison",
    **dict.fromkeys(terrain.GULFS, "gulf"),
    terrain.BRAZIER: "brazier",
    terrain.GATE: "gate",
    terrain.SLAB: "slab",
    terrain.SWITCH: "switch",
    terrain.CRACKED: "cracked wall",
    terrain.FALSE_WALL: "false wall",
}
OBJECTS = (
    "stairs",
    "draught",
    "bomb",
    "spikes",
    "dart",
    KEG,
    *PICKUPS,
    CONTAINER,
    "flask",
    *OFFERS,
)
MOODS = (alertness.ASLEEP, alertness.STIRRING, alertness.HUNTING)
# Each table has room to grow, so that a new row changes no number that a model was trained on.
FIRST_WEAPON, FIRST_CHARM, FIRST_CREATURE = 32, 52, 64
FIRST_OWN_WEAPON, FIRST_OWN_CREATURE = 192, 224  # A pack's own rows are numbered from these.


def kind_numbers(content: Content | None = None) -> dict[str, int]:
    weapons, charms, kinds, *_ = load_tables()
    ranges = {FIRST_WEAPON: [*weapons], FIRST_CHARM: [*charms], FIRST_CREATURE: [*kinds]}
    own = load_tables(content=content)
    ranges[FIRST_OWN_WEAPON] = [name for name in own.weapons if name not in weapons]
    ranges[FIRST_OWN_CREATURE] = [name for name in own.creatures if name not in kinds]
    return number_names(OBJECTS) | {
        name: number for first, names in ranges.items() for number, name in enumerate(names, first)
    }


def legend(content: Content | None = None) -> Json:
    weapons, charms, kinds, *_ = load_tables(content=content)
    things: Json = {
        weapon.name: {
            "kind": "weapon",
            "about": weapon.about,
            "reach": weapon.reach,
            "damage": dict(zip(TYPES, map(str, weapon.damage), strict=True)),
        }
        for weapon in weapons.values()
    }
    things |= {charm.name: {"kind": "charm", "about": charm.about} for charm in charms.values()}
    monsters = {
        kind.name: {
            "hp": kind.hp,
            "score": kind.score,
            "boss": kind.boss,
            "guardian": kind.guardian,
            "about": kind.about,
            "takes": dict(zip(TYPES, kind.vulnerability, strict=True)),
        }
        for kind in kinds.values()
    }
    return {
        "tiles": dict(TILES),
        "monsters": monsters,
        "things": things,
        "actions": list(ACTIONS),
        "tile_numbers": number_names(dict.fromkeys(TILES.values())),
        "kind_numbers": kind_numbers(content),
        "events": dict(EVENTS),
        "event_numbers": number_names(EVENTS),
        "mood_numbers": number_names(MOODS),
    }
