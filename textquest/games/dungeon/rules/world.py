"""The state of a level in play: the hero, the caverns, and what the hero can see."""

from attrs import Factory, define

from textquest.core.game import Event
from textquest.core.geometry import Point
from textquest.core.rng import Rng
from textquest.core.state import Derived, Shared, State, Transient
from textquest.games.dungeon.rules.actors import (
    NOBODY,
    AttackTrail,
    Bomb,
    Creature,
    Hero,
    Hit,
    Missile,
    Patch,
    Pursuer,
    Triggered,
)
from textquest.games.dungeon.rules.directions import SIDES
from textquest.games.dungeon.rules.level import WARDED, Cavern, Level, Place
from textquest.games.dungeon.rules.line_of_sight import Sight, sight_from
from textquest.games.dungeon.rules.tables import Attack, CreatureKind, Tuning, Weapon
from textquest.games.dungeon.rules.terrain import WALK, Terrain
from textquest.games.dungeon.rules.traits import NO_TRAITS, Traits, combined

HIDDEN = -1


@define(eq=False)
class CavernState(State):
    """The changeable part of a cavern. Clones share it until one of them needs to change it."""

    LAST_ORIGINAL_FIELD = "seen"

    terrain: Terrain
    creatures: list[Creature]
    things: dict[Point, str]
    opened: tuple[Point, ...] = ()
    seen: int = 0  # Each tile that the hero has seen sets one bit.
    ground: dict[Point, Patch] = Factory(dict)
    sold: tuple[tuple[int, int, int], ...] = ()  # Each is an offer's tile, and an option's index.

    def open(self, cells: tuple[Point, ...]) -> None:
        self.terrain = self.terrain.opened(cells)
        self.opened += cells

    def has_seen(self, x: int, y: int) -> bool:
        return self.terrain.contains(x, y) and self.seen >> y * self.terrain.width + x & 1 > 0


