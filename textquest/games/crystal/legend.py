"""What the characters and names in an observation mean."""

from textquest.array_columns import number_names
from textquest.core.game import Content, Json
from textquest.games.crystal.event_kinds import EVENTS
from textquest.games.crystal.rules import terrain
from textquest.games.crystal.rules.actions import actions_by_name
from textquest.games.crystal.rules.level import SPIKE
from textquest.games.crystal.rules.observation import CRACKED
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.table_loader import OBJECTS, kinds, load_tables

TILES = {
    **{tile: "open" for tile, flags in terrain.TILES.items() if not flags},
    **dict.fromkeys(terrain.SOLIDS, "solid"),
    "H": "ladder",
    "=": "ledge",
    "~": "water",
    terrain.GRATE: "bars",
    terrain.GATE: "gate",
    terrain.RUBBLE: "rubble",
    terrain.PLATFORM: "platform",
    terrain.SPRING: "spring",
    "<": "current left",
    ">": "current right",
    "n": "current up",
    "v": "current down",
    "{": "belt left",
    "}": "belt right",
    terrain.CRUMBLING: "crumbling",
    CRACKED: "cracked",
}
MOODS = (  # Gymnasium numbers these in order, so new ones go last.
    *("asleep", "chasing", "perched", "chanting", "flitting", "soaring", "aiming", "diving"),
    "dazed",
)
FIRST_ATTACK = 32  # Bosses' aimed attacks are numbered from here, so that spells have room to grow.
FIRST_OWN = 128  # A pack's own monsters are numbered from here.
ACTIONS = tuple(actions_by_name(frozenset(Power)))


def kind_numbers(content: Content | None = None) -> dict[str, int]:
    numbers = number_names(dict.fromkeys((*OBJECTS, SPIKE, *kinds())))
    own = (name for name in kinds(content) if name not in numbers)
    return numbers | {name: number for number, name in enumerate(own, FIRST_OWN)}


def spell_numbers() -> dict[str, int]:
    tables = load_tables()
    aimed = dict.fromkeys(each.name for each in tables.attacks.values() if each.pieces)
    return number_names(tables.spells) | {name: n for n, name in enumerate(aimed, FIRST_ATTACK)}


def legend(content: Content | None = None) -> Json:
    return {
        "tiles": dict(TILES),
        "monsters": {
            kind.name: {"hp": kind.hp, "score": kind.score, "boss": kind.boss, "about": kind.about}
            for kind in kinds(content).values()
        },
        "actions": list(ACTIONS),
        "tile_numbers": number_names(dict.fromkeys(TILES.values())),
        "kind_numbers": kind_numbers(content),
        "events": dict(EVENTS),
        "event_numbers": number_names(EVENTS),
        "spell_numbers": spell_numbers(),
        "mood_numbers": number_names(MOODS),
    }
