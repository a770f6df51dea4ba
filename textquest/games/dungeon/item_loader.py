"""The loader of the rows of the tables of relics, consumables, elites and heroes."""

from collections.abc import Collection

from textquest.canvas.colour import parse
from textquest.canvas.tiles import TILE_WIDTH
from textquest.games.dungeon.rules.actors import MAX_CARRIED, MAX_HEARTS
from textquest.games.dungeon.rules.tables import Consumable, Elite, HeroKind, Relic
from textquest.games.dungeon.trait_loader import read_effects, read_traits
from textquest.store.csv_table import CsvRow, parse_table

# Old replays carry `charms.csv`, which had no traits, in place of `relics.csv`.
CHARM_TRAITS = {
    "Shield": "resist impact 50",
    "Tell's Ring": "free_aim",
    "Lantern Ring": "light 3",
    "Seeker's Ring": "secrets",
    "Lion Ring": "immune fear",
    "Adder Ring": "immune poison",
    "Mending Ring": "tick every 75 unless poisoned: heal 1",
}


def relic_rows_from_charms(file: str, source: str) -> list[CsvRow]:
    rows = parse_table(file, source, ("name", "glyph", "about"))
    for row in rows:
        row.cells.update(traits=CHARM_TRAITS.get(row.text("name"), ""), charm="yes")
    return rows


def read_relic(row: CsvRow, creatures: Collection[str]) -> Relic:
    return Relic(
        name=row.text("name"),
        glyph=read_glyph(row),
        traits=read_traits(row, "traits", creatures),
        depth=row.within("depth", 0, 1000),
        charm=row.flag("charm") or row.from_pack,
        about=row.text("about"),
    )


def read_consumable(row: CsvRow, creatures: Collection[str]) -> Consumable:
    return Consumable(
        name=row.text("name"),
        look=row.text("look"),
        colour=read_colour(row),
        thrown=row.flag("thrown"),
        parts=read_effects(row, "parts", creatures),
        about=row.text("about"),
    )


def read_elite(row: CsvRow, creatures: Collection[str]) -> Elite:
    traits = read_traits(row, "traits", creatures)
    return Elite(row.text("name"), traits, row.within("depth", 1, 1000), row.text("about"))


def read_hero(row: CsvRow, weapons: Collection[str], relics: Collection[str]) -> HeroKind:
    gear = row.choices("gear", "item", (*weapons, *relics))
    if not gear or gear[0] not in weapons:
        raise row.error("gear must begin with the weapon that the hero holds")
    return HeroKind(
        name=row.text("name"),
        hearts=row.within("hearts", 1, MAX_HEARTS),
        gear=gear,
        bombs=row.within("bombs", 0, MAX_CARRIED),
        arrows=row.within("arrows", 0, MAX_CARRIED),
        unlock_depth=row.within("unlock_depth", 0, 1000),
        about=row.text("about"),
    )


def read_colour(row: CsvRow) -> str:
    try:
        parse(row.text("colour"))
    except ValueError as error:
        raise row.error(f"colour: {error}") from None
    return row.text("colour")


def read_glyph(row: CsvRow) -> str:
    if len(glyph := row.text("glyph")) != TILE_WIDTH:
        raise row.error(f"glyph is {glyph[:40]!r}; expected two characters")
    return glyph