@define(eq=False)
class World(State):
    LAST_ORIGINAL_FIELD = "attack_trails"

    level: Level
    rng: Rng
    hero: Hero
    cavern_states: Shared[list[CavernState]]
    cavern_index: int
    here: CavernState  # `here`, `cavern` and `cavern_index` are for the cavern with the hero.
    cavern: Derived[Cavern]
    tick: int = 0
    score: int = 0
    slain: int = 0
    next_id: int = 0
    stairs: int = HIDDEN  # Once found, the stairs open after this many ticks.
    bane: str = ""  # This names what last hurt the hero.
    missiles: tuple[Missile, ...] = ()
    bombs: tuple[Bomb, ...] = ()
    sight: Derived[Sight] = (0, 0, 0)
    events: Transient[list[Event]] = Factory(list)
    hits: Transient[list[Hit]] = Factory(list)
    attack_trails: Transient[list[AttackTrail]] = Factory(list)
    pursuers: tuple[Pursuer, ...] = ()
    choosing: bool = False  # The hero has stepped onto an offer, and the clock is stopped.
    lingered: int = 0  # This many ticks count toward the coming of the hunter.
    triggered: Transient[list[Triggered]] = Factory(list)
    gear_traits: Derived[tuple[tuple[str, ...], Traits]] = ((), NO_TRAITS)  # This is a cache.
    viewpoint: Derived[tuple[object, ...]] = ()  # This is all that `sight` was found from.

    @classmethod
    def begin(cls, level: Level, rng: Rng, hero: Hero) -> "World":
        states = [CavernState(cavern.terrain, [], dict(cavern.things)) for cavern in level.caverns]
        first = level.start.cavern
        world = cls(level, rng, hero, states, first, states[first], level.caverns[first])
        elites = dict(level.run.elites)
        for (number, x, y), ground in level.run.ground:
            states[number].ground[x, y] = Patch(ground, 0)
        for number, (state, cavern) in enumerate(zip(states, level.caverns, strict=True)):
            for kind, x, y in cavern.creatures:
                creature = world.new_creature(kind, x, y)
                creature.body = _lay_out_body(state.terrain, x, y, kind.length)
                creature.post = _nearest_post(level, number, x, y) if kind.guardian else None
                creature.elite = elites.get(Place(number, x, y), "")
                state.creatures.append(creature)
        world.update_sight()
        return world

    def __attrs_post_init__(self) -> None:
        # A copy shares the state of every cavern but the current one.
        self.cavern_states = self.cavern_states.copy()
        self.cavern_states[self.cavern_index] = self.here

    @property
    def weapon(self) -> Weapon:
        """The weapon in the hero's hand, in the shape that his relics give it."""
        weapon, traits = self.level.tables.weapons[self.hero.weapon], self.traits
        if not traits.passives:
            return weapon
        if traits.has("whirl") and not weapon.flight:
            weapon = weapon._replace(shape="ring", reach=1)
        if traits.has("reach"):
            weapon = weapon._replace(reach=weapon.reach + traits.amount("reach"))
        return weapon

    @property
    def traits(self) -> Traits:
        """The traits of all the hero's relics together."""
        if (gear := self.hero.gear) is not self.gear_traits[0]:
            relics = self.level.tables.relics
            self.gear_traits = gear, combined(*(relics[g].traits for g in gear if g in relics))
        return self.gear_traits[1]

    def traits_of(self, creature: Creature | None) -> Traits:
        """Return a creature's traits, or the hero's for None."""
        if creature is None:
            return self.traits
        if creature.elite:
            return combined(creature.kind.traits, self.level.tables.elites[creature.elite].traits)
        return creature.kind.traits

    @property
    def tuning(self) -> Tuning:
        return self.level.tables.tuning

    @property
    def element_percent(self) -> int:
        """The per cent of their usual harm that elements do to the hero. It grows in a run."""
        level = self.level
        return level.menace * level.run.element_percent // 100 if level.roguelike else 100

    @property
    def element_hp(self) -> int:
        """The health that each wound from poison or burning takes from the hero."""
        return max((self.element_percent + 50) // 100, 1)

    @property
    def torch(self) -> int:
        return self.cavern.torch + self.traits.amount("light")

    @property
    def boss(self) -> Creature | None:
        return next((creature for creature in self.here.creatures if creature.kind.boss), None)

    def emit(self, kind: str, x: int, y: int, what: str = "", amount: int = 0) -> None:
        event = Event(kind, x, y, what)
        self.events.append(event.with_amount(amount) if amount else event)

    def full_hp(self, kind: CreatureKind) -> int:
        return kind.hp * self.level.menace // 100

    def wind_up(self, attack: Attack) -> int:
        """Return the ticks for which an attack marks its tiles in this level."""
        return attack.wind_up + self.tuning.bracing_ticks * self.level.bracing

    def new_creature(self, kind: CreatureKind, x: int, y: int, parent: int = NOBODY) -> Creature:
        self.next_id += 1
        return Creature(kind, self.next_id, x, y, self.full_hp(kind), parent=parent)

    def writable_state(self, number: int) -> CavernState:
        """Return a cavern's state, copied first if a clone may share it."""
        if number != self.cavern_index:
            self.cavern_states[number] = self.cavern_states[number].copy()
        return self.cavern_states[number]

    def enter(self, place: Place) -> None:
        if place.cavern != self.cavern_index:
            for creature in self.here.creatures:
                # Creatures recover, or stepping out and in again would win any fight.
                creature.awake, creature.hp = False, self.full_hp(creature.kind)
                creature.anger = creature.exposed = 0
                creature.conditions = {}
                creature.cancel_attack()
            self.here = self.writable_state(place.cavern)
            self.cavern_index, self.cavern = place.cavern, self.level.caverns[place.cavern]
            self.missiles = self.bombs = ()
            self.triggered = []
        self.hero.x, self.hero.y = place.x, place.y
        self.update_sight()

    def update_sight(self) -> None:
        hero, state = self.hero, self.here
        viewpoint = state, state.terrain, hero.x, hero.y, hero.gear
        if viewpoint != self.viewpoint:
            self.viewpoint, lit_cells = viewpoint, self.cavern.lit_cells
            self.sight = sight_from(state.terrain, hero.x, hero.y, self.torch, lit_cells)
            state.seen |= self.sight[2] << self.sight[0]

    def in_view(self, x: int, y: int) -> bool:
        """Return whether the hero has a line of sight to a tile, lit or not."""
        bit = y * self.here.terrain.width + x - self.sight[0]
        return bit >= 0 and self.sight[1] >> bit & 1 > 0

    def sees(self, x: int, y: int) -> bool:
        """Return whether a tile is both in the hero's line of sight and lit."""
        bit = y * self.here.terrain.width + x - self.sight[0]
        return bit >= 0 and self.sight[2] >> bit & 1 > 0

    def creatures_in_sight(self) -> list[Creature]:
        """Return the creatures whose heads the hero `sees`."""
        (first, _, lit), width, found = self.sight, self.here.terrain.width, []
        for creature in self.here.creatures:
            bit = creature.y * width + creature.x - first
            if bit >= 0 and lit >> bit & 1:
                found.append(creature)
        return found

    def is_floor(self, x: int, y: int) -> bool:
        """Return whether a tile is walkable, and is neither a door nor the stairs."""
        return self.here.terrain.allows(x, y, WALK) and not self.is_stairs(x, y)

    def is_stairs(self, x: int, y: int) -> bool:
        place = self.cavern_index, x, y
        return place == self.level.stairs or place == self.level.run.other_stairs

    def creature_at(self, x: int, y: int) -> Creature | None:
        for creature in self.here.creatures:
            if (creature.x == x and creature.y == y) or (creature.body and (x, y) in creature.body):
                return creature
        return None


def _nearest_post(level: Level, cavern: int, x: int, y: int) -> Point | None:
    """Return the tile of the cavern's nearest key, heart container or staircase, if it has one."""
    posts = [cell for cell, thing in level.caverns[cavern].things.items() if thing in WARDED]
    posts += [level.stairs[1:]] * (level.stairs.cavern == cavern)
    return min(posts, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2, default=None)


def _lay_out_body(terrain: Terrain, x: int, y: int, length: int) -> tuple[Point, ...]:
    """Return the tiles of a serpent's body behind its head. It overlaps if there is no room."""
    body = [(x, y)]
    while len(body) <= length:
        x, y = body[-1]
        ways = (*SIDES[1::2], *SIDES) if len(body) % 4 == 0 else SIDES
        free = ((x + dx, y + dy) for dx, dy in ways if terrain.allows(x + dx, y + dy, WALK))
        body.append(next((cell for cell in free if cell not in body), (x, y)))
    return tuple(body[1:])
