"""Quest Creator as arrays and numbered actions, for Gymnasium."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from struct import Struct

from textquest.array_columns import COORDINATE, ArraySpec, EventTable, pack
from textquest.arrays import ArrayEncoder, Encoded, GridWindow, PaddedPlane, tile_codes
from textquest.core.game import Content, Event
from textquest.core.geometry import Point, clamp
from textquest.core.last_result import LastResult
from textquest.games.tactics import array_specs as specs
from textquest.games.tactics.action_factors import FACTOR_SIZES, factored_commands, hero_slots
from textquest.games.tactics.action_numbers import ACTION_COUNT, NumberedCommands
from textquest.games.tactics.event_kinds import EVENTS
from textquest.games.tactics.legend import TILES, kind_numbers
from textquest.games.tactics.rules import observation
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit, Unit
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import MAX_HEROES, MAX_ITEMS, Hero
from textquest.games.tactics.rules.quest import MAX_ALLIES, MAX_BOXES, MAX_ENEMIES
from textquest.games.tactics.rules.quest_event import MAX_EVENTS
from textquest.games.tactics.rules.terrain import Terrain
from textquest.games.tactics.table_loader import CONDITION_KINDS, FIXTURES

CODES = tile_codes(TILES)
FIXTURE_PLANE, UNIT_PLANE = 1, 2
FIRST_ENEMY = 1 + MAX_HEROES  # These are numbers in the plane of units.
HERO_NUMBERS = (*range(1, FIRST_ENEMY), *range(FIRST_ENEMY + MAX_ENEMIES, specs.MAX_UNITS + 1))
ENEMY_NUMBERS = range(FIRST_ENEMY, FIRST_ENEMY + MAX_ENEMIES)
ENEMY_STATE = attrgetter("cell", "hp", "mp", "conditions", "behaviour")  # The rest never changes.
UNIT_ROW = Struct("15i")
NO_UNIT, NO_CONDITIONS = bytes(UNIT_ROW.size), specs.CONDITIONS.pack({})


class TacticsArrayEncoder(ArrayEncoder[Battle]):
    width, height = 48, 32  # Every built-in quest fits.
    action_count = ACTION_COUNT
    factor_sizes = FACTOR_SIZES

    def __init__(self, content: Content | None = None) -> None:
        self._kinds = kinds = kind_numbers(content)
        self._centred = False
        self.planes = {
            "tiles": max(CODES),
            "fixtures": max(kinds[name] for name in FIXTURES),
            "units": specs.MAX_UNITS,
        }
        self._events = EventTable(32, EVENTS, kinds)
        corner = [(0, COORDINATE[1] + 1 - side) for side in (self.width, self.height)]
        self.arrays = {
            "quest": specs.quest_columns(corner).spec(),
            "status": specs.STATUS.spec(),
            "heroes": specs.hero_columns(content).spec(MAX_HEROES),
            "packs": ArraySpec((MAX_HEROES, MAX_ITEMS), [(0, max(kinds.values()))] * MAX_ITEMS),
            "enemies": specs.enemy_columns(kinds, content).spec(MAX_ENEMIES),
            "hero_conditions": specs.CONDITIONS.spec(MAX_HEROES),
            "enemy_conditions": specs.CONDITIONS.spec(MAX_ENEMIES),
            "locks": specs.LOCKS.spec(MAX_BOXES + 1),
            "events": self._events.spec,
            "goal": specs.GOAL.spec(),
            "allies": specs.ALLIES.spec(MAX_ALLIES),
            "triggers": specs.TRIGGERS.spec(MAX_EVENTS),
        }
        # These parts seldom change, so each is kept until what it was made from changes.
        self._terrain_plane = LastResult(self._pad_terrain)
        self._packs = LastResult(self._pack_rows)
        self._surroundings: Encoded = {}
        self._surroundings_key: tuple[object, ...] = ()

    def set_view(self, width: int, height: int) -> None:
        super().set_view(width, height)
        self._centred = True
        corner = [(-(side // 2), COORDINATE[1]) for side in (width, height)]
        self.arrays = {**self.arrays, "quest": specs.quest_columns(corner).spec()}

    def encode(self, game: Battle, events: Sequence[Event]) -> Encoded:
        field = game.field
        heroes, leader = field.heroes, _leader(field).cell
        if len(heroes) > MAX_HEROES:
            slots = hero_slots(field)
            heroes = [heroes[number] for number in sorted(slots, key=slots.__getitem__)]
        left, top = self._corner(field.terrain, leader)
        phase, goal = specs.PHASES[field.phase], specs.GOAL_NUMBERS[field.quest.goal.kind]
        surroundings = self._current_surroundings(field, left, top)
        window = GridWindow(self, left, top, surroundings["grid"])
        self._mark_units(window, field, field.heroes, HERO_NUMBERS)
        return {
            **surroundings,
            "grid": window.data,
            "quest": pack((field.turn, phase, goal, field.gold, left, top)),
            "heroes": b"" if "heroes" in self.unwanted else _hero_rows(heroes),
            "packs": self._packs.of([ally.hero for ally in heroes]),
            "hero_conditions": _condition_rows(heroes),
            "events": b"" if "events" in self.unwanted else self._events.encode(events, leader),
            "allies": _ally_rows(field) if field.quest.allies else b"",
        }

    def numbered_actions(self, game: Battle) -> Mapping[int, str]:
        return NumberedCommands(game)

    def action_mask(self, choices: Mapping[int, str]) -> bytearray:
        assert isinstance(choices, NumberedCommands)
        return choices.mask

    def factored_actions(self, game: Battle) -> Mapping[tuple[int, ...], str]:
        return factored_commands(game)

    def total_reward(self, game: Battle) -> float:
        field = game.field
        return game.score / 1000 + _health(field.heroes) - _health(field.enemies)

    def _current_surroundings(self, field: Battlefield, left: int, top: int) -> Encoded:
        """Return the arrays that most commands leave as they were, and the grid without heroes."""
        key = (
            (field.quest, field.terrain, field.turn, field.phase, field.happened, left, top),
            [*field.boxes],
            [ally.hp for ally in field.heroes],
            [*map(ENEMY_STATE, field.enemies)],
        )
        if key != self._surroundings_key:
            self._surroundings_key = key
            self._surroundings = {
                "grid": self._grid_without_heroes(field, left, top),
                "status": pack((field.quest.chase,)),
                "enemies": b"".join([*map(self._enemy_row, field.enemies)]),
                "enemy_conditions": _condition_rows(field.enemies),
                "goal": specs.GOAL.pack(observation.goal_progress(field)),
                "locks": pack(
                    [n for cell, guard in observation.locks(field) for n in (*cell, guard)]
                ),
                "triggers": b"".join(map(specs.TRIGGERS.pack, observation.pending_triggers(field))),
            }
        return self._surroundings

    def _pack_rows(self, heroes: list[Hero]) -> bytes:
        numbers = [0] * (MAX_ITEMS * len(heroes))
        for slot, hero in enumerate(heroes):
            for place, item in enumerate(hero.items, slot * MAX_ITEMS):
                numbers[place] = self._kinds[item.id]
        return pack(numbers)

    def _enemy_row(self, foe: EnemyUnit) -> bytes:
        if not foe.hp:
            return NO_UNIT
        spell = self._kinds[foe.spells[0].id] if foe.spells else 0
        return _unit_row(foe, specs.BEHAVIOUR_NUMBERS[foe.behaviour], foe.boss, spell)

    def _corner(self, terrain: Terrain, leader: Point) -> Point:
        """Return the grid's top left cell. On a large map it follows the first ready hero."""
        left, top = leader[0] - self.width // 2, leader[1] - self.height // 2
        if self._centred:
            return left, top
        most_left, most_top = terrain.width - self.width, terrain.height - self.height
        return clamp(left, 0, most_left), clamp(top, 0, most_top)

    def _grid_without_heroes(self, field: Battlefield, left: int, top: int) -> bytearray:
        centre_x, centre_y = left + self.width // 2, top + self.height // 2
        tiles = self._terrain_plane.of(field.terrain).around(centre_x, centre_y)
        window = GridWindow(self, left, top, tiles)
        fixtures = _fixtures(field).items()
        window.mark(FIXTURE_PLANE, [(x, y, self._kinds[kind]) for (x, y), kind in fixtures])
        self._mark_units(window, field, field.enemies, ENEMY_NUMBERS)
        return window.data

    def _mark_units(
        self, window: GridWindow, field: Battlefield, units: Sequence[Unit], numbers: Sequence[int]
    ) -> None:
        """Mark each unit's number, and under it its first condition if no fixture is there."""
        marks = []
        for place, unit in enumerate(units):
            if unit.hp:
                x, y = unit.cell
                marks.append((x, y, numbers[place]))
                if unit.conditions and unit.cell not in _fixtures(field):
                    shown = [kind for name, kind in CONDITION_KINDS.items() if unit.has(name)]
                    window.mark(FIXTURE_PLANE, [(x, y, self._kinds[kind]) for kind in shown[:1]])
        window.mark(UNIT_PLANE, marks)

    def _pad_terrain(self, terrain: Terrain) -> PaddedPlane:
        """Return the terrain's tile numbers, made at least as large as the grid."""
        rows = [*terrain.rows, *[""] * (self.height - terrain.height)]
        width = max(terrain.width, self.width)
        return PaddedPlane(
            self, [row.encode().translate(CODES).ljust(width, b"\0") for row in rows]
        )


