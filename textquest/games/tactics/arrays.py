"""Quest Creator as arrays and numbered actions, for Gymnasium."""

from collections.abc import Mapping, Sequence
from struct import Struct

from textquest.array_columns import COORDINATE, ArraySpec, EventTable, pack
from textquest.arrays import ArrayEncoder, Encoded, PaddedPlane, tile_codes
from textquest.core.game import Content, Event
from textquest.core.geometry import Point, clamp
from textquest.core.last_result import LastResult
from textquest.games.tactics import array_specs as specs
from textquest.games.tactics.action_factors import FACTOR_SIZES, factored_commands, hero_slots
from textquest.games.tactics.action_numbers import ACTION_COUNT, NumberedCommands
from textquest.games.tactics.event_kinds import EVENTS
from textquest.games.tactics.legend import CONDITION_KINDS, TILES, kind_numbers
from textquest.games.tactics.rules import observation
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit, Unit
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import MAX_HEROES, MAX_ITEMS, Hero
from textquest.games.tactics.rules.quest import MAX_ALLIES, MAX_BOXES, MAX_ENEMIES
from textquest.games.tactics.rules.quest_event import MAX_EVENTS
from textquest.games.tactics.rules.terrain import Terrain

CODES = tile_codes(TILES)
FIXTURE_PLANE, UNIT_PLANE = 1, 2
FIRST_ENEMY = 1 + MAX_HEROES  # These are numbers in the plane of units.
HERO_NUMBERS = (*range(1, FIRST_ENEMY), *range(FIRST_ENEMY + MAX_ENEMIES, specs.MAX_UNITS + 1))
UNIT_ROW = Struct("15i")
NO_UNIT, NO_CONDITIONS = bytes(UNIT_ROW.size), specs.CONDITIONS.pack({})


class TacticsArrayEncoder(ArrayEncoder[Battle]):
    width, height = 48, 32  # Every built-in quest fits.
    action_count = ACTION_COUNT
    factor_sizes = FACTOR_SIZES

    def __init__(self, content: Content | None = None) -> None:
        self._kinds = kinds = kind_numbers(content)
        self._centred = False
        fixtures = "portal", "token", "box", *CONDITION_KINDS.values()
        self.planes = {
            "tiles": max(CODES),
            "fixtures": max(kinds[name] for name in fixtures),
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
        self._background = LastResult(self._draw_background)
        self._packs = LastResult(self._pack_rows)
        self._progress_key: tuple[object, ...] = ()
        self._progress: Encoded = {}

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
        return {
            "grid": b"" if "grid" in self.unwanted else self._grid(field, left, top),
            "quest": pack((field.turn, phase, goal, field.gold, left, top)),
            "heroes": _hero_rows(heroes),
            "packs": self._packs.of([ally.hero for ally in heroes]),
            "enemies": b"" if "enemies" in self.unwanted else self._enemy_rows(field.enemies),
            "hero_conditions": _condition_rows(heroes),
            "enemy_conditions": _condition_rows(field.enemies),
            "events": self._events.encode(events, leader),
            "allies": _ally_rows(field) if field.quest.allies else b"",
            **self._progress_arrays(field),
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

    def _progress_arrays(self, field: Battlefield) -> Encoded:
        """Return the arrays that change only with the turn, or as units fall and events happen."""
        quest = field.quest
        standing = [unit.hp > 0 for unit in (*field.heroes, *field.enemies)]
        key = quest, field.turn, field.phase, field.happened, [*field.boxes], standing
        if key != self._progress_key:
            self._progress_key = key
            self._progress = {
                "status": pack((quest.chase,)),
                "goal": specs.GOAL.pack(observation.goal_progress(field)),
                "locks": b"".join(
                    [pack((*cell, guard)) for cell, guard in observation.locks(field)]
                ),
                "triggers": b"".join(map(specs.TRIGGERS.pack, observation.pending_triggers(field))),
            }
        return self._progress

    def _pack_rows(self, heroes: list[Hero]) -> bytes:
        numbers = [0] * (MAX_ITEMS * len(heroes))
        for slot, hero in enumerate(heroes):
            for place, item in enumerate(hero.items, slot * MAX_ITEMS):
                numbers[place] = self._kinds[item.id]
        return pack(numbers)

    def _enemy_rows(self, enemies: list[EnemyUnit]) -> bytes:
        rows = []
        for foe in enemies:
            if foe.hp:
                behaviour = specs.BEHAVIOUR_NUMBERS[foe.behaviour]
                spell = self._kinds[foe.spells[0].id] if foe.spells else 0
                rows.append(_unit_row(foe, behaviour, foe.boss, spell))
            else:
                rows.append(NO_UNIT)
        return b"".join(rows)

    def _corner(self, terrain: Terrain, leader: Point) -> Point:
        """Return the grid's top left cell. On a large map it follows the first ready hero."""
        left, top = leader[0] - self.width // 2, leader[1] - self.height // 2
        if self._centred:
            return left, top
        return clamp(left, 0, terrain.width - self.width), clamp(
            top, 0, terrain.height - self.height
        )

    def _grid(self, field: Battlefield, left: int, top: int) -> bytearray:
        width, height = self.width, self.height
        portal, token, boxes = field.quest.portal, field.token, [*field.boxes]
        grid = bytearray(self._background.of(field.terrain, left, top, portal, token, boxes))
        sides: tuple[tuple[Sequence[Unit], Sequence[int]], ...]
        sides = (field.heroes, HERO_NUMBERS), (field.enemies, range(FIRST_ENEMY, specs.MAX_UNITS))
        for units, numbers in sides:
            for unit, number in zip(units, numbers, strict=False):
                x, y = unit.cell[0] - left, unit.cell[1] - top
                if unit.hp and 0 <= x < width and 0 <= y < height:
                    grid[(UNIT_PLANE * height + y) * width + x] = number
                    if unit.conditions:
                        under = (FIXTURE_PLANE * height + y) * width + x
                        grid[under] = grid[under] or self._condition_kind(unit)
        return grid

    def _condition_kind(self, unit: Unit) -> int:
        shown = (self._kinds[kind] for name, kind in CONDITION_KINDS.items() if unit.has(name))
        return next(shown, 0)

    def _pad_terrain(self, terrain: Terrain) -> PaddedPlane:
        """Return the terrain's tile numbers, made at least as large as the grid."""
        rows = [*terrain.rows, *[""] * (self.height - terrain.height)]
        width = max(terrain.width, self.width)
        return PaddedPlane(
            self, [row.encode().translate(CODES).ljust(width, b"\0") for row in rows]
        )

    def _draw_background(
        self,
        terrain: Terrain,
        left: int,
        top: int,
        portal: Point,
        token: Point | None,
        boxes: list[Point],
    ) -> bytearray:
        """Return the grid without its units."""
        width, height = self.width, self.height
        tiles = self._terrain_plane.of(terrain).around(left + width // 2, top + height // 2)
        grid = bytearray(tiles).ljust(len(self.planes) * len(tiles), b"\0")
        for cell, kind in ((portal, "portal"), *((box, "box") for box in boxes), (token, "token")):
            if cell and 0 <= (x := cell[0] - left) < width and 0 <= (y := cell[1] - top) < height:
                grid[(FIXTURE_PLANE * height + y) * width + x] = self._kinds[kind]
        return grid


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
