"""The state of a level in progress."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import define, field

from textquest.core.game import Event, Json
from textquest.core.geometry import Point
from textquest.core.rng import Rng
from textquest.core.state import Derived, Shared, State, Transient
from textquest.games.crystal.rules.actors import (
    ASLEEP,
    LONG_REACH,
    Bomb,
    Bullet,
    Fight,
    Hero,
    Monster,
    Spell,
)
from textquest.games.crystal.rules.barriers import terrain_with_opened
from textquest.games.crystal.rules.crumbling import Slab, without_fallen
from textquest.games.crystal.rules.difficulty import NORMAL_RATE, Difficulty
from textquest.games.crystal.rules.level import (
    CRYSTAL_COLUMNS,
    CRYSTAL_ROWS,
    HEART,
    SHARD,
    Level,
    Map,
    Place,
)
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.tables import MonsterKind, Tuning
from textquest.games.crystal.rules.terrain import Terrain


@define
class MapState(State):
    """What a map held when the hero last left it. Clones share it, so it is never changed."""

    LAST_ORIGINAL_FIELD = "opened"

    monsters: tuple[Monster, ...]
    things: dict[Point, str]
    opened: int = 0  # This has a bit for each barrier.


class Checkpoint(NamedTuple):
    place: Place
    score: int


@define
class World(State):
    LAST_ORIGINAL_FIELD = "events"

    level: Level
    difficulty: Difficulty
    powers: frozenset[Power]
    rng: Rng
    hero: Hero
    map_states: Shared[tuple[MapState, ...]]
    checkpoint: Checkpoint  # The hero came into the current map here.
    map: Derived[Map]
    terrain: Derived[Terrain]
    monsters: list[Monster]
    things: Shared[dict[Point, str]]
    bullets: list[Bullet]
    next_id: int
    score: int = 0
    opened: int = 0
    bombs: list[Bomb] = field(factory=list)
    rays: list[Bullet] = field(factory=list)
    spell: Spell | None = None
    prison: tuple[Point, ...] = ()  # A spell put these spikes among `things`.
    events: Transient[list[Event]] = field(factory=list)
    fight: Fight | None = None  # There is one only while a boss with a pattern is on the map.
    slabs: tuple[Slab, ...] = ()
    contact_cells: Derived[frozenset[Point]] = frozenset()
    # `observe` keeps its records of `things` here, with the dictionary that they describe.
    observed_things: Derived[tuple[object, Sequence[Json]]] = (None, ())

    @property
    def map_number(self) -> int:
        return self.checkpoint.place.map

    @property
    def tuning(self) -> Tuning:
        return self.level.tables.tuning

    @property
    def boss(self) -> Monster | None:
        for monster in self.monsters:
            if monster.kind.boss:
                return monster
        return None

    @property
    def crystal(self) -> Point | None:
        """The crystal's cell, if it is on this map and no boss holds it."""
        place = self.level.crystal
        return (place.x, place.y) if place.map == self.map_number and not self.boss else None

    def emit(self, kind: str, x: int, y: int, what: str = "", amount: int = 0) -> None:
        event = Event(kind, x, y, what)
        self.events.append(event.with_amount(amount) if amount else event)

    def place_things(self, things: dict[Point, str]) -> None:
        """Replace the map's things. Any new ones must come this way, or nothing can touch them."""
        self.things = things
        self.contact_cells = _contact_cells(self)

    def remove_thing(self, cell: Point) -> None:
        self.things = dict(self.things)
        del self.things[cell]

    def open_barriers(self, bits: int) -> None:
        if bits & ~self.opened:
            for bit, barrier in enumerate(self.map.barriers):
                if (bits & ~self.opened) >> bit & 1:
                    self.emit("opened", *min(barrier.cells), barrier.tile)
            self.opened |= bits
            self.update_terrain()

    def update_terrain(self) -> None:
        self.terrain = without_fallen(terrain_with_opened(self.map, self.opened), self.slabs)

    def remove_prison(self) -> None:
        if self.prison:
            self.things = {at: thing for at, thing in self.things.items() if at not in self.prison}
            self.prison = ()

    def map_state(self) -> MapState:
        """Return the current map's state, which shares the live monsters."""
        return MapState(tuple(self.monsters), self.things, self.opened)

    def all_map_states(self) -> tuple[MapState, ...]:
        states, number = self.map_states, self.map_number
        return (*states[:number], self.map_state(), *states[number + 1 :])

    def spawn(self, kind: MonsterKind, x: int, y: int) -> Monster:
        monster = new_monster(kind, self.level, self.next_id, x, y)
        monster.minion = True
        self.next_id += 1
        self.monsters = [*self.monsters, monster]  # A caller may be looping over the old list.
        return monster

    def leave_map(self) -> None:
        self.remove_prison()
        if boss := self.boss:
            # The boss recovers, or the player could save its wounds by stepping out and in.
            others = [m for m in self.monsters if m is not boss and not m.minion]
            kind = self.level.tables.kinds[boss.kind.name]  # A phase may have changed its own.
            healed = new_monster(kind, self.level, boss.id, *self.map.perches[0])
            self.monsters = [*others, healed]
        self.map_states = self.all_map_states()

    def enter_map(self, place: Place) -> None:
        map_state = self.map_states[place.map]
        self.checkpoint = Checkpoint(place, self.score)
        self.map = self.level.maps[place.map]
        self.opened, self.slabs = map_state.opened, ()
        self.update_terrain()
        self.monsters = [monster.copy() for monster in map_state.monsters]
        self.place_things(map_state.things)
        self.bullets, self.bombs, self.rays = [], [], []
        self.spell, self.prison, self.fight = None, (), None


def _contact_cells(world: World) -> frozenset[Point]:
    """Return every cell from which the hero may reach a thing, a portal or the crystal."""
    cells = [(x, y - up) for x, y in world.map.portals for up in (0, 1)]
    for (x, y), thing in world.things.items():
        if thing in (SHARD, HEART):
            cells += (x, y), (x, y + 1)
        else:
            cells += [(x + dx, y) for dx in range(-LONG_REACH, LONG_REACH + 1)]
    number, x, y = world.level.crystal
    if number == world.map_number:
        cells += [(x + dx, y + dy) for dx in CRYSTAL_COLUMNS for dy in CRYSTAL_ROWS]
    return frozenset(cells)


def new_monster(kind: MonsterKind, level: Level, number: int, x: int, y: int) -> Monster:
    hp, reload = kind.full_hp(level.stage), kind.reload * NORMAL_RATE
    return Monster(kind, number, x, y, x, y, hp, reload=reload, mood=ASLEEP if kind.boss else "")


def initial_map_states(level: Level) -> tuple[MapState, ...]:
    """Return the state of every map before the hero enters it."""
    map_states = []
    count = 0
    for level_map in level.maps:
        placed = enumerate(level_map.monsters, count)
        monsters = tuple(new_monster(kind, level, number, x, y) for number, (kind, x, y) in placed)
        map_states.append(MapState(monsters, dict(level_map.things)))
        count += len(monsters)
    return tuple(map_states)
