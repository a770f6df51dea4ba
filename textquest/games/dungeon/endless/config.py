"""The loader of `tables/endless.toml`, which configures the generator of the endless caverns."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from textquest.core import limits
from textquest.core.game import Content
from textquest.core.toml_document import TomlTable
from textquest.games.dungeon.endless.built_caverns import chambers, gauntlet, hall, rotunda
from textquest.games.dungeon.endless.cavern_grid import END_MARGIN, CavernGrid
from textquest.games.dungeon.endless.natural_caverns import cave, chasm, forest, lake
from textquest.games.dungeon.endless.run_config import RunConfig, read_run_config
from textquest.games.dungeon.level_loader import read_names, region_ids
from textquest.games.dungeon.rules.tables import CONTAINER, CreatureKind, Tables
from textquest.games.dungeon.table_loader import load_tables
from textquest.store.releases import cached_by_content, read_content

CavernStyle = Callable[[CavernGrid], None]
NameLists = tuple[tuple[str, ...], ...]

FILE_NAME = "tables/endless.toml"
STYLES = {s.__name__: s for s in (cave, chasm, forest, lake, chambers, gauntlet, hall, rotunda)}
MAX_CAVERNS = 8  # This is the limit for one generated level.
SEAL, PRIZE, OTHER_STAIRS = "S", "P", "Q"
SERPENTILE = "$"
WIDEST_VAULT = 16


class EndlessRegion(NamedTuple):
    id: str
    name: str
    usual: tuple[CavernStyle, ...]
    rare: tuple[CavernStyle, ...]
    adjectives: list[str]
    nouns: list[str]
    guardian: str  # This is the mark of the creature that wards the staircase, or "" for none.
    bosses: tuple[str, ...]  # These are marks too.
    themes: tuple[tuple[CreatureKind, ...], ...]  # If there are any, they replace the crowds'.
    dry: bool


class ItemSchedule(NamedTuple):
    """The fixed items of a run that has no `[run]`, which is what old replays were made on."""

    first_weapons: tuple[str, ...]
    elemental: str
    gifts: NameLists
    secrets: NameLists
    afterwards: NameLists


class CreatureConfig(NamedTuple):
    themes: tuple[tuple[CreatureKind, ...], ...]
    unearthly: tuple[str, ...]
    loners: tuple[str, ...]
    depths_a_loner: int
    tiles_a_creature: int
    depths_to_double: int
    fewest_tiles: int

    def themes_at(self, depth: int, armed: bool) -> list[list[CreatureKind]]:
        """Return each theme that can appear at a depth, with its creatures from the weakest up."""
        themes = (
            [k for k in theme if 0 < k.depth <= depth and (armed or k.name not in self.unearthly)]
            for theme in self.themes
        )
        return [
            sorted(kinds, key=lambda kind: kind.depth)
            for kinds in themes
            if any(kind.name not in self.loners for kind in kinds)
        ]


class MenaceCurve(NamedTuple):
    base: int
    each_depth: int
    cube_divisor: int


class EndlessConfig(NamedTuple):
    """The settings in `tables/endless.toml`, which explains each of them.

    Old replays lack any new field, so its default must leave the generated levels as they were.
    """

    depths_a_region: int
    depths_a_cavern: int
    boss_every: int
    poison_depth: int
    menace: MenaceCurve
    deal: ItemSchedule | None
    crowds: CreatureConfig
    regions: tuple[EndlessRegion, ...]
    vaults: tuple[str, ...]
    shrines: tuple[str, ...]
    bracing: bool
    sneaking: bool
    forks: tuple[str, ...]
    run: RunConfig | None

    def region_at(self, depth: int) -> EndlessRegion:
        return self.regions[(depth - 1) // self.depths_a_region % len(self.regions)]

    def crowds_at(self, depth: int) -> CreatureConfig:
        return self.crowds._replace(themes=self.region_at(depth).themes or self.crowds.themes)


@cached_by_content
def load_config(*, content: Content | None = None) -> EndlessConfig:
    table = TomlTable.parse(*read_content("dungeon", FILE_NAME, content))
    tables = load_tables(content=content)
    table.allow(*EndlessConfig._fields)
    menace = table.table("menace")
    menace.allow(*MenaceCurve._fields)
    if not (regions := table.tables("regions")):
        raise table.error("regions", "there are no [[regions]]")
    has_run = "run" in table
    config = EndlessConfig(
        depths_a_region=table.number("depths_a_region", 1, 1000),
        depths_a_cavern=table.number("depths_a_cavern", 1, 1000),
        boss_every=table.number("boss_every", 1, 1000),
        poison_depth=table.number("poison_depth", 1, 1000),
        menace=MenaceCurve(
            menace.number("base", 50, 10_000),
            menace.number("each_depth", 0, 10_000),
            menace.number("cube_divisor", 1, 1_000_000),
        ),
        deal=None if has_run else _read_item_schedule(table.table("deal"), tables),
        crowds=_read_creature_config(table.table("crowds"), tables),
        regions=tuple(_read_region(region, tables) for region in regions),
        vaults=_read_drawings(table, "vaults"),
        shrines=_read_drawings(table, "shrines"),
        bracing=table.get("bracing", bool, False),
        sneaking=table.get("sneaking", bool, False),
        forks=_read_forks(table) if has_run else (),
        run=read_run_config(table.table("run"), tables) if has_run else None,
    )
    for number, region in enumerate(regions):
        depth = 1 + number * config.depths_a_region
        if not config.crowds_at(depth).themes_at(depth, armed=has_run):
            place = region if "themes" in region or has_run else table.table("crowds")
            raise place.error("themes", f"no theme has a creature that can be met at depth {depth}")
    return config


def _read_item_schedule(table: TomlTable, tables: Tables) -> ItemSchedule:
    table.allow(*ItemSchedule._fields)
    items = ("", CONTAINER, *tables.weapons, *tables.charms)
    keys = "gifts", "secrets", "afterwards"
    deal = ItemSchedule(
        read_names(table, "first_weapons", "weapon", tables.weapons),
        table.choice("elemental", tables.weapons),
        *(_read_name_lists(table, key, "item", items) for key in keys),
    )
    gifts = len(deal.first_weapons) + sum(map(len, deal.gifts))
    secrets = sum(map(len, deal.secrets))
    if not deal.first_weapons:
        raise table.error("first_weapons", "there are no first weapons")
    if gifts != secrets:
        problem = f"there are {secrets} secrets for {gifts} first weapons and gifts"
        raise table.error("secrets", f'{problem}; expected as many, with "" for none')
    if any(len(pair) != 2 for pair in deal.afterwards):
        raise table.error("afterwards", "expected pairs of a gift and a secret")
    return deal


def _read_creature_config(table: TomlTable, tables: Tables) -> CreatureConfig:
    table.allow(*CreatureConfig._fields)
    placeable = [name for name, kind in tables.creatures.items() if kind.mark]
    return CreatureConfig(
        themes=_read_themes(table, tables),
        unearthly=read_names(table, "unearthly", "creature", placeable),
        loners=read_names(table, "loners", "creature", placeable),
        depths_a_loner=table.number("depths_a_loner", 1, 1000),
        tiles_a_creature=table.number("tiles_a_creature", 1, 1000),
        depths_to_double=table.number("depths_to_double", 1, 1000),
        fewest_tiles=table.number("fewest_tiles", 5, 1000),
    )


def _read_themes(table: TomlTable, tables: Tables) -> tuple[tuple[CreatureKind, ...], ...]:
    placeable = [name for name, kind in tables.creatures.items() if kind.mark]
    themes = _read_name_lists(table, "themes", "creature", placeable) if "themes" in table else ()
    return tuple(tuple(tables.creatures[name] for name in theme) for theme in themes)


def _read_region(table: TomlTable, tables: Tables) -> EndlessRegion:
    table.allow(*EndlessRegion._fields)
    usual, rare = (
        tuple(STYLES[name] for name in read_names(table, key, "style", STYLES))
        for key in ("usual", "rare")
    )
    adjectives, nouns = table.items("adjectives", str), table.items("nouns", str)
    for key, entries in (("rare", usual + rare), ("adjectives", adjectives), ("nouns", nouns)):
        if len(entries) < MAX_CAVERNS:
            problem = f"there are {len(entries)} for a level's {MAX_CAVERNS} caverns"
            raise table.error(key, f"{problem}; expected at least one each")
    name = table.text("name", limits.NAME_LENGTH - len("Depth 1000000: "))
    marks = {kind.name: kind.mark for kind in tables.creatures.values() if kind.guardian}
    guardian = marks[table.choice("guardian", marks)] if "guardian" in table else ""
    region_id = table.choice("id", region_ids())
    marks = {k.name: k.mark for k in tables.creatures.values() if k.boss and k.mark}
    bosses = tuple(marks[boss] for boss in read_names(table, "bosses", "boss", marks))
    return EndlessRegion(
        *(region_id, name, usual, rare, adjectives, nouns, guardian, bosses or (SERPENTILE,)),
        themes=_read_themes(table, tables),
        dry=table.get("dry", bool, False),
    )


def _read_forks(table: TomlTable) -> tuple[str, ...]:
    forks = _read_drawings(table, "forks")
    if not all(f",{PRIZE}" in fork and f"{OTHER_STAIRS}," in fork for fork in forks):
        raise table.error("forks", f"a fork needs ',{PRIZE}' and '{OTHER_STAIRS},', for its signs")
    return forks


def _read_drawings(table: TomlTable, key: str) -> tuple[str, ...]:
    if not (drawings := table.items(key, str)):
        raise table.error(key, f"there are no {key}")
    for number, drawing in enumerate(drawings, 1):
        rows = drawing.split()
        if drawing.count(PRIZE) != 1 or SEAL not in rows[-1]:
            problem = f"needs one {PRIZE!r}, and {SEAL!r} in its last row"
            raise table.error(key, f"drawing {number} of the {key} {problem}")
        if len(rows) >= END_MARGIN or max(map(len, rows)) > WIDEST_VAULT:
            problem = f"is larger than {WIDEST_VAULT} × {END_MARGIN - 1}"
            raise table.error(key, f"drawing {number} of the {key} {problem}")
    return tuple(drawings)


def _read_name_lists(table: TomlTable, key: str, what: str, choices: Iterable[str]) -> NameLists:
    if not (lists := table.items(key, list)):
        raise table.error(key, f"there are no {key}")
    return tuple(read_names(table, key, what, choices, names) for names in lists)
