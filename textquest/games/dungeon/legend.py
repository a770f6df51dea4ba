"""The dungeon's legend for bots, which explains the characters and names in an observation."""

from textquest.array_columns import number_names
from textquest.core.game import Content, Json
from textquest.games.dungeon.event_kinds import EVENTS
from textquest.games.dungeon.rules import alertness, terrain
from textquest.games.dungeon.rules.actions import ACTIONS, CHOICES, FLASK_ACTIONS, LEAVE
from textquest.games.dungeon.rules.actors import GROUNDS
from textquest.games.dungeon.rules.damage_dice import TYPES
from textquest.games.dungeon.table_loader import OBJECTS, load_tables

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
MOODS = (alertness.ASLEEP, alertness.STIRRING, alertness.HUNTING)
# Each table has room to grow, so that a new row changes no number that a model was trained on.
FIRST_WEAPON, FIRST_CHARM, FIRST_CREATURE = 32, 52, 64
FIRST_OWN_WEAPON, FIRST_OWN_CREATURE = 192, 224  # A pack's own rows are numbered from these.
FIRST_LOOK = 101  # The flasks that the hero hasn't learnt are numbered from this, by their looks.
ENDLESS_ACTIONS = (*ACTIONS, *FLASK_ACTIONS, *CHOICES, LEAVE)


def kind_numbers(content: Content | None = None) -> dict[str, int]:
    weapons, charms, kinds, *_ = load_tables()
    ranges = {FIRST_WEAPON: [*weapons], FIRST_CHARM: [*charms], FIRST_CREATURE: [*kinds]}
    own = load_tables(content=content)
    ranges[FIRST_OWN_WEAPON] = [name for name in own.weapons if name not in weapons]
    ranges[FIRST_OWN_CREATURE] = [name for name in own.creatures if name not in kinds]
    return number_names(OBJECTS) | {
        name: number for first, names in ranges.items() for number, name in enumerate(names, first)
    }


def flask_numbers() -> dict[str, int]:
    flasks = load_tables().consumables
    looks = enumerate((f"{flask.look} flask" for flask in flasks.values()), FIRST_LOOK)
    return number_names(flasks) | {name: number for number, name in looks}


def legend(content: Content | None = None) -> Json:
    tables, built_in = load_tables(content=content), load_tables()
    things: Json = {
        weapon.name: {
            "kind": "weapon",
            "about": weapon.about,
            "reach": weapon.reach,
            "damage": dict(zip(TYPES, map(str, weapon.damage), strict=True)),
        }
        for weapon in tables.weapons.values()
    }
    for relic in tables.relics.values():
        things[relic.name] = {"kind": "charm" if relic.charm else "relic", "about": relic.about}
    for flask in tables.consumables.values():
        things[flask.name] = {"kind": "flask", "about": flask.about, "thrown": flask.thrown}
    monsters = {
        kind.name: {
            "hp": kind.hp,
            "score": kind.score,
            "boss": kind.boss,
            "guardian": kind.guardian,
            "about": kind.about,
            "takes": dict(zip(TYPES, kind.vulnerability, strict=True)),
        }
        for kind in tables.creatures.values()
    }
    return {
        "tiles": dict(TILES),
        "monsters": monsters,
        "things": things,
        "elites": {name: elite.about for name, elite in tables.elites.items()},
        "heroes": {name: hero.about for name, hero in tables.heroes.items()},
        "actions": list(ACTIONS),
        "endless_actions": list(ENDLESS_ACTIONS),
        "tile_numbers": number_names(dict.fromkeys(TILES.values())),
        "kind_numbers": kind_numbers(content),
        "events": dict(EVENTS),
        "event_numbers": number_names(EVENTS),
        "mood_numbers": number_names(MOODS),
        "relic_numbers": number_names(built_in.relics),
        "flask_numbers": flask_numbers(),
        "elite_numbers": number_names(built_in.elites),
        "ground_numbers": number_names(GROUNDS),
    }
