"""Loading the tables of heroes, enemies and items. Each is keyed by id, in the table's order."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from textquest.core.errors import UnknownName, unknown
from textquest.core.game import Content, Json
from textquest.core.limits import NAME_LENGTH
from textquest.games.tactics.effect_cells import read_item_effects, read_spell_effects
from textquest.games.tactics.rules.items import ELEMENTS, SHOPS, Item, Spell, id_of
from textquest.games.tactics.rules.party import GENDERS, MAX_GOLD, MAX_STAT, STAT_POINTS, Hero
from textquest.games.tactics.rules.quest import MAX_ENEMY_STAT, Enemy
from textquest.games.tactics.rules.stats import Stats
from textquest.store.csv_table import CsvRow, parse_table
from textquest.store.pack_tables import LIKE, built_in_first, with_pack_rows
from textquest.store.releases import cached_by_content, read_content

T = TypeVar("T", Hero, Enemy, Item, Spell)

STATS = " ".join(Stats._fields)
ABILITIES = "ap_mod hit_mod range defense resist"
NEEDS = " ".join(f"needs_{stat}" for stat in Stats._fields)
ADDS = " ".join(f"adds_{stat}" for stat in Stats._fields if stat != "intelligence")
COLUMNS = {
    "heroes": f"name gender race class {STATS}",
    "enemies": f"name {STATS} {ABILITIES} spell gold",
    "weapons": f"name price hands ap_mod hit_mod range {NEEDS}",
    "armor": f"name slot price defense resist {NEEDS}",
    "items": f"name kind price restores_hp restores_mp {ADDS} about",
    "spells": "name effect element price mp power range radius needs_intelligence needs_mana about",
}
OPTIONAL_COLUMNS = {
    "heroes": ("picture",),
    "enemies": ("picture",),
    "weapons": ("effect",),
    "items": ("effect",),
    "spells": ("friendly_fire",),
}
ENEMY_ABILITIES = {
    "ap_mod": (0, 250),
    "hit_mod": (-100, 100),
    "range": (1, 10),
    "defense": (0, 250),
    "resist": (0, 100),
}
# A number in any other column is from 0 to `MAX_STAT`. Gymnasium's moves set the limit on Agility.
RANGES = ENEMY_ABILITIES | {"hands": (1, 2), "radius": (0, 5), "adds_agility": (0, 30)}
RANGES |= dict.fromkeys(("price", "gold"), (0, MAX_GOLD))
RANGES |= dict.fromkeys(("restores_hp", "restores_mp", "power"), (0, 2_000)) | {"mp": (1, 2_000)}
CONDITION_KINDS = {"stun": "stunned", "slow": "slowed", "poison": "poisoned", "shield": "shielded"}
# Observations give these names to things other than items.
FIXTURES = ("portal", "token", "box", *CONDITION_KINDS.values())


@cached_by_content
def items(*, content: Content | None = None) -> dict[str, Item]:
    """Return everything that the shops sell. A scroll has its spell's name and id."""
    kinds = [(row, "weapon") for row in _read_rows("weapons", content)]
    kinds += ((row, row.choice("slot", SHOPS["armour"])) for row in _read_rows("armor", content))
    kinds += ((row, row.choice("kind", SHOPS["item"])) for row in _read_rows("items", content))
    kinds += ((row, "scroll") for row in _read_rows("spells", content))
    return _by_id((row, _read_item(row, kind)) for row, kind in kinds)


@cached_by_content
def spells(*, content: Content | None = None) -> dict[str, Spell]:
    return {item.id: item.spell for item in items(content=content).values() if item.spell}


@cached_by_content
def heroes(*, content: Content | None = None) -> dict[str, Hero]:
    return _by_id((row, _read_hero(row)) for row in _read_rows("heroes", content))


@cached_by_content
def enemies(*, content: Content | None = None) -> dict[str, Enemy]:
    known = spells(content=content)
    return _by_id((row, _read_enemy(row, known)) for row in _read_rows("enemies", content))


def look_up(what: str, name: str, table: Mapping[str, T]) -> T:
    """Return the table's entry called `name`, ignoring letter case and punctuation."""
    if id_of(name) not in table:
        raise UnknownName(unknown(what, name, (entry.name for entry in table.values())))
    return table[id_of(name)]


