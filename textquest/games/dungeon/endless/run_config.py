"""The loader of the `[run]` part of `tables/endless.toml`: choices, elites, pressure and tiers."""

from typing import NamedTuple

from textquest.core.limits import SIGN_LENGTH
from textquest.core.toml_document import TomlTable
from textquest.games.dungeon.level_loader import read_names
from textquest.games.dungeon.rules.level import OFFERS
from textquest.games.dungeon.rules.tables import Tables

POWDER, BARE = "powder", "bare"
ROUTE_GROUNDS = ("oil", "water", "gas", POWDER, BARE)


class Prices(NamedTuple):
    relic: int
    weapon: int
    flask: int
    potion: int
    heart: int
    percent_a_depth: int


class Tier(NamedTuple):
    """How hard a run is. Each number is a percentage of what tier 0 has."""

    about: str = "The caverns as they are."
    menace: int = 100
    elites: int = 100
    patience: int = 100
    prices: int = 100


class RunConfig(NamedTuple):
    last_depth: int
    hunter: str
    patience_seconds: int
    seconds_a_cavern: int
    elite_percent: int
    elite_percent_a_depth: int
    fork_percent: int
    healing_percent: int
    element_percent_a_depth: int
    offers: tuple[str, ...]
    weapons: tuple[tuple[str, ...], ...]
    ground_hints: dict[str, str]
    offer_hints: dict[str, str]
    prices: Prices
    tiers: tuple[Tier, ...]  # Tier 0 is first.


def read_run_config(table: TomlTable, tables: Tables) -> RunConfig:
    table.allow(*RunConfig._fields)
    prices = table.table("prices")
    prices.allow(*Prices._fields)
    weapons = table.items("weapons", list)
    config = RunConfig(
        last_depth=table.number("last_depth", 1, 1000),
        hunter=table.choice("hunter", tables.creatures),
        patience_seconds=table.number("patience_seconds", 1, 10_000),
        seconds_a_cavern=table.number("seconds_a_cavern", 0, 10_000),
        elite_percent=table.number("elite_percent", 0, 100),
        elite_percent_a_depth=table.number("elite_percent_a_depth", 0, 100),
        fork_percent=table.number("fork_percent", 0, 100),
        healing_percent=table.number("healing_percent", 0, 100),
        element_percent_a_depth=table.number("element_percent_a_depth", 0, 100, default=0),
        offers=read_names(table, "offers", "offer", OFFERS),
        weapons=tuple(read_names(table, "weapons", "weapon", tables.weapons, w) for w in weapons),
        ground_hints=_read_hints(table.table("ground_hints"), ROUTE_GROUNDS),
        offer_hints=_read_hints(table.table("offer_hints"), OFFERS),
        prices=Prices(*(prices.number(key, 1, 9999) for key in Prices._fields)),
        tiers=(Tier(), *map(_read_tier, table.tables("tiers"))),
    )
    for key in ("offers", "weapons"):
        if not getattr(config, key):
            raise table.error(key, f"there are no {key}")
    return config


def _read_hints(table: TomlTable, keys: tuple[str, ...]) -> dict[str, str]:
    table.allow(*keys)
    return {key: table.text(key, SIGN_LENGTH // 3) for key in keys}


def _read_tier(table: TomlTable) -> Tier:
    table.allow(*Tier._fields)
    numbers = (table.number(key, 10, 1000, default=100) for key in Tier._fields[1:])
    return Tier(table.text("about", SIGN_LENGTH), *numbers)