def _fixtures(field: Battlefield) -> dict[Point, str]:
    fixtures = {field.quest.portal: "portal", **dict.fromkeys(field.boxes, "box")}
    return fixtures | {field.token: "token"} if field.token else fixtures


def _leader(field: Battlefield) -> HeroUnit:
    for ally in field.heroes:
        if ally.ready:
            return ally
    return field.heroes[0]


def _hero_rows(heroes: list[HeroUnit]) -> bytes:
    return b"".join(
        [_unit_row(ally, ally.moved, ally.ready, len(ally.hero.worn)) for ally in heroes]
    )


def _unit_row(unit: Unit, *details: int) -> bytes:
    return UNIT_ROW.pack(*unit.cell, unit.hp, unit.mp, *unit.combat, *details)


def _condition_rows(units: Sequence[Unit]) -> bytes:
    rows = b""
    for place, unit in enumerate(units):
        if unit.conditions:
            rows = rows.ljust(place * len(NO_CONDITIONS), b"\0")
            rows += specs.CONDITIONS.pack(observation.condition_counts(unit))
    return rows


def _ally_rows(field: Battlefield) -> bytes:
    slots = hero_slots(field)
    return b"".join(
        pack((1, ally.id, *ally.cell, ally.hp, ally.vital, ally.absent, slots.get(ally.id, -1)))
        for ally in field.heroes
        if ally.is_ally
    )


def _health(side: Sequence[HeroUnit | EnemyUnit]) -> float:
    """Return a side's health. The absent count as unhurt, so that arriving earns nothing."""
    return sum([unit.absent or unit.hp / unit.combat.hp for unit in side])
