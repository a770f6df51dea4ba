"""The columns of Quest Creator's arrays for Gymnasium, and their bounds."""

from collections.abc import Callable, Mapping
from operator import attrgetter

from textquest.array_columns import (
    COORDINATE,
    COUNT,
    FLAG,
    HIGHEST_COUNT,
    Bounds,
    Columns,
    number_names,
)
from textquest.core import limits
from textquest.core.game import Content
from textquest.games.tactics import table_loader
from textquest.games.tactics.files.enemies import ABILITIES
from textquest.games.tactics.rules.items import SLOTS, Item
from textquest.games.tactics.rules.observation import NO_CONDITIONS
from textquest.games.tactics.rules.party import MAX_GOLD, MAX_HEROES, MAX_STAT
from textquest.games.tactics.rules.quest import (
    BEHAVIOURS,
    GOALS,
    MAX_ALLIES,
    MAX_ENEMIES,
    MAX_ENEMY_STAT,
    MAX_TURN,
)
from textquest.games.tactics.rules.quest_event import WHENS
from textquest.games.tactics.rules.stats import CombatStats, Stats, derive

PHASES = {"seeking": 0, "deciding": 1, "staying": 2}
GOAL_NUMBERS = {name: place for place, name in enumerate(GOALS)}
BEHAVIOUR_NUMBERS = {name: place for place, name in enumerate(BEHAVIOURS)}
CONDITIONS = Columns(**dict.fromkeys((*NO_CONDITIONS, "poison", "shield"), COUNT))
MAX_UNITS = MAX_HEROES + MAX_ALLIES + MAX_ENEMIES
UNIT_ID, UNIT_COUNT, TURN = (0, MAX_UNITS - 1), (0, MAX_UNITS), (0, MAX_TURN)
AREA = [COORDINATE, COORDINATE, (0, limits.MAP_SIDE), (0, limits.MAP_SIDE)]
LOCKS = Columns(x=COORDINATE, y=COORDINATE, guard=UNIT_ID)
GOAL = Columns(turns=TURN, ally=UNIT_ID, area=AREA)
ALLIES = Columns(
    ally=FLAG,
    id=UNIT_ID,
    x=COORDINATE,
    y=COORDINATE,
    hp=COUNT,
    vital=FLAG,
    absent=FLAG,
    slot=(-1, MAX_HEROES - 1),
)
TRIGGERS = Columns(
    when=number_names(WHENS),
    turn=TURN,
    area=AREA,
    unit=UNIT_ID,
    units=UNIT_COUNT,
    speeches=COUNT,
    enemies=UNIT_COUNT,
    allies=UNIT_COUNT,
    changes=UNIT_COUNT,
    clears=AREA,
)
STATUS = Columns(chase=FLAG)


def hero_columns(content: Content | None) -> Columns:
    return Columns(
        **_unit_bounds(_best_hero_stats(content)),
        moved=FLAG,
        ready=FLAG,
        worn=(0, sum(SLOTS.values())),
    )


def enemy_columns(kinds: Mapping[str, int], content: Content | None) -> Columns:
    return Columns(
        **_unit_bounds(_best_enemy_stats()),
        behaviour=BEHAVIOUR_NUMBERS,
        boss=FLAG,
        spells={each: kinds[each] for each in table_loader.spells(content=content)},
    )


def quest_columns(corner: list[Bounds]) -> Columns:
    return Columns(
        turn=(1, HIGHEST_COUNT),
        phase=PHASES,
        goal=GOAL_NUMBERS,
        gold=(0, MAX_GOLD),
        corner=corner,
    )


def _unit_bounds(best: CombatStats) -> dict[str, Bounds]:
    names = "hp", "mp", "max_hp", "max_mp", *best._fields[2:]
    most = zip(names, (best.hp, best.mp, *best), strict=True)
    return {"x": COORDINATE, "y": COORDINATE} | {name: (0, high) for name, high in most}


def _best_hero_stats(content: Content | None) -> CombatStats:
    """Return the highest that each of a hero's numbers can be, with the best gear for it."""

    def bonus(of: Callable[[Item], int]) -> int:
        items = table_loader.items(content=content).values()
        best = {slot: max(0, *(of(t) for t in items if t.kind == slot)) for slot in SLOTS}
        return sum(best[slot] * count for slot, count in SLOTS.items())

    stats = Stats(*(MAX_STAT + bonus(attrgetter(f"adds.{stat}")) for stat in Stats._fields))
    return derive(stats, *(bonus(attrgetter(ability)) for ability in ABILITIES))


def _best_enemy_stats() -> CombatStats:
    stats = Stats(*[MAX_ENEMY_STAT] * len(Stats._fields))
    return derive(stats, *(highest for _, highest in ABILITIES.values()))
