"""Quest Creator as arrays and numbered actions, for Gymnasium."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter

from textquest.array_columns import (
    COORDINATE,
    COUNT,
    FLAG,
    HIGHEST_COUNT,
    ArraySpec,
    Bounds,
    Columns,
    EventTable,
    number_names,
    pack,
)
from textquest.arrays import ArrayEncoder, Encoded, GridWindow, tile_codes
from textquest.core import limits
from textquest.core.game import Content, Event, Json
from textquest.core.geometry import clamp
from textquest.games.tactics import table_loader
from textquest.games.tactics.action_factors import (
    FACTOR_SIZES,
    factors_of,
    hero_slots,
)
from textquest.games.tactics.action_numbers import ACTION_COUNT, action_number, offered_actions
from textquest.games.tactics.event_kinds import EVENTS
from textquest.games.tactics.files.enemies import ABILITIES
from textquest.games.tactics.legend import CONDITION_KINDS, TILES, kind_numbers
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit, Unit
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.items import SLOTS, Item
from textquest.games.tactics.rules.observation import NO_CONDITIONS
from textquest.games.tactics.rules.party import MAX_GOLD, MAX_HEROES, MAX_ITEMS, MAX_STAT
from textquest.games.tactics.rules.quest import (
    BEHAVIOURS,
    GOALS,
    MAX_ALLIES,
    MAX_BOXES,
    MAX_ENEMIES,
    MAX_ENEMY_STAT,
    MAX_TURN,
)
from textquest.games.tactics.rules.quest_event import MAX_EVENTS, WHENS
from textquest.games.tactics.rules.stats import CombatStats, Stats, derive

CODES = tile_codes(TILES)
OBJECT_PLANE, UNIT_PLANE = 1, 2
PHASES = ("seeking", "deciding", "staying")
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


class TacticsArrayEncoder(ArrayEncoder[Battle]):
    width, height = 48, 32  # Every built-in quest fits.
    action_count = ACTION_COUNT
    factor_sizes = FACTOR_SIZES

    def __init__(self, content: Content | None = None) -> None:
        self._kinds = kinds = kind_numbers(content)
        self._centred = False
        self.planes = {
            "tiles": max(CODES),
            "fixtures": max(
                kinds[name] for name in ("portal", "token", "box", *CONDITION_KINDS.values())
            ),
            "units": MAX_UNITS,
        }
        self._quest = _quest_columns(
            [(0, COORDINATE[1] + 1 - n) for n in (self.width, self.height)]
        )
        self._hero = Columns(
            **_unit_bounds(_best_hero_stats(content)),
            moved=FLAG,
            ready=FLAG,
            worn=(0, sum(SLOTS.values())),
        )
        self._enemy = Columns(
            **_unit_bounds(_best_enemy_stats()),
            behaviour=_places(BEHAVIOURS),
            boss=FLAG,
            spells={each: kinds[each] for each in table_loader.spells(content=content)},
        )
        self._events = EventTable(32, EVENTS, kinds)
        self.arrays = {
            "quest": self._quest.spec(),
            "status": STATUS.spec(),
            "heroes": self._hero.spec(MAX_HEROES),
            "packs": ArraySpec((MAX_HEROES, MAX_ITEMS), [(0, max(kinds.values()))] * MAX_ITEMS),
            "enemies": self._enemy.spec(MAX_ENEMIES),
            "hero_conditions": CONDITIONS.spec(MAX_HEROES),
            "enemy_conditions": CONDITIONS.spec(MAX_ENEMIES),
            "locks": LOCKS.spec(MAX_BOXES + 1),
            "events": self._events.spec,
            "goal": GOAL.spec(),
            "allies": ALLIES.spec(MAX_ALLIES),
            "triggers": TRIGGERS.spec(MAX_EVENTS),
        }

    def set_view(self, width: int, height: int) -> None:
        super().set_view(width, height)
        self._centred = True
        self._quest = _quest_columns([(-(side // 2), COORDINATE[1]) for side in (width, height)])
        self.arrays = {**self.arrays, "quest": self._quest.spec()}

    def encode(self, game: Battle, events: Sequence[Event]) -> Encoded:
        seen, corner = game.observe(), self._corner(game.field)
        slots = hero_slots(game.field)
        heroes = {slots[n]: seen["heroes"][n] for n in sorted(slots, key=slots.__getitem__)}
        allies = (h | {"slot": slots.get(h["id"], -1)} for h in seen["heroes"] if h["ally"])
        enemies = {foe["id"] - len(seen["heroes"]): foe for foe in seen["actors"]}
        return {
            "grid": self._grid(game.field, corner),
            "quest": self._quest.pack(seen | {"goal": seen["goal"]["kind"], "corner": corner}),
            "status": STATUS.pack(seen),
            "heroes": pack(_rows(heroes, self._hero_row)),
            "packs": pack(_rows(heroes, self._pack_row)),
            "enemies": pack(_rows(enemies, self._enemy_row)),
            "hero_conditions": pack(_rows(heroes, CONDITIONS.row)),
            "enemy_conditions": pack(_rows(enemies, CONDITIONS.row)),
            "locks": pack(_rows(dict(enumerate(seen["locks"])), LOCKS.row)),
            "events": self._events.encode(events, _leader(game.field).cell),
            "goal": GOAL.pack(seen["goal"]),
            "allies": pack(_rows(dict(enumerate(allies)), ALLIES.row)),
            "triggers": pack(_rows(dict(enumerate(seen["triggers"])), TRIGGERS.row)),
        }

    def _hero_row(self, hero: Json) -> list[int]:
        return self._hero.row(hero | {"worn": len(hero["worn"])})

    def _pack_row(self, hero: Json) -> list[int]:
        items = [self._kinds[item] for item in hero["worn"] + hero["inventory"]]
        return items + [0] * (MAX_ITEMS - len(items))

    def _enemy_row(self, foe: Json) -> list[int]:
        return self._enemy.row(foe | {"spells": next(iter(foe["spells"]), "")})

    def _grid(self, field: Battlefield, corner: tuple[int, int]) -> bytearray:
        kinds = self._kinds
        window = GridWindow(self, *corner, field.terrain.rows, CODES)
        fixtures = [  # Of several marks on a cell, the last is kept.
            (*unit.cell, kinds[kind])
            for unit in (*field.heroes, *field.enemies)
            if unit.conditions
            for name, kind in reversed(CONDITION_KINDS.items())
            if unit.has(name)
        ]
        fixtures += [(*field.quest.portal, kinds["portal"])]
        fixtures += [(*cell, kinds["box"]) for cell in field.boxes]
        fixtures += [(*field.token, kinds["token"])] if field.token else []
        window.mark(OBJECT_PLANE, fixtures)
        sides: dict[int, Sequence[Unit]] = {
            1: field.heroes[:MAX_HEROES],
            1 + MAX_HEROES: field.enemies,
            1 + MAX_HEROES + MAX_ENEMIES: field.heroes[MAX_HEROES:],
        }
        for first, units in sides.items():
            window.mark(
                UNIT_PLANE, [(*unit.cell, n) for n, unit in enumerate(units, first) if unit.alive]
            )
        return window.data

    def numbered_actions(self, game: Battle) -> Mapping[int, str]:
        field, slots = game.field, hero_slots(game.field)
        return {
            action_number(field, slots, action): action for action in offered_actions(game, slots)
        }

    def factored_actions(self, game: Battle) -> Mapping[tuple[int, ...], str]:
        field, slots = game.field, hero_slots(game.field)
        return {factors_of(field, slots, action): action for action in offered_actions(game, slots)}

    def total_reward(self, game: Battle) -> float:
        field = game.field
        return game.score / 1000 + _health(field.heroes) - _health(field.enemies)

    def _corner(self, field: Battlefield) -> tuple[int, int]:
        """Return the window's top left cell. On a large map it follows the first ready hero."""
        x, y = _leader(field).cell
        if self._centred:
            return x - self.width // 2, y - self.height // 2
        return (
            clamp(x - self.width // 2, 0, max(field.terrain.width - self.width, 0)),
            clamp(y - self.height // 2, 0, max(field.terrain.height - self.height, 0)),
        )


def _leader(field: Battlefield) -> HeroUnit:
    return next((ally for ally in field.heroes if ally.ready), field.heroes[0])


def _places(names: Iterable[str]) -> dict[str, int]:
    return {name: place for place, name in enumerate(names)}


def _quest_columns(corner: list[Bounds]) -> Columns:
    return Columns(
        turn=(1, HIGHEST_COUNT),
        phase=_places(PHASES),
        goal=_places(GOALS),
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


def _rows(records: Mapping[int, Json], encode: Callable[[Json], list[int]]) -> list[int]:
    """Return the records' rows, joined. A place that has no record is all zeros."""
    flat: list[int] = []
    for place, record in records.items():
        row = encode(record)
        flat += [0] * (place * len(row) - len(flat)) + row
    return flat


def _health(side: Sequence[HeroUnit | EnemyUnit]) -> float:
    """Return a side's health. The absent count as unhurt, so that arriving earns nothing."""
    return sum(unit.absent or unit.hp / unit.combat.hp for unit in side)
