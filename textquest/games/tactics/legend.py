"""What the characters and names in an observation mean."""

from textquest.core.game import Json
from textquest.core.senses import numbered
from textquest.games.tactics import tables
from textquest.games.tactics.rules.terrain import GROUND, LOW, TALL
from textquest.games.tactics.rules.things import Thing

TILES = dict.fromkeys(GROUND, "ground") | dict.fromkeys(LOW, "low") | dict.fromkeys(TALL, "tall")
NUMBERS = "hands ap_mod hit_mod range defense resist restores_hp restores_mp"
SPELL_FACTS = "heals mp power range radius"


def kind_numbers() -> dict[str, int]:
    return numbered(("portal", "token", "box", *tables.things()))


def legend() -> Json:
    return {
        "tiles": dict(TILES),
        "things": {thing.id: _facts(thing) for thing in tables.things().values()},
        "tile_numbers": numbered(dict.fromkeys(TILES.values())),
        "kind_numbers": kind_numbers(),
    }


def _facts(thing: Thing) -> Json:
    spell = thing.spell
    return {
        "name": thing.name,
        "kind": thing.kind,
        "price": thing.price,
        "needs": thing.needs._asdict(),
        "adds": thing.adds._asdict(),
        **{name: getattr(thing, name) for name in NUMBERS.split()},
        "spell": spell and {name: getattr(spell, name) for name in SPELL_FACTS.split()},
    }