def _read_rows(table: str, content: Content | None) -> list[CsvRow]:
    file, source = read_content("tactics", f"tables/{table}.csv", content)
    columns, optional = tuple(COLUMNS[table].split()), OPTIONAL_COLUMNS.get(table, ())
    rows = parse_table(file, source, columns, optional)
    return with_pack_rows(rows, f"{table}.csv", (*columns, *optional), content)


def _by_id(entries: Iterable[tuple[CsvRow, T]]) -> dict[str, T]:
    listed, taken = list(entries), {""}
    for row in built_in_first(row for row, _ in listed):
        if id_of(row.text("name")) in taken:
            raise row.error(f"name is {row.text('name')!r}; expected one not yet in use")
        taken.add(id_of(row.text("name")))
    return {id_of(entry.name): entry for _, entry in listed}


def _read_number(row: CsvRow, column: str) -> int:
    """Return a cell's number, or 0 if the row's table has no such column."""
    return row.within(column, *RANGES.get(column, (0, MAX_STAT))) if column in row.cells else 0


def _read_stats(row: CsvRow, prefix: str) -> Stats:
    return Stats(*(_read_number(row, prefix + stat) for stat in Stats._fields))


def _read_own_stats(row: CsvRow, highest: int) -> Stats:
    return Stats(*(row.within(stat, 1, highest) for stat in Stats._fields))


def _read_numbers(row: CsvRow, columns: str) -> Json:
    return {column: _read_number(row, column) for column in columns.split()}


def _read_picture(row: CsvRow) -> str:
    return id_of(row.text("picture") or row.text(LIKE) or row.text("name"))


def _read_item(row: CsvRow, kind: str) -> Item:
    item = Item(
        id=id_of(row.text("name")),
        name=row.text("name"),
        kind=kind,
        price=_read_number(row, "price"),
        needs=_read_stats(row, "needs_"),
        about=row.text("about"),
        **_read_numbers(row, f"hands {ABILITIES} restores_hp restores_mp"),
        adds=_read_stats(row, "adds_"),
        spell=_read_spell(row) if kind == "scroll" else None,
        effects=() if kind == "scroll" else read_item_effects(row, kind),
    )
    if item.id in FIXTURES:
        raise row.error(f"name is {item.name!r}; expected one not yet in use")
    if kind == "accessory" and (item.restores_hp or item.restores_mp):
        raise row.error("only a potion restores; expected 0 under restores_hp and restores_mp")
    if kind == "potion" and any(item.adds):
        raise row.error("only an accessory adds to a stat; expected 0 under each adds_ column")
    return item


def _read_spell(row: CsvRow) -> Spell:
    heals, effects = read_spell_effects(row)
    friendly_fire = row.flag("friendly_fire")
    if heals and friendly_fire:
        raise row.error("friendly_fire is for a spell that harms; leave it empty")
    return Spell(
        id=id_of(row.text("name")),
        name=row.text("name"),
        heals=heals,
        element=row.choice("element", ELEMENTS),
        **_read_numbers(row, "mp power range radius"),
        needs=_read_stats(row, "needs_"),
        effects=effects,
        friendly_fire=friendly_fire,
    )


def _read_hero(row: CsvRow) -> Hero:
    name, gender = row.text("name"), row.choice("gender", GENDERS)
    stats = _read_own_stats(row, MAX_STAT)
    # A hero who outlasts his pack is stored as a custom one, so he keeps to the same limits.
    if sum(stats) > STAT_POINTS:
        raise row.error(f"the six stats add up to {sum(stats)}; the limit is {STAT_POINTS}")
    for column in ("race", "class"):
        if (length := len(row.text(column))) > NAME_LENGTH:
            raise row.error(f"{column} has {length} characters; the limit is {NAME_LENGTH}")
    return Hero(name, gender, row.text("race"), row.text("class"), _read_picture(row), stats)


def _read_enemy(row: CsvRow, known: Mapping[str, Spell]) -> Enemy:
    try:
        spell = look_up("spell", row.text("spell"), known) if row.text("spell") else None
    except UnknownName as error:
        raise row.error(str(error)) from None
    return Enemy(
        name=row.text("name"),
        gender="",
        picture=_read_picture(row),
        stats=_read_own_stats(row, MAX_ENEMY_STAT),
        spell=spell,
        **_read_numbers(row, f"{ABILITIES} gold"),
    )
