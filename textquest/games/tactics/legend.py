"""The legend that tells bots what the characters and names in an observation mean."""

from textquest.arrays import number_names
from textquest.core.game import Json
from textquest.games.tactics import table_loader
from textquest.games.tactics.rules.items import SHOPS, Thing
from textquest.games.tactics.rules.terrain import GROUND, LOW, TALL

TILES = dict.fromkeys(GROUND, "ground") | dict.fromkeys(LOW, "low") | dict.fromkeys(TALL, "tall")
THING_FIELDS = "hands ap_mod hit_mod range defense resist restores_hp restores_mp"
SPELL_FIELDS = "heals mp power range radius"
# Each table has its own range of numbers, so a row added to one changes no other number.
FIRST_NUMBERS = {"weapon": 16, "armour": 80, "item": 144, "magic": 208}


def kind_numbers() -> dict[str, int]:
    numbers = number_names(("portal", "token", "box"))
    for shop, first in FIRST_NUMBERS.items():
        wares = (thing for thing in table_loader.things().values() if thing.kind in SHOPS[shop])
        numbers |= {thing.id: number for number, thing in enumerate(wares, first)}
    return numbers


def legend() -> Json:
    return {
        "tiles": dict(TILES),
        "things": {thing.id: _thing_data(thing) for thing in table_loader.things().values()},
        "tile_numbers": number_names(dict.fromkeys(TILES.values())),
        "kind_numbers": kind_numbers(),
    }


def _thing_data(thing: Thing) -> Json:
    spell = thing.spell
    return {
        "name": thing.name,
        "kind": thing.kind,
        "price": thing.price,
        "needs": thing.needs._asdict(),
        "adds": thing.adds._asdict(),
        **{name: getattr(thing, name) for name in THING_FIELDS.split()},
        "spell": spell and {name: getattr(spell, name) for name in SPELL_FIELDS.split()},
    }
