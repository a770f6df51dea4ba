"""The legend that tells bots what the characters and names in an observation mean."""

from textquest.array_columns import number_names
from textquest.core.game import Content, Json
from textquest.games.tactics import table_loader
from textquest.games.tactics.event_kinds import EVENTS
from textquest.games.tactics.rules.items import SHOPS, Item
from textquest.games.tactics.rules.quest_event import WHENS
from textquest.games.tactics.rules.terrain import GROUND, LOW, TALL

TILES = dict.fromkeys(GROUND, "ground") | dict.fromkeys(LOW, "low") | dict.fromkeys(TALL, "tall")
ITEM_FIELDS = "hands ap_mod hit_mod range defense resist restores_hp restores_mp"
SPELL_FIELDS = "heals mp power range radius friendly_fire"
# Each table has its own range of numbers, so a row added to one changes no other number.
FIRST_NUMBERS = {"weapon": 16, "armour": 80, "item": 144, "magic": 208}
FIRST_OWN = 512  # A pack's own items are numbered from here.


def kind_numbers(content: Content | None = None) -> dict[str, int]:
    numbers = number_names(table_loader.FIXTURES)
    for shop, first in FIRST_NUMBERS.items():
        wares = (item for item in table_loader.items().values() if item.kind in SHOPS[shop])
        numbers |= {item.id: number for number, item in enumerate(wares, first)}
    own = (name for name in table_loader.items(content=content) if name not in table_loader.items())
    return numbers | {name: number for number, name in enumerate(own, FIRST_OWN)}


def legend(content: Content | None = None) -> Json:
    items = table_loader.items(content=content).values()
    return {
        "tiles": dict(TILES),
        "things": {item.id: _item_data(item) for item in items},
        "tile_numbers": number_names(dict.fromkeys(TILES.values())),
        "kind_numbers": kind_numbers(content),
        "events": dict(EVENTS),
        "event_numbers": number_names(EVENTS),
        "trigger_numbers": number_names(WHENS),
    }


def _item_data(item: Item) -> Json:
    spell = item.spell
    return {
        "name": item.name,
        "kind": item.kind,
        "price": item.price,
        "needs": item.needs._asdict(),
        "adds": item.adds._asdict(),
        **{name: getattr(item, name) for name in ITEM_FIELDS.split()},
        "effects": dict(spell.effects if spell else item.effects),
        "spell": spell and {name: getattr(spell, name) for name in SPELL_FIELDS.split()},
    }
